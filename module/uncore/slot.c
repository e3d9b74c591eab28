// SPDX-License-Identifier: GPL-2.0

#include "direct.h"
#include "outsiders.h"
#include "perf.h"
#include "pmu.h"

/* Whether the counter still counts our event. */
enum tp_fault tp_slot_check(const struct tp_slot *slot)
{
	const struct tp_box *box = slot->box;
	u32 control;
	u64 filter;

	if (tp_box_is_energy(box))
		return TP_FAULT_NONE;
	if (tp_box_read(box, box->kind->registers->control[slot->index], &control))
		return TP_FAULT_UNREADABLE;
	if (!tp_slot_shows(slot, control))
		return TP_FAULT_OTHER_TOOL;
	if (!slot->event.filter_bits)
		return TP_FAULT_NONE;
	if (tp_box_read_filter(box, &filter))
		return TP_FAULT_UNREADABLE;
	if ((filter & slot->event.filter_bits) != slot->event.filter)
		return slot->perf ? TP_FAULT_PERF_FILTER : TP_FAULT_OTHER_TOOL;
	return TP_FAULT_NONE;
}

static enum tp_fault read_registers(const struct tp_slot *slot, u64 *value)
{
	if (tp_box_read_counter(slot->box, slot->index, value))
		return TP_FAULT_UNREADABLE;
	*value = (*value + slot->offset) & slot->event.mask;
	return tp_slot_check(slot);
}

/* Reads the whole counter, untorn and checked, wherever perf has moved it. */
enum tp_fault tp_slot_read(struct tp_slot *slot, u64 *value)
{
	enum tp_fault fault;
	unsigned long flags;

	if (slot->perf_opaque)
		return tp_perf_read(slot, value);
	if (!slot->perf)
		return read_registers(slot, value);

	flags = tp_perf_hold(slot->perf);
	fault = tp_perf_follow(slot) ?: read_registers(slot, value);
	tp_perf_unhold(slot->perf, flags);
	return fault;
}

struct reading {
	struct tp_slot *slot;
	u64 *value;
	enum tp_fault fault;
};

static void read_here(void *arg)
{
	struct reading *reading = arg;

	reading->fault = tp_slot_read(reading->slot, reading->value);
}

static enum tp_fault read_from_anywhere(struct tp_slot *slot, u64 *value)
{
	struct reading reading = { slot, value, TP_FAULT_UNREACHABLE };

	if (!tp_slot_reads_msr(slot))
		return tp_slot_read(slot, value);
	tp_box_call(slot->box, read_here, &reading);
	return reading.fault;
}

/* Whether our own events leave no counter for this one, whoever else is there. */
static bool crowded_out(const struct tp_slot *slot)
{
	u8 counters[TP_COUNTERS] = { slot->event.counters };
	const struct tp_slot *other;
	unsigned int nr = 1;

	list_for_each_entry(other, &slot->box->slots, node) {
		if (other == slot || other->index < 0)
			continue;
		if (nr == TP_COUNTERS)
			return true;
		counters[nr++] = other->event.counters;
	}
	return tp_events_place(counters, nr, tp_box_counters(slot->box)) < 0;
}

/**
 * tp_slot_take - get the event onto a counter, or see that it still is
 * @slot: The slot.
 * @patient: Another tool displaced it, so wait until that has left the box.
 * @value: The value to count from.
 *
 * Return: Why not, if it is not counting now.
 */
enum tp_fault tp_slot_take(struct tp_slot *slot, bool patient, u64 *value)
{
	struct tp_box *box = slot->box;
	struct tp_outsiders outsiders;
	enum tp_fault fault;

	if (!tp_box_reachable(box))
		return TP_FAULT_UNREACHABLE;
	if (tp_box_is_energy(box)) {
		slot->index = 0;
		return read_from_anywhere(slot, value);
	}

	if (tp_outsiders_find(box, &outsiders))
		return TP_FAULT_UNREADABLE;
	if (patient && outsiders.tools)
		return TP_FAULT_OTHER_TOOL;

	if (!slot->perf && tp_pmu_exists(box)) {
		tp_slot_release(slot);
	} else if (slot->index >= 0) {
		if (!read_from_anywhere(slot, value))
			return TP_FAULT_NONE;
		/* A direct claim that was overwritten has nothing to put back. */
		if (!slot->perf && !(outsiders.ours & BIT(slot->index)))
			slot->index = -1;
	}

	if (crowded_out(slot))
		return TP_FAULT_FULL;
	if (slot->perf || tp_pmu_exists(box))
		fault = tp_perf_take(slot, &outsiders);
	else
		fault = tp_direct_take(slot, &outsiders);
	return fault ?: read_from_anywhere(slot, value);
}

void tp_slot_release(struct tp_slot *slot)
{
	if (slot->perf)
		tp_perf_release(slot);
	else if (tp_slot_is_direct(slot) && tp_box_reachable(slot->box))
		tp_direct_release(slot);
	slot->index = -1;
	slot->offset = 0;
}
