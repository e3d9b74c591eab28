// SPDX-License-Identifier: GPL-2.0
/*
 * When perf's users want more counters than a box has free, perf rotates their
 * events every few milliseconds, and freezes the box each time, ours included.
 */
#include "package.h"
#include "rotation.h"
#include "uncore/perf.h"

/* A channel's clock tells how long that took. Elsewhere the whole span is in doubt. */
static u64 cost_in(const struct tp_box *box, const struct tp_clocks *clocks, u64 now_ns)
{
	if (box->type == TOPOPROBE_BOX_IMC && clocks->channel[box->index].looked_ns)
		return clocks->channel[box->index].missed_ns;
	return now_ns - clocks->watched_ns;
}

static bool find_costs(struct tp_package *package, u64 now_ns)
{
	struct tp_counter *counter;
	bool rotated = false;
	struct tp_box *box;

	tp_for_each_box(box, &package->uncore) {
		tp_for_each_counter(counter, box) {
			u64 rotation = tp_perf_last_rotation(&counter->slot);

			counter->missed_ns = 0;
			if (counter->fault || rotation == counter->rotation)
				continue;
			counter->rotation = rotation;
			counter->missed_ns = cost_in(box, &package->clocks, now_ns);
			rotated = true;
		}
	}
	return rotated;
}

void tp_rotation_account(struct tp_package *package)
{
	u64 now_ns = tp_now(), standing_missed_ns = 0;
	unsigned int i;
	struct tp_tally *tally;

	if (!find_costs(package, now_ns))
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
