/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The monitor holds each channel's DRAM clock. It gives the peak bandwidth, and
 * it shows a freeze, which no register does.
 */
#ifndef TP_COUNTERS_CLOCK_H
#define TP_COUNTERS_CLOCK_H

#include "rate.h"

/* One that is shorter could be an error in the rate, and passes unseen. */
#define TP_SHORTEST_FREEZE_NS	(100 * NSEC_PER_MSEC)

struct tp_package;

/**
 * struct tp_clock - one channel's clock, as of the last look
 * @counter: Its fixed counter, or NULL.
 * @last: What the look saw. All zero if there was none.
 * @missed_ns: For how long, at most, it had not ticked since the look before.
 * @ran_until_ns: Its ticks account for the time up to here.
 * @standing_ns: Since when it is seen to stand quite still, or 0.
 * @ran: It has ticked at some time.
 * @missed_much: It surely missed TP_SHORTEST_FREEZE_NS since the look before.
 * @held: It did so, though the package never slept.
 * @frozen: It stands, and not for idleness.
 */
struct tp_clock {
	struct tp_counter *counter;
	struct tp_ticks last;
	u64 missed_ns, ran_until_ns, standing_ns;
	bool ran, missed_much, held, frozen;
};

/**
 * struct tp_clocks - a package's clocks
 * @channel: By the index of the iMC box.
 * @rate: Their rate.
 * @watched_ns: The time of the last look.
 * @all_held_ns: For how long all of them were held since the look before.
 * @idle_ticks: What tp_idle_read() last gave.
 * @slept: That had changed, or could not be read.
 * @suspect: Some clock stands, and needs another look soon.
 */
struct tp_clocks {
	struct tp_clock channel[TOPOPROBE_CHANNELS];
	struct tp_rate rate;
	u64 watched_ns, all_held_ns, idle_ticks;
	bool slept, suspect;
};

/* The box's clock, if it has one that is being watched. */
static inline const struct tp_clock *tp_clock_in(const struct tp_clocks *clocks,
						 const struct tp_box *box)
{
	if (box->type != TOPOPROBE_BOX_IMC || !clocks->channel[box->index].last.before_ns)
		return NULL;
	return &clocks->channel[box->index];
}

/* All under tp_lock. Thawing also needs the CPU hotplug lock. */
int tp_clocks_attach(struct tp_package *package);
void tp_clocks_detach(struct tp_package *package);
void tp_clocks_calibrate(struct tp_package *package);
void tp_clocks_note_sleep(struct tp_package *package);
void tp_clocks_watch(struct tp_package *package);
void tp_clocks_thaw(struct tp_package *package);
u64 tp_memory_peak(const struct tp_package *package);

#endif
