// SPDX-License-Identifier: GPL-2.0
#include <linux/delay.h>
#include <linux/math64.h>

#include "pauses.h"
#include "sweep.h"
#include "uncore/outsiders.h"

/*
 * A clock also stops while the package sleeps. So it is frozen if it missed
 * HELD_AFTER_NS with no sleep, or if look after look finds it standing.
 */
#define HELD_AFTER_NS		(100 * NSEC_PER_MSEC)
#define FROZEN_AFTER_NS		NSEC_PER_SEC
#define THAW_AFTER_NS		(2 * NSEC_PER_SEC)

/* A rate is measured over a span this many times as long as its two reads took. */
#define SPAN_FACTOR		200
#define LONGEST_SPAN_NS		(10 * NSEC_PER_MSEC)
#define CALIBRATION_TRIES	6

/* Every DDR3 and DDR4 clock is a multiple of a third of this. */
#define REFERENCE_KHZ		100000
#define BYTES_PER_CLOCK		16

static struct tp_clock *next_clock(struct tp_clocks *clocks, struct tp_clock *clock)
{
	for (clock = clock ? clock + 1 : clocks->channel;
	     clock < clocks->channel + TOPOPROBE_CHANNELS; clock++)
		if (clock->counter)
			return clock;
	return NULL;
}

/* Finds out whether the package has slept since the last call. */
void tp_clocks_note_sleep(struct tp_package *package)
{
	struct tp_clocks *clocks = &package->clocks;
	u64 before = clocks->idle_ticks;

	if (next_clock(clocks, NULL))
		clocks->slept = tp_idle_read(&package->uncore, &clocks->idle_ticks) ||
				clocks->idle_ticks != before;
}

int tp_clocks_attach(struct tp_package *package)
{
	struct tp_counter *counter;
	struct tp_box *box;

	tp_for_each_box(box, &package->uncore) {
		if (box->type != TOPOPROBE_BOX_IMC)
			continue;
		counter = tp_counter_get(box, TOPOPROBE_CONFIG_FIXED, 0);
		if (IS_ERR(counter))
			return PTR_ERR(counter);
		package->clocks.channel[box->index].counter = counter;
	}
	tp_clocks_note_sleep(package);
	package->clocks.slept = false;
	return 0;
}

void tp_clocks_detach(struct tp_package *package)
{
	struct tp_clock *clock = NULL;

	while ((clock = next_clock(&package->clocks, clock))) {
		tp_counter_put(clock->counter);
		*clock = (struct tp_clock) { .ran = clock->ran };
	}
}

/* Returns a time after the read. */
static u64 read_clock(struct tp_counter *counter)
{
	struct tp_sweep sweep;

	tp_sweep_begin(&sweep, 0, false);
	tp_sweep_add(&sweep, counter);
	tp_sweep_run(&sweep);
	return tp_now();
}

static u32 khz_of(u64 ticks, u64 span_ns)
{
	return div64_u64(ticks * (NSEC_PER_SEC / 1000), max(span_ns, 1ULL));
}

/* A lower bound within 1%, or 0 if the reads were disturbed. */
static u32 measure(struct tp_counter *counter)
{
	const struct tp_count *count = &counter->count;
	u64 first_read_ns = read_clock(counter) - count->read_ns;
	u64 ticks = count->total, begun_ns = count->read_ns, end_ns;
	u64 span_ns = 2 * SPAN_FACTOR * first_read_ns;

	/* Spinning keeps the package, and so its memory, awake. */
	while (tp_now() - begun_ns < min_t(u64, span_ns, LONGEST_SPAN_NS))
		cpu_relax();
	end_ns = read_clock(counter);
	if (counter->fault ||
	    (first_read_ns + end_ns - count->read_ns) * (SPAN_FACTOR / 2) > end_ns - begun_ns)
		return 0;
	return khz_of(count->total - ticks, end_ns - begun_ns);
}

static bool within_one_percent(u32 low, u32 high)
{
	return high - low <= low / 100;
}

/* Two measurements must agree, since a pause in either would pass for a slower clock. */
static u32 calibrate(struct tp_counter *counter)
{
	u32 khz, best = 0;
	int tries;

	for (tries = 0; tries < CALIBRATION_TRIES && !counter->fault; tries++) {
		khz = measure(counter);
		if (khz && within_one_percent(min(khz, best), max(khz, best)))
			return max(khz, best);
		best = max(khz, best);
	}
	return 0;
}

void tp_clocks_calibrate(struct tp_package *package)
{
	struct tp_clock *clock = NULL;

	while (!package->clocks.khz && (clock = next_clock(&package->clocks, clock))) {
		if (clock->counter->fault || !clock->ran || clock->standing_ns)
			continue;
		package->clocks.khz = calibrate(clock->counter);
		tp_tallies_settle(package);
		return;
	}
}

u64 tp_memory_peak(const struct tp_package *package)
{
	u64 thirds = DIV_ROUND_CLOSEST(package->clocks.khz * 3, REFERENCE_KHZ);
	u32 bytes_per_clock = BYTES_PER_CLOCK * package->uncore.channels;

	if (package->uncore.hidden & BIT(TOPOPROBE_BOX_IMC))
		return 0;
	return div_u64(thirds * REFERENCE_KHZ * 1000 * bytes_per_clock, 3);
}

