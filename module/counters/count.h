/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Extending a register that wraps into a 64-bit total. A step is believed only
 * if the hardware could have made it in the time from before the last read to
 * after this one. Pure arithmetic, which also compiles in user space.
 */
#ifndef TP_COUNTERS_COUNT_H
#define TP_COUNTERS_COUNT_H

#include <linux/types.h>

/* Energy registers advance in bursts, about a millisecond apart. */
#define TP_COUNT_SLACK_NS	10000000ULL

/**
 * struct tp_count - a register and what it has added up to
 * @total: The sum of all steps that were believed.
 * @value: The register at the last read.
 * @read_ns: A time before that read.
 * @mask: The register's bits.
 * @ceiling: The most that it can count in 1024 ns.
 */
struct tp_count {
	u64 total;
	u64 value;
	u64 read_ns;
	u64 mask;
	u32 ceiling;
};

enum tp_step {
	TP_STEP_TAKEN,
	TP_STEP_IMPOSSIBLE,	/* someone wrote the register */
	TP_STEP_TOO_LATE,	/* it may have gone right round */
};

static inline u64 tp_count_most(const struct tp_count *count, u64 now_ns)
{
	u64 periods = ((now_ns - count->read_ns) >> 10) + 1;

	/* Over an hour, so every register has wrapped, and the product might too. */
	return periods >> 32 ? ~0ULL : periods * count->ceiling;
}

/* Whether the low half alone tells the whole value, at this time. */
static inline bool tp_count_low_suffices(const struct tp_count *count, u64 now_ns)
{
	return !(tp_count_most(count, now_ns) >> 32);
}

/* The whole value that goes with this low half, if that can be proved. */
static inline bool tp_count_extend(const struct tp_count *count, u32 low, u64 after_ns, u64 *value)
{
	u64 most = tp_count_most(count, after_ns);
	u32 step = low - (u32)count->value;

	*value = (count->value + step) & count->mask;
	return !(most >> 32) && step <= most;
}

/* Counts on from this value. What came before it is dropped. */
static inline void tp_count_restart(struct tp_count *count, u64 value, u64 before_ns)
{
	count->value = value;
	count->read_ns = before_ns;
}

static inline enum tp_step tp_count_advance(struct tp_count *count, u64 value, u64 before_ns,
					    u64 after_ns)
{
	u64 most = tp_count_most(count, after_ns + TP_COUNT_SLACK_NS);
	u64 step = (value - count->value) & count->mask;

	if (most > count->mask)
		return TP_STEP_TOO_LATE;
	if (step > most)
		return TP_STEP_IMPOSSIBLE;
	count->total += step;
	tp_count_restart(count, value, before_ns);
	return TP_STEP_TAKEN;
}

/* count * multiplier / 2^shift, rounded down, with no overflow on the way. */
static inline u64 tp_count_scale(u64 count, u32 multiplier, unsigned int shift)
{
	return (count >> shift) * multiplier +
	       (((count & ((1ULL << shift) - 1)) * multiplier) >> shift);
}

#endif
