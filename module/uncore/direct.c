// SPDX-License-Identifier: GPL-2.0
#include "direct.h"

struct claim {
	struct tp_slot *slot;
	const struct tp_outsiders *outsiders;
	enum tp_fault fault;
};

/* Leaves room for the others that wait, if there is room for all. */
static int choose_counter(const struct tp_slot *slot, unsigned long free)
{
	u8 counters[TP_COUNTERS] = { slot->event.counters };
	const struct tp_slot *other;
	unsigned int nr = 1;
	int index;

	list_for_each_entry(other, &slot->box->slots, node) {
		if (other->index >= 0)
			free &= ~BIT(other->index);
		else if (other != slot && nr < TP_COUNTERS)
			counters[nr++] = other->event.counters;
	}
	do
		index = tp_events_place(counters, nr, free);
	while (index < 0 && --nr);
	return index;
}

/* The filter that the box's other slots count with. Returns the fields that they use. */
static u64 shared_filter(const struct tp_slot *slot, u64 *filter)
{
	const struct tp_slot *other;
	u64 bits = 0;

	*filter = 0;
	list_for_each_entry(other, &slot->box->slots, node) {
		if (other != slot && other->index >= 0) {
			*filter |= other->event.filter;
			bits |= other->event.filter_bits;
		}
	}
	return bits;
}

/* A failure would leave our bits behind, so it gets a second try. */
static void put_filter_back(const struct tp_box *box, u64 filter)
{
	if (tp_box_write_filter(box, filter))
		tp_box_write_filter(box, filter);
}

/* The filter is written whole, so that nothing left in its other fields counts. */
static enum tp_fault set_filter(struct tp_slot *slot, bool tools)
{
	struct tp_box *box = slot->box;
	u64 present, filter;

	if (tp_box_read_filter(box, &present))
		return TP_FAULT_UNREADABLE;
	if (!shared_filter(slot, &filter) && slot->index < 0)
		box->found_filter = present;
	filter |= slot->event.filter;
	if (tools && filter != present)
		return TP_FAULT_OTHER_TOOL;
	if (!tp_box_write_filter(box, filter))
		return TP_FAULT_NONE;
	put_filter_back(box, present);
	return TP_FAULT_UNREADABLE;
}

static void restore_filter(struct tp_slot *slot)
{
	struct tp_box *box = slot->box;
	u64 present, filter;

	if (!slot->event.filter_bits)
		return;
	if (!tp_box_read_filter(box, &present) &&
	    (present & slot->event.filter_bits) != slot->event.filter)
		return;
	put_filter_back(box, shared_filter(slot, &filter) ? filter : box->found_filter);
}

static void restore(struct tp_slot *slot)
{
	u16 reg = slot->box->kind->registers->control[slot->index];

	/* A write that fails would leave the counter running, so it gets a second try. */
	if (tp_box_write(slot->box, reg, slot->found_control))
		tp_box_write(slot->box, reg, slot->found_control);
	restore_filter(slot);
}

static enum tp_fault program(struct tp_slot *slot, const struct tp_outsiders *outsiders)
{
	struct tp_box *box = slot->box;
	unsigned long all = tp_box_counters(box);
	int index = slot->index;
	enum tp_fault fault;
	u16 reg;

	if (index < 0)
		index = choose_counter(slot, all & ~outsiders->tools);
	if (index < 0)
		return choose_counter(slot, all) < 0 ? TP_FAULT_FULL : TP_FAULT_OTHER_TOOL;

	reg = box->kind->registers->control[index];
	if (slot->index < 0 && tp_box_read(box, reg, &slot->found_control))
		return TP_FAULT_UNREADABLE;
	if (slot->event.filter_bits) {
		fault = set_filter(slot, outsiders->tools);
		if (fault)
			return fault;
	}

	/* The event first and the enable bit after it, as Intel's own tools do. */
	slot->index = index;
	slot->offset = 0;
	if (!tp_box_write(box, reg, slot->event.control & ~TP_CONTROL_ENABLE) &&
	    !tp_box_write(box, reg, slot->event.control))
		return TP_FAULT_NONE;
	restore(slot);
	return TP_FAULT_UNREADABLE;
}

static void take_here(void *arg)
{
	struct claim *claim = arg;

	claim->fault = program(claim->slot, claim->outsiders);
}

enum tp_fault tp_direct_take(struct tp_slot *slot, const struct tp_outsiders *outsiders)
{
	struct claim claim = { slot, outsiders, TP_FAULT_UNREACHABLE };

	tp_box_call(slot->box, take_here, &claim);
	/* A freeze cannot be read back, and one may be left from before. */
	if (!claim.fault)
		tp_box_thaw(slot->box);
	return claim.fault;
}

static void release_here(void *arg)
{
	struct tp_slot *slot = arg;
	u16 reg = slot->box->kind->registers->control[slot->index];
	u32 control;

	/* Leave it alone only if it is seen to be another tool's by now. */
	if (tp_box_read(slot->box, reg, &control) ||
	    tp_slot_shows(slot, control | TP_CONTROL_ENABLE))
		restore(slot);
}

void tp_direct_release(struct tp_slot *slot)
{
	tp_box_call(slot->box, release_here, slot);
}
