// SPDX-License-Identifier: GPL-2.0
#include <linux/slab.h>

#include "package.h"

static bool covers(const struct topoprobe_event *event, const struct tp_box *box)
{
	if (event->index == TOPOPROBE_ALL_BOXES && !tp_box_is_energy(box))
		return box->type == event->type;
	return box->type == event->type && box->index == event->index;
}

/* Returns how many boxes the event covers in this package, or why it cannot be counted. */
int tp_tally_possible(struct tp_package *package, const struct topoprobe_event *event)
{
	struct tp_box *box;
	int nr = 0;

	tp_for_each_box(box, &package->uncore)
		nr += covers(event, box);
	if (!nr)
		return -ENODEV;
	if (event->index == TOPOPROBE_ALL_BOXES && (package->uncore.hidden & BIT(event->type)))
		return -ENXIO;
	return nr;
}

/* It begins stopped, at zero and with no counters. */
void tp_tally_add(struct tp_tally *tally, struct tp_package *package, const char *owner,
		  const struct topoprobe_event *event)
{
	struct tp_box *box = tp_box_find(&package->uncore, event->type, event->index);

	*tally = (struct tp_tally) {
		.package = package,
		.owner = owner,
		.event = *event,
		.multiplier = 1,
	};
	if (box && tp_box_is_energy(box)) {
		tally->multiplier = USEC_PER_SEC;
		tally->shift = box->energy_shift;
	}
	list_add_tail(&tally->node, &package->tallies);
}

void tp_tally_remove(struct tp_tally *tally)
{
	tp_tally_detach(tally);
	list_del(&tally->node);
}

/* Gets its counters, all or none. @culprit is the box that an error came from, if any. */
int tp_tally_attach(struct tp_tally *tally, struct tp_box **culprit)
{
	int nr = tp_tally_possible(tally->package, &tally->event);
	struct tp_counter *counter;
	struct tp_box *box;

	if (nr < 0)
		return nr;
	tally->parts = kcalloc(nr, sizeof(*tally->parts), GFP_KERNEL);
	if (!tally->parts)
		return -ENOMEM;

	tp_for_each_box(box, &tally->package->uncore) {
		if (!covers(&tally->event, box))
			continue;
		counter = tp_counter_get(box, tally->event.config, tally->event.filter);
		if (IS_ERR(counter)) {
			*culprit = box;
			tp_tally_detach(tally);
			return PTR_ERR(counter);
		}
		tally->parts[tally->nr_parts++] = counter;
	}
	return 0;
}

void tp_tally_detach(struct tp_tally *tally)
{
	while (tally->nr_parts)
		tp_counter_put(tally->parts[--tally->nr_parts]);
	kfree(tally->parts);
	tally->parts = NULL;
}

static u64 sum_of_parts(const struct tp_tally *tally)
{
	unsigned int i;
	u64 sum = 0;

	for (i = 0; i < tally->nr_parts; i++)
		sum += tally->parts[i]->count.total;
	return sum;
}

static void settle(struct tp_tally *tally, u64 now_ns)
{
	unsigned int i;
	bool missing = false;

	for (i = 0; i < tally->nr_parts; i++) {
		if (tp_counter_trouble(tally->parts[i])) {
			tp_gap_open(&tally->gap, tally->parts[i]->lost_ns);
			missing = true;
		}
	}
	if (!missing)
		tp_gap_close(&tally->gap, now_ns);
}

void tp_tally_start(struct tp_tally *tally, u64 now_ns)
{
	if (tally->running)
		return;
	tally->base -= sum_of_parts(tally);
	tally->running = true;
	tally->gap.floor_ns = now_ns;
	settle(tally, now_ns);
}

void tp_tally_stop(struct tp_tally *tally, u64 now_ns)
{
	if (!tally->running)
		return;
	tally->base += sum_of_parts(tally);
	tally->running = false;
	tally->stopped_ns = now_ns;
	tp_gap_close(&tally->gap, now_ns);
}

void tp_tally_reset(struct tp_tally *tally, u64 now_ns)
{
	bool running = tally->running;

	tally->running = false;
	tally->base = 0;
	tally->stopped_ns = now_ns;
	tally->gap = (struct tp_gap) {};
	if (running)
		tp_tally_start(tally, now_ns);
}

static void get_value(const struct tp_tally *tally, u64 now_ns, struct topoprobe_value *value)
{
	u64 count = tally->base, time_ns = tally->stopped_ns;
	unsigned int i;

	if (tally->running) {
		time_ns = U64_MAX;
		for (i = 0; i < tally->nr_parts; i++) {
			count += tally->parts[i]->count.total;
			time_ns = min(time_ns, tally->parts[i]->count.read_ns);
		}
	}
	value->count = tp_count_scale(count, tally->multiplier, tally->shift);
	value->time_ns = tally->gap.open ? now_ns : time_ns;
	value->uncounted_ns = tp_gap_ns(&tally->gap, now_ns);
	value->reserved = 0;
	if (tally->gap.open)
		value->validity = TOPOPROBE_VALUE_LOST;
	else
		value->validity = value->uncounted_ns ? TOPOPROBE_VALUE_GAP : TOPOPROBE_VALUE_EXACT;
}

/* The value of a standing total that the machine lacks is left as it is. */
void tp_tallies_get(const struct tp_tally *tallies, unsigned int nr, u64 now_ns,
		    struct topoprobe_value *values)
{
	for (; nr; nr--, tallies++, values++)
		if (tallies->package)
			get_value(tallies, now_ns, values);
}

/* Opens and closes gaps. Call it whenever a counter has been lost or taken. */
void tp_tallies_settle(struct tp_package *package)
{
	struct tp_tally *tally;
	u64 now_ns = tp_now();
	bool missing = false;

	list_for_each_entry(tally, &package->tallies, node) {
		if (tally->running)
			settle(tally, now_ns);
		if (tally->standing && tally->gap.open) {
			tp_gap_open(&package->gap, tally->gap.from_ns);
			missing = true;
		}
	}
	if (!missing)
		tp_gap_close(&package->gap, now_ns);
}
