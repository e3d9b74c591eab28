/* SPDX-License-Identifier: GPL-2.0 */
/* Claiming a counter through perf. Only this and perf.c know perf's internals. */
#ifndef TP_UNCORE_PERF_H
#define TP_UNCORE_PERF_H

#include <linux/perf_event.h>

#include "outsiders.h"
#include "slot.h"

#define TP_PERF_FIXED_INDEX	8

static inline int tp_perf_counter(const struct perf_event *event)
{
	int index = READ_ONCE(event->hw.idx);

	if (index == TP_PERF_FIXED_INDEX)
		return TP_FIXED;
	return index >= 0 && index < TP_GENERAL_COUNTERS ? index : -1;
}

/* Tags are never reused, so one look after a read of the register covers that read. */
static inline bool tp_perf_in_place(const struct tp_slot *slot)
{
	const struct perf_event *event = slot->perf;

	/* The register before the event. perf stops an event before it reuses its counter. */
	smp_rmb();
	return READ_ONCE(event->hw.last_tag) == slot->perf_tag &&
	       tp_perf_counter(event) == slot->index && !READ_ONCE(event->hw.state);
}

enum tp_fault tp_perf_take(struct tp_slot *slot, const struct tp_outsiders *outsiders);
void tp_perf_release(struct tp_slot *slot);
enum tp_fault tp_perf_read(struct tp_slot *slot, u64 *value);
struct perf_event *tp_perf_any_event(const struct tp_box *box);
u64 tp_perf_last_rotation(const struct tp_slot *slot);

/* Between these two, perf changes nothing in the event's box, and interrupts are off. */
unsigned long tp_perf_hold(struct perf_event *event);
void tp_perf_unhold(struct perf_event *event, unsigned long flags);

/* While held. */
enum tp_fault tp_perf_follow(struct tp_slot *slot);
bool tp_perf_programmed(struct perf_event *event, int index, u32 control);

#endif
