// SPDX-License-Identifier: GPL-2.0
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "bench.h"
#include "xeon.h"

#define TRACING		"/sys/kernel/tracing"
#define COUNTING_TURNS	9

enum cost { SYSTEM_CALLS, CROSS_CALLS, CONFIG_READS, MSR_READS, COSTS };

uint64_t bench_now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

static int ascending(const void *a, const void *b)
{
	const double *first = a, *second = b;

	return (*first > *second) - (*first < *second);
}

double bench_quantile(double *values, unsigned int count, double fraction)
{
	qsort(values, count, sizeof(*values), ascending);
	return values[(unsigned int)((count - 1) * fraction + 0.5)];
}

static void prepare_turn(const struct bench_row *row, const struct bench_side *side)
{
	if (side->before)
		side->before(side->arg);
	if (row->pause_us)
		usleep(row->pause_us);
}

static void take_turn(const struct bench_row *row, const struct bench_side *side)
{
	for (unsigned int call = 0; call < row->calls; call++)
		side->run(side->arg);
}

static double time_turn(const struct bench_row *row, const struct bench_side *side)
{
	uint64_t (*now_ns)(void) = row->clock_ns ?: bench_now_ns;
	uint64_t begun;

	prepare_turn(row, side);
	/* Reading the clock is slow too, when it has not been done for a while. */
	now_ns();
	begun = now_ns();
	take_turn(row, side);
	return (now_ns() - begun) / 1e3 / row->calls;
}

/* Tracing slows every system call, so it is on only while they are counted. */
static int trace_system_calls(void)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_TRACEPOINT, .inherit = 1 };
	uint64_t id;

	if (getenv("TEST_MODEL"))
		mount("tracefs", TRACING, "tracefs", 0, NULL);
	if (textfile_try(&id, TRACING "/events/raw_syscalls/sys_enter/id"))
		return -1;
	attr.config = id;
	return syscall(SYS_perf_event_open, &attr, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

static double system_calls(int tracer)
{
	uint64_t count;

	return read(tracer, &count, sizeof(count)) == sizeof(count) ? count : 0;
}

static double cross_calls(void)
{
	FILE *file = fopen("/proc/interrupts", "re");
	char *line = NULL, *field, *end;
	double sum = 0;
	size_t size;

	while (getline(&line, &size, file) > 0) {
		field = strstr(line, "CAL:");
		if (!field)
			continue;
		for (field += strlen("CAL:"), end = NULL; field != end; ) {
			end = field;
			sum += strtoull(end, &field, 10);
		}
	}
	free(line);
	fclose(file);
	return sum;
}

static bool in_model(void)
{
	return !access(XEON_FILES, F_OK);
}

static void count_turn(const struct bench_row *row, const struct bench_side *side, int tracer,
		       double costs[][COUNTING_TURNS], unsigned int turn)
{
	double interrupts, calls;

	prepare_turn(row, side);
	if (in_model())
		xeon_do("recount");
	interrupts = cross_calls();
	calls = system_calls(tracer);
	take_turn(row, side);
	/* Reading the count is a system call too. */
	costs[SYSTEM_CALLS][turn] = system_calls(tracer) - calls - 1;
	costs[CROSS_CALLS][turn] = cross_calls() - interrupts;
	costs[CONFIG_READS][turn] = in_model() ? xeon_status("pci_reads") : 0;
	costs[MSR_READS][turn] = in_model() ? xeon_status("msr_reads") : 0;
}

static void print_side(const struct bench_row *row, const struct bench_side *side, double *times)
{
	double costs[COSTS][COUNTING_TURNS];
	int tracer = trace_system_calls();

	for (unsigned int turn = 0; turn < COUNTING_TURNS; turn++)
		count_turn(row, side, tracer, costs, turn);

	printf("  %-22s %10.2f us (%.2f to %.2f)", side->name,
	       bench_quantile(times, row->rounds, 0.5), bench_quantile(times, row->rounds, 0.25),
	       bench_quantile(times, row->rounds, 0.75));
	for (enum cost cost = 0; cost < COSTS; cost++) {
		static const char *const names[] = {
			"system calls", "cross-calls", "config reads", "MSR reads"
		};

		if ((cost == SYSTEM_CALLS && tracer < 0) || (cost >= CONFIG_READS && !in_model()))
			continue;
		printf(", %.1f %s", bench_quantile(costs[cost], COUNTING_TURNS, 0.5) / row->calls,
		       names[cost]);
	}
	putchar('\n');
	close(tracer);
}

double bench_compare(const struct bench_row *row)
{
	double ours[row->rounds], peer[row->rounds], ratio;

	time_turn(row, &row->ours);
	time_turn(row, &row->peer);
	for (unsigned int round = 0; round < row->rounds; round++) {
		ours[round] = time_turn(row, &row->ours);
		peer[round] = time_turn(row, &row->peer);
	}
	ratio = bench_quantile(peer, row->rounds, 0.5) / bench_quantile(ours, row->rounds, 0.5);

	printf("%s: %.1fx%s%s%s\n", row->work, ratio,
	       row->target ? format(", target %gx", row->target) : "",
	       ratio < row->target ? ", NOT MET" : "", getenv("TEST_MODEL") ? " (emulated)" : "");
	print_side(row, &row->ours, ours);
	print_side(row, &row->peer, peer);
	fflush(stdout);
	return ratio;
}
