// SPDX-License-Identifier: GPL-2.0
#include <linux/slab.h>

#include "counter.h"
#include "uncore/perf.h"

DEFINE_MUTEX(tp_lock); /* see counter.h */

/* The most limited events come first, which is the order in which they are taken. */
static void insert(struct tp_counter *counter, struct tp_box *box)
{
	struct tp_slot *next;

	list_for_each_entry(next, &box->slots, node)
		if (hweight8(next->event.counters) > hweight8(counter->slot.event.counters))
			break;
	list_add_tail(&counter->slot.node, &next->node);
}

/* A new counter touches no hardware until it is taken. */
struct tp_counter *tp_counter_get(struct tp_box *box, u64 config, u64 filter)
{
	struct tp_counter *counter;
	struct tp_event event;
	int err;

	lockdep_assert_held(&tp_lock);
	err = tp_event_init(&event, box, config, filter);
	if (err)
		return ERR_PTR(err);

	tp_for_each_counter(counter, box) {
		if (tp_events_equal(&counter->slot.event, &event)) {
			counter->users++;
			return counter;
		}
		if (tp_filters_conflict(&counter->slot.event, &event))
			return ERR_PTR(-EADDRINUSE);
	}

	counter = kzalloc(sizeof(*counter), GFP_KERNEL);
	if (!counter)
		return ERR_PTR(-ENOMEM);
	counter->slot = (struct tp_slot) { .box = box, .event = event, .index = -1 };
	counter->count = (struct tp_count) { .mask = event.mask, .ceiling = event.ceiling };
	counter->users = 1;
	counter->fault = TP_FAULT_WAITING;
	insert(counter, box);
	return counter;
}

void tp_counter_free(struct tp_counter *counter)
{
	tp_slot_release(&counter->slot);
	list_del(&counter->slot.node);
	kfree(counter);
}

/*
 * Releasing a perf event writes its control register. If that is another tool's
 * by now, the counter stays with no users until the tool has left.
 */
void tp_counter_put(struct tp_counter *counter)
{
	lockdep_assert_held(&tp_lock);
	if (!--counter->users && !(counter->displaced && counter->slot.perf))
		tp_counter_free(counter);
}

void tp_counter_take(struct tp_counter *counter)
{
	u64 before_ns = tp_now(), value;

	counter->fault = tp_slot_take(&counter->slot, counter->displaced, &value);
	if (counter->fault)
		return;
	tp_count_restart(&counter->count, value, before_ns);
	counter->taken_ns = before_ns;
	counter->checked_ns = before_ns;
	counter->displaced = false;
	counter->rotation = tp_perf_last_rotation(&counter->slot);
}

/* Whatever was read after the last check may be someone else's, so the gap starts there. */
void tp_counter_lose(struct tp_counter *counter, enum tp_fault fault)
{
	if (!tp_counter_trouble(counter))
		counter->lost_ns = counter->checked_ns;
	/* The filter was right when the counter was taken, so perf is not to blame. */
	counter->fault = fault == TP_FAULT_PERF_FILTER ? TP_FAULT_OTHER_TOOL : fault;
	counter->displaced |= counter->fault == TP_FAULT_OTHER_TOOL;
}

/* Gives the hardware back for now. The caller has read the counter a last time. */
void tp_counter_let_go(struct tp_counter *counter)
{
	tp_slot_release(&counter->slot);
	tp_counter_lose(counter, TP_FAULT_WAITING);
}

void tp_counter_freeze(struct tp_counter *counter, bool frozen, u64 since_ns)
{
	if (frozen && !tp_counter_trouble(counter))
		counter->lost_ns = since_ns;
	counter->frozen = frozen;
}
