// SPDX-License-Identifier: GPL-2.0
/*
 * perf only reserves and programs our counters. We read the registers, so we
 * must know which counter an event is on. These facts about intel_uncore serve:
 *
 * - It moves events only under their context's lock, and gives an event a new
 *   hw.last_tag each time that it puts it on a counter, hw.idx.
 * - While an event stays put, count - hw.prev_count stays the same, modulo the
 *   counter's width. Adding that to the register gives the event's own count,
 *   which goes on smoothly across moves. perf's torn reads cancel out in it.
 *
 * Our events never change context: they are released before their CPU goes.
 */
#include "perf.h"
#include "pmu.h"

static bool is_active(const struct perf_event *event)
{
	return READ_ONCE(event->state) == PERF_EVENT_STATE_ACTIVE;
}

unsigned long tp_perf_hold(struct perf_event *event) __acquires(&event->ctx->lock)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&event->ctx->lock, flags);
	return flags;
}

void tp_perf_unhold(struct perf_event *event, unsigned long flags) __releases(&event->ctx->lock)
{
	raw_spin_unlock_irqrestore(&event->ctx->lock, flags);
}

static u64 offset_of(const struct tp_slot *slot)
{
	struct perf_event *event = slot->perf;

	return (local64_read(&event->count) - local64_read(&event->hw.prev_count)) &
	       slot->event.mask;
}

enum tp_fault tp_perf_follow(struct tp_slot *slot)
{
	struct perf_event *event = slot->perf;
	int index = tp_perf_counter(event), tries = 4;
	u32 unused;

	lockdep_assert_held(&event->ctx->lock);
	if (!is_active(event) || index < 0 || !(slot->event.counters & BIT(index)))
		return TP_FAULT_PERF_FULL;
	if (tp_perf_in_place(slot))
		return TP_FAULT_NONE;

	slot->index = index;
	slot->perf_tag = event->hw.last_tag;
	/*
	 * perf's timer updates the two terms one after the other, without the
	 * lock. A register read outlasts that, so two equal looks around one
	 * are right, and no CPU has to be interrupted for them.
	 */
	do {
		slot->offset = offset_of(slot);
		tp_box_read(slot->box, slot->box->kind->registers->control[index], &unused);
	} while (slot->offset != offset_of(slot) && --tries);
	return tries ? TP_FAULT_NONE : TP_FAULT_UNREADABLE;
}

/* Whether perf, for anyone, has put this word on this counter of the event's box; -1 for any. */
bool tp_perf_programmed(struct perf_event *event, int index, u32 control)
{
	struct perf_event *other;

	lockdep_assert_held(&event->ctx->lock);
	list_for_each_entry(other, &event->ctx->event_list, event_entry)
		if (other->pmu == event->pmu && is_active(other) &&
		    (index < 0 || tp_perf_counter(other) == index) &&
		    (u32)(other->hw.config | TP_CONTROL_ENABLE) == control)
			return true;
	return false;
}

struct perf_event *tp_perf_any_event(const struct tp_box *box)
{
	const struct tp_slot *slot;

	list_for_each_entry(slot, &box->slots, node)
		if (slot->perf)
			return slot->perf;
	return NULL;
}

/* Changes when perf has rotated other users' events through the box. */
u64 tp_perf_last_rotation(const struct tp_slot *slot)
{
	return slot->perf ? hrtimer_get_expires(tp_perf_rotation_timer(slot->perf)) : 0;
}

struct search {
	const struct tp_slot *slot;
	unsigned long among, showing;
};

static void search_here(void *arg)
{
	struct search *search = arg;
	const struct tp_slot *slot = search->slot;
	u64 filter = slot->event.filter;
	u32 control;
	int index;

	if (slot->event.filter_bits && tp_box_read_filter(slot->box, &filter))
		return;
	if ((filter & slot->event.filter_bits) != slot->event.filter)
		return;
	for_each_set_bit(index, &search->among, TP_COUNTERS)
		if (!tp_box_read(slot->box, slot->box->kind->registers->control[index], &control) &&
		    tp_slot_shows(slot, control))
			search->showing |= BIT(index);
}

