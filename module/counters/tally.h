/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A tally is one owner's view of one event in one package: the sum of its
 * counters, with a zero and a gap of its own. Starting, stopping and resetting
 * are arithmetic, and leave the counters alone.
 */
#ifndef TP_COUNTERS_TALLY_H
#define TP_COUNTERS_TALLY_H

#include "counter.h"
#include "gap.h"

struct tp_package;

/**
 * struct tp_tally - a count as a user sees it
 * @node: In &tp_package.tallies, where those of one owner stand together.
 * @package: Its package. NULL for a standing total that the machine lacks.
 * @owner: The name of its owner.
 * @event: What it counts.
 * @parts: Its counters, while it is attached.
 * @nr_parts: How many.
 * @running: It is started.
 * @standing: Its gaps are also the package's.
 * @shift: Its unit is @multiplier / 2^@shift counts.
 * @multiplier: See @shift.
 * @base: Its count while stopped. While running, its count less the counters' totals.
 * @stopped_ns: When it was last stopped.
 * @gap: The time when it ran and some part did not count.
 */
struct tp_tally {
	struct list_head node;
	struct tp_package *package;
	const char *owner;
	struct topoprobe_event event;
	struct tp_counter **parts;
	u8 nr_parts;
	bool running, standing;
	u8 shift;
	u32 multiplier;
	u64 base;
	u64 stopped_ns;
	struct tp_gap gap;
};

static inline bool tp_event_is_known(const struct topoprobe_event *event)
{
	return event->type <= TOPOPROBE_BOX_ENERGY && !event->reserved;
}

/* All under tp_lock. Start, stop and reset expect the counters to be freshly read. */
int tp_tally_possible(struct tp_package *package, const struct topoprobe_event *event);
void tp_tally_add(struct tp_tally *tally, struct tp_package *package, const char *owner,
		  const struct topoprobe_event *event);
void tp_tally_remove(struct tp_tally *tally);
int tp_tally_attach(struct tp_tally *tally, struct tp_box **culprit);
void tp_tally_detach(struct tp_tally *tally);
void tp_tally_start(struct tp_tally *tally, u64 now_ns);
void tp_tally_stop(struct tp_tally *tally, u64 now_ns);
void tp_tally_reset(struct tp_tally *tally, u64 now_ns);
void tp_tallies_get(const struct tp_tally *tallies, unsigned int nr, u64 now_ns,
		    struct topoprobe_value *values);
void tp_tallies_settle(struct tp_package *package);

#endif
