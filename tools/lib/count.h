/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What an event counted over some time, and how far that can be trusted. */
#ifndef TP_COUNT_H
#define TP_COUNT_H

#include <stdint.h>
#include <time.h>

/* Worst first: a figure has the least status of those that it is made from. */
enum tp_status {
	TP_NOT_APPLICABLE,	/* as a thread's event is to a package */
	TP_UNAVAILABLE,
	TP_LOST,		/* the counter did not count all the time */
	TP_MULTIPLEXED,		/* scaled up from the share of the time that it had a counter */
	TP_EXACT,
};

struct tp_count {
	uint64_t value;
	enum tp_status status;
};

static inline const char *tp_status_name(enum tp_status status)
{
	static const char *const names[] = { "", "unavailable", "lost", "multiplexed", "exact" };

	return names[status];
}

/* The module's clock. */
static inline uint64_t tp_now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_BOOTTIME, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

#endif