/* The counters that are seen to count the slot's event, whatever perf says. */
static unsigned long counters_showing(const struct tp_slot *slot, unsigned long among)
{
	struct search search = { slot, among };

	tp_box_call(slot->box, search_here, &search);
	return search.showing;
}

/* The slow way, for a kernel in which the facts above do not hold. */
enum tp_fault tp_perf_read(struct tp_slot *slot, u64 *value)
{
	u64 enabled, running;

	*value = perf_event_read_value(slot->perf, &enabled, &running) & slot->event.mask;
	if (!is_active(slot->perf))
		return TP_FAULT_PERF_FULL;
	return counters_showing(slot, slot->event.counters) ? TP_FAULT_NONE : TP_FAULT_OTHER_TOOL;
}

/*
 * perf knows nothing of other tools and would overwrite them. It fills a box
 * from counter 0 up, unless the event is limited.
 */
static unsigned long counters_at_risk(const struct tp_slot *slot, unsigned long perf)
{
	unsigned long general = BIT(slot->box->kind->counters) - 1;

	if (slot->event.counters == BIT(TP_FIXED))
		return BIT(TP_FIXED);
	if (slot->event.counters != general)
		return general;
	return (BIT(hweight_long(perf & general) + 1) - 1) & general;
}

/* Whether the event counts, but not where perf's internals seem to say. */
static bool misplaced(const struct tp_slot *slot)
{
	unsigned long among = slot->event.counters, showing;
	int index = tp_perf_counter(slot->perf);

	/* perf's limits are laxer than ours. Being on a counter that we rule out is no riddle. */
	if (index >= 0)
		among |= BIT(index) & tp_box_counters(slot->box);
	showing = counters_showing(slot, among);
	return showing && (index < 0 || !(showing & BIT(index)));
}

enum tp_fault tp_perf_take(struct tp_slot *slot, const struct tp_outsiders *outsiders)
{
	if (outsiders->tools & counters_at_risk(slot, outsiders->perf))
		return TP_FAULT_OTHER_TOOL;

	if (slot->perf)
		perf_event_disable(slot->perf);
	else
		slot->perf = tp_pmu_create_event(slot->box, slot->event.config, slot->event.filter);
	slot->index = -1;
	slot->perf_opaque = false;
	if (!slot->perf)
		return TP_FAULT_PERF_REFUSED;
	slot->perf_cpu = slot->perf->cpu;

	/* A pinned event that finds no counter goes into the error state. */
	perf_event_enable(slot->perf);
	if (!is_active(slot->perf))
		return TP_FAULT_PERF_FULL;

	/* Twice, as a look can fall into a move. */
	if (misplaced(slot) && misplaced(slot)) {
		pr_notice_once("intel_uncore is not as expected: reading through perf, slowly\n");
		slot->perf_opaque = true;
		slot->index = __ffs(slot->event.counters);
	}
	return TP_FAULT_NONE;
}

/* perf leaves the event in a control that it stops, and LIKWID takes that for "in use". */
static void wipe_here(void *arg)
{
	const struct tp_slot *slot = arg;
	const struct tp_box *box = slot->box;
	unsigned int index;
	u32 control;

	for (index = 0; index < box->kind->counters; index++) {
		u16 reg = box->kind->registers->control[index];

		if (!tp_box_read(box, reg, &control) && control && control == slot->event.config)
			tp_box_write(box, reg, 0);
	}
}

void tp_perf_release(struct tp_slot *slot)
{
	perf_event_release_kernel(slot->perf);
	slot->perf = NULL;
	slot->perf_opaque = false;
	/* On perf's own CPU, so that it cannot be programming the box meanwhile. */
	smp_call_function_single(slot->perf_cpu, wipe_here, slot, true);
}
