// SPDX-License-Identifier: GPL-2.0
#include "package.h"
#include "pauses.h"
#include "uncore/perf.h"

/*
 * When perf's users want more counters than a box has free, perf rotates their
 * events every few milliseconds, and freezes the box each time, ours included.
 */
static bool was_rotated(struct tp_counter *counter)
{
	u64 last = counter->rotation;

	counter->rotation = tp_perf_last_rotation(&counter->slot);
	return counter->rotation != last;
}

/* A channel's clock tells what rotation cost. In other boxes the whole span is in doubt. */
static u64 time_missed(struct tp_counter *counter, const struct tp_clocks *clocks, u64 now_ns)
{
	const struct tp_box *box = counter->slot.box;
	const struct tp_clock *clock = tp_clock_in(clocks, box);

	if (counter->fault || tp_box_is_energy(box))
		return 0;
	if (was_rotated(counter))
		return clock ? clock->missed_ns : now_ns - clocks->watched_ns;
	if (clock)
		return clock->held ? clock->missed_ns : 0;
	return clocks->all_held_ns;
}

static bool find_pauses(struct tp_package *package, u64 now_ns)
{
	struct tp_counter *counter;
	struct tp_box *box;
	bool found = false;

	tp_for_each_box(box, &package->uncore) {
		tp_for_each_counter(counter, box) {
			counter->missed_ns = time_missed(counter, &package->clocks, now_ns);
			found |= !!counter->missed_ns;
		}
	}
	return found;
}

void tp_pauses_account(struct tp_package *package)
{
	u64 now_ns = tp_now(), standing_missed_ns = 0;
	unsigned int i;
	struct tp_tally *tally;

	if (!find_pauses(package, now_ns))
		return;

	list_for_each_entry(tally, &package->tallies, node) {
		u64 missed_ns = 0;

		if (!tally->running)
			continue;
		for (i = 0; i < tally->nr_parts; i++)
			missed_ns = max(missed_ns, tally->parts[i]->missed_ns);
		tp_gap_add(&tally->gap, missed_ns, now_ns);
		if (tally->standing)
			standing_missed_ns = max(standing_missed_ns, missed_ns);
	}
	tp_gap_add(&package->gap, standing_missed_ns, now_ns);
}
