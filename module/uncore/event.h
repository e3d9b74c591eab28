/* SPDX-License-Identifier: GPL-2.0 */
/* What the tables say about an event, and which counters a set of events can have. */
#ifndef TP_UNCORE_EVENT_H
#define TP_UNCORE_EVENT_H

#include "box.h"

/**
 * struct tp_event - an event that a certain box can count
 * @config: As perf takes it.
 * @control: The control word while it counts.
 * @filter: The value of the filter fields that it depends on.
 * @filter_bits: Those fields.
 * @mask: The bits of the counter.
 * @ceiling: The most that it can count in 1024 ns.
 * @counters: A bit for each counter that can count it.
 */
struct tp_event {
	u32 config, control;
	u64 filter, filter_bits;
	u64 mask;
	u32 ceiling;
	u8 counters;
};

int tp_event_init(struct tp_event *event, const struct tp_box *box, u64 config, u64 filter);
u64 tp_filter_mask(const struct tp_box_kind *kind);
int tp_events_place(const u8 *counters, unsigned int nr, unsigned long free);

static inline bool tp_events_equal(const struct tp_event *a, const struct tp_event *b)
{
	return a->config == b->config && a->filter == b->filter;
}

static inline bool tp_filters_conflict(const struct tp_event *a, const struct tp_event *b)
{
	return (a->filter ^ b->filter) & a->filter_bits & b->filter_bits;
}

#endif
