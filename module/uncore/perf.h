/* SPDX-License-Identifier: GPL-2.0 */
/* Claiming a counter through perf. Only perf.c knows perf's internals. */
#ifndef TP_UNCORE_PERF_H
#define TP_UNCORE_PERF_H

#include "outsiders.h"
#include "slot.h"

enum tp_fault tp_perf_take(struct tp_slot *slot, const struct tp_outsiders *outsiders);
void tp_perf_release(struct tp_slot *slot);
bool tp_perf_in_place(const struct tp_slot *slot);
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
