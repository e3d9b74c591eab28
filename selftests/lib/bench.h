/* SPDX-License-Identifier: GPL-2.0 */
/* Times one piece of work through topoprobe and through a peer, turn by turn. */
#ifndef SELFTESTS_BENCH_H
#define SELFTESTS_BENCH_H

#include <stdint.h>

struct bench_side {
	const char *name;
	void (*run)(void *arg);
	void *arg;
	/* If given, it runs untimed before each turn. */
	void (*before)(void *arg);
};

/* The interface through which the model makes our register reads and nothing else. */
enum bench_floor { NO_FLOOR, FLOOR_BY_IOCTL, FLOOR_BY_FILE };

struct bench_row {
	const char *work;
	/* How many times faster than the peer we mean to be, or 0. */
	double target;
	/* Each side has @rounds turns of @calls calls, and sleeps @pause_us before each turn. */
	unsigned int rounds, calls, pause_us;
	struct bench_side ours, peer;
	enum bench_floor floor;
	/* What is timed, if not the time that passes. */
	uint64_t (*clock_ns)(void);
};

uint64_t bench_now_ns(void);

/* Sorts @values, and returns the one that a @fraction of them lie below. */
double bench_quantile(double *values, unsigned int count, double fraction);

/*
 * Prints each side's median time for a call with its quartiles, and then from separate turns its
 * system calls, cross-calls and, in the model, register reads. With PROFILE set, it also prints
 * where our time goes. With ROW set, it skips the work that does not contain that text.
 */
void bench_compare(const struct bench_row *row);

#endif
