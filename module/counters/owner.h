/* SPDX-License-Identifier: GPL-2.0 */
/* Open files and named events: those who claim counters. These all take the locks. */
#ifndef TP_COUNTERS_OWNER_H
#define TP_COUNTERS_OWNER_H

#include "tally.h"

#define TP_OTHER_TOOL	"other-tool"

/**
 * struct tp_owner - one claim
 * @node: In the list of claims, while it holds one.
 * @name: As others see it. Set it before claiming.
 * @revocable: Root may take it back. Set it before claiming.
 * @revoked: Root has done so.
 * @nr_tallies: The length of @tallies.
 * @tallies: One for each event, or NULL while it holds nothing.
 */
struct tp_owner {
	struct list_head node;
	char name[TOPOPROBE_NAME_SIZE + 16];
	bool revocable, revoked;
	unsigned int nr_tallies;
	struct tp_tally *tallies;
};

typedef void tp_tally_action(struct tp_tally *tally, u64 now_ns);

int tp_owner_claim(struct tp_owner *owner, const struct topoprobe_event *events, unsigned int nr,
		   bool start, struct topoprobe_refusal *refusal);
int tp_owner_release(struct tp_owner *owner);
int tp_owner_apply(struct tp_owner *owner, tp_tally_action *action);
int tp_owner_sample(struct tp_owner *owner, const struct topoprobe_sample *request,
		    struct topoprobe_value *values);
void tp_owners_take_back(struct topoprobe_take_back *result);

/* Under tp_lock. */
int tp_owner_status(const struct tp_owner *owner);
size_t tp_box_print_owners(struct tp_box *box, const char *except, const char *outsider,
			   char *text, size_t size);

#endif
