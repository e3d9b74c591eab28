/* SPDX-License-Identifier: GPL-2.0 */
/* A hardware counter with its 64-bit total, shared by all who want its event. */
#ifndef TP_COUNTERS_COUNTER_H
#define TP_COUNTERS_COUNTER_H

#include <linux/ktime.h>
#include <linux/mutex.h>

#include "count.h"
#include "uncore/slot.h"

/*
 * Guards everything in counters/ and uncore/. It nests inside cpus_read_lock()
 * and outside perf's locks. Its holder removes no sysfs node, waits for no work
 * and touches no user memory.
 */
extern struct mutex tp_lock;

/**
 * struct tp_counter - one event in one box
 * @slot: Its place on the hardware.
 * @count: Its total.
 * @users: How many hold it. With none it waits to be released: see tp_counter_put().
 * @fault: Why it is not counting.
 * @displaced: Another tool took it from us, and has not been seen to leave.
 * @frozen: It is ours, but its box stands still.
 * @taken_ns: Since when it has counted without a break.
 * @checked_ns: When it was last seen to be ours.
 * @lost_ns: Since when it cannot be trusted, while it has a fault or is frozen.
 * @rotation: tp_perf_last_rotation() when that was last accounted for.
 * @missed_ns: What short freezes cost it between the last two looks at the clocks.
 * @claim: The serial number of the last claim that asked for it.
 * @sweep: Its part in the sweep that is under way.
 */
struct tp_counter {
	struct tp_slot slot;
	struct tp_count count;
	unsigned int users;
	enum tp_fault fault;
	bool displaced, frozen;
	u64 taken_ns, checked_ns, lost_ns;
	u64 rotation, missed_ns;
	u64 claim;
	/* private: to sweep.c */
	struct {
		struct tp_counter *next;
		bool queued, check, glanced;
		u64 value;
	} sweep;
};

#define tp_for_each_counter(counter, box) list_for_each_entry(counter, &(box)->slots, slot.node)

/* It includes suspend, so that a gap's length is the time that really passed. */
static inline u64 tp_now(void)
{
	return ktime_to_ns(ktime_get_boottime());
}

static inline enum tp_fault tp_counter_trouble(const struct tp_counter *counter)
{
	return counter->fault ?: counter->frozen ? TP_FAULT_FROZEN : TP_FAULT_NONE;
}

struct tp_counter *tp_counter_get(struct tp_box *box, u64 config, u64 filter);
void tp_counter_put(struct tp_counter *counter);
void tp_counter_free(struct tp_counter *counter);
void tp_counter_take(struct tp_counter *counter);
void tp_counter_lose(struct tp_counter *counter, enum tp_fault fault);
void tp_counter_let_go(struct tp_counter *counter);
void tp_counter_freeze(struct tp_counter *counter, bool frozen, u64 since_ns);

#endif