/* A long span gives a closer bound. One far above shows that the calibration was off. */
static void refine(struct tp_clocks *clocks, u32 khz)
{
	if (clocks->khz && khz > clocks->khz)
		clocks->khz = khz - clocks->khz <= clocks->khz / 50 ? khz : 0;
}

/* Accounts for the time since the last look, then reads again to see if it ticks now. */
static void look(struct tp_clocks *clocks, struct tp_clock *clock)
{
	const struct tp_count *count = &clock->counter->count;
	u64 after_ns = read_clock(clock->counter), ticks = count->total - clock->ticks;
	u64 span_ns = count->read_ns - clock->after_ns, ran_ns = 0;

	if (clock->looked_ns < clock->counter->taken_ns || clock->counter->fault) {
		span_ns = 0;
		clock->ran_until_ns = count->read_ns;
		clock->standing_ns = 0;
	} else if (ticks) {
		refine(clocks, khz_of(ticks, after_ns - clock->looked_ns));
		if (clocks->khz)
			ran_ns = min(span_ns, div_u64(ticks * (NSEC_PER_SEC / 1000), clocks->khz));
		clock->ran_until_ns = clock->looked_ns + ran_ns;
		clock->standing_ns = 0;
	}
	clock->missed_ns = span_ns - ran_ns;
	clock->after_ns = after_ns;
	clock->ticks = count->total;
	clock->looked_ns = count->read_ns;

	read_clock(clock->counter);
	if (count->total != clock->ticks) {
		clock->ran = true;
		clock->standing_ns = 0;
	} else if (!clock->standing_ns) {
		clock->standing_ns = clock->looked_ns;
	}
}

/*
 * A package that slept at the last poll is not asked again, so that readers of
 * an idle machine interrupt nobody.
 */
static void find_held(struct tp_package *package)
{
	struct tp_clocks *clocks = &package->clocks;
	struct tp_clock *clock = NULL;
	u64 least_ns = U64_MAX;
	bool asked = false;

	while ((clock = next_clock(clocks, clock))) {
		bool missed_much = clock->ran && clocks->khz && clock->missed_ns >= HELD_AFTER_NS;

		if (missed_much && !clock->frozen && !clocks->slept && !asked) {
			tp_clocks_note_sleep(package);
			asked = true;
		}
		clock->held = missed_much && !clocks->slept;
		if (clock->ran && clock->looked_ns)
			least_ns = min(least_ns, clock->held ? clock->missed_ns : 0);
	}
	clocks->all_held_ns = least_ns == U64_MAX ? 0 : least_ns;
}

/* Returns a frozen clock if they all are, which points to a freeze of the whole package. */
static const struct tp_clock *judge(struct tp_package *package)
{
	struct tp_clocks *clocks = &package->clocks;
	const struct tp_clock *frozen = NULL;
	bool any_ran = false, any_runs = false;
	struct tp_clock *clock = NULL;

	while ((clock = next_clock(clocks, clock)))
		any_ran |= clock->ran;

	clocks->suspect = false;
	while ((clock = next_clock(clocks, clock))) {
		/* An empty channel's clock may never run, but some clock must. */
		bool should_run = any_ran ? clock->ran : package->uncore.channels;
		bool certain = clock->held || clock->frozen ||
			       clock->looked_ns - clock->standing_ns >= FROZEN_AFTER_NS;

		clock->frozen = should_run && clock->standing_ns && certain;
		if (clock->counter->fault || !should_run)
			continue;
		clocks->suspect |= !!clock->standing_ns;
		if (clock->frozen)
			frozen = clock;
		else
			any_runs |= !clock->standing_ns;
	}
	return any_runs ? NULL : frozen;
}

/* Looks at the clocks, and marks the counters in frozen boxes. */
void tp_clocks_watch(struct tp_package *package)
{
	struct tp_clocks *clocks = &package->clocks;
	const struct tp_clock *all_frozen, *cause;
	struct tp_counter *counter;
	struct tp_clock *clock = NULL;
	struct tp_box *box;

	while ((clock = next_clock(clocks, clock))) {
		if (!clock->counter->fault)
			look(clocks, clock);
		else
			*clock = (struct tp_clock) { .counter = clock->counter, .ran = clock->ran };
	}
	find_held(package);
	all_frozen = judge(package);

	tp_for_each_box(box, &package->uncore) {
		cause = tp_clock_in(clocks, box);
		if (!cause || !cause->frozen)
			cause = tp_box_is_energy(box) ? NULL : all_frozen;
		tp_for_each_counter(counter, box)
			tp_counter_freeze(counter, cause, cause ? cause->ran_until_ns : 0);
	}
	tp_tallies_settle(package);
	tp_pauses_account(package);
	clocks->watched_ns = tp_now();
}

/* Ends a freeze that no tool is left to end. */
void tp_clocks_thaw(struct tp_package *package)
{
	struct tp_clock *clock = NULL;
	bool thawed = false;

	while ((clock = next_clock(&package->clocks, clock))) {
		if (!clock->frozen || clock->counter->fault ||
		    clock->looked_ns - clock->standing_ns < THAW_AFTER_NS ||
		    tp_box_has_tools(clock->counter->slot.box))
			continue;
		tp_box_thaw(clock->counter->slot.box);
		thawed = true;
	}
	if (!thawed)
		return;
	if (!tp_uncore_has_tools(&package->uncore))
		tp_uncore_thaw(&package->uncore);
	tp_clocks_watch(package);
}
