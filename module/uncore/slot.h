/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A slot is an event's place on a hardware counter. It is taken through perf if
 * perf has a PMU for the box, and directly if not. Either way it is read from
 * the register. Callers serialize all of this.
 */
#ifndef TP_UNCORE_SLOT_H
#define TP_UNCORE_SLOT_H

#include "event.h"

struct perf_event;

/* Why a slot is not counting. */
enum tp_fault {
	TP_FAULT_NONE,
	TP_FAULT_WAITING,	/* not taken yet, or let go for a moment */
	TP_FAULT_UNREACHABLE,	/* see tp_box_reachable() */
	TP_FAULT_UNREADABLE,
	TP_FAULT_OTHER_TOOL,	/* overwritten, reset, or in the way */
	TP_FAULT_FROZEN,
	TP_FAULT_FULL,		/* of our own events */
	TP_FAULT_PERF_FULL,
	TP_FAULT_PERF_REFUSED,
	TP_FAULT_PERF_FILTER,
};

/**
 * struct tp_slot - an event's place in a box
 * @node: In &tp_box.slots.
 * @box: The box.
 * @event: The event.
 * @index: The counter that it is on, or -1.
 * @found_control: What a direct claim overwrote.
 * @perf: The event that stands for it in perf, or NULL.
 * @perf_cpu: The CPU that perf keeps that event on.
 * @perf_tag: Changes whenever perf puts that event on a counter.
 * @perf_opaque: perf's internals are not as expected, so only its calls are used.
 * @offset: Added to the register, so that values go on smoothly across a move.
 */
struct tp_slot {
	struct list_head node;
	struct tp_box *box;
	struct tp_event event;
	int index;
	u32 found_control;
	struct perf_event *perf;
	int perf_cpu;
	u64 perf_tag;
	bool perf_opaque;
	u64 offset;
};

static inline bool tp_slot_is_direct(const struct tp_slot *slot)
{
	return !slot->perf && slot->index >= 0 && !tp_box_is_energy(slot->box);
}

/* Whether it must be read in a cross-call. Reading through perf's calls sleeps. */
static inline bool tp_slot_reads_msr(const struct tp_slot *slot)
{
	return !slot->box->pci && !slot->perf_opaque;
}

static inline bool tp_slot_shows(const struct tp_slot *slot, u32 control)
{
	return (control & (slot->box->kind->config_mask | TP_CONTROL_ENABLE)) ==
	       slot->event.control;
}

/* These run where the box can be reached. */
enum tp_fault tp_slot_check(const struct tp_slot *slot);
enum tp_fault tp_slot_read(struct tp_slot *slot, u64 *value);

/* These run anywhere, and sleep. Taking needs the CPU hotplug lock. */
enum tp_fault tp_slot_take(struct tp_slot *slot, bool patient, u64 *value);
void tp_slot_release(struct tp_slot *slot);

#endif
