/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A plan's core and software events, which perf counts for a thread or a command. */
#ifndef TP_CORE_EVENTS_H
#define TP_CORE_EVENTS_H

#include "count.h"
#include "plan.h"

/* A reading, or a sum of differences between readings. */
struct tp_core_value {
	uint64_t count, enabled_ns, running_ns;
	bool missing;
};

struct tp_core_events {
	unsigned int count;
	struct tp_core_slot {
		int fd;			/* -1 if perf refused it */
		unsigned int event;	/* in the plan */
		unsigned int members;	/* of the group that it leads, or 0 */
	} slots[TP_MAX_EVENTS];
};

/*
 * Counts for the calling thread, or with @for_children for the programs that
 * it starts from now on. Each refusal is explained in a note of the plan.
 */
void tp_core_open(struct tp_core_events *events, struct tp_plan *plan, bool for_children);
void tp_core_close(struct tp_core_events *events);

/* Fills in a value for each slot. */
void tp_core_read(const struct tp_core_events *events, struct tp_core_value *values);

void tp_core_add(const struct tp_core_value *before, const struct tp_core_value *after,
		 struct tp_core_value *sum);
struct tp_count tp_core_count(const struct tp_core_value *sum);

#endif
