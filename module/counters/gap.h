/* SPDX-License-Identifier: GPL-2.0 */
/* Adding up the time that something was not counted. Also compiles in user space. */
#ifndef TP_COUNTERS_GAP_H
#define TP_COUNTERS_GAP_H

#include <linux/types.h>

/**
 * struct tp_gap - uncounted time
 * @closed_ns: The length of the gaps that have ended.
 * @from_ns: When the open gap began.
 * @floor_ns: Time up to here is accounted for, so no gap reaches back beyond it.
 * @open: There is a gap now.
 */
struct tp_gap {
	u64 closed_ns;
	u64 from_ns;
	u64 floor_ns;
	bool open;
};

/* A loss is noticed after it began, so this may move an open gap's start back. */
static inline void tp_gap_open(struct tp_gap *gap, u64 since_ns)
{
	if (since_ns < gap->floor_ns)
		since_ns = gap->floor_ns;
	if (!gap->open || since_ns < gap->from_ns)
		gap->from_ns = since_ns;
	gap->open = true;
}

/* Never zero for an open gap, so that it always shows. */
static inline u64 tp_gap_ns(const struct tp_gap *gap, u64 now_ns)
{
	if (!gap->open)
		return gap->closed_ns;
	return gap->closed_ns + (now_ns > gap->from_ns ? now_ns - gap->from_ns : 1);
}

static inline void tp_gap_close(struct tp_gap *gap, u64 now_ns)
{
	if (!gap->open)
		return;
	gap->closed_ns = tp_gap_ns(gap, now_ns);
	gap->floor_ns = now_ns;
	gap->open = false;
}

/* Adds moments that were missed here and there, up to now. */
static inline void tp_gap_add(struct tp_gap *gap, u64 missed_ns, u64 now_ns)
{
	u64 most = now_ns > gap->floor_ns ? now_ns - gap->floor_ns : 0;

	if (!gap->open)
		gap->closed_ns += missed_ns < most ? missed_ns : most;
}

#endif
