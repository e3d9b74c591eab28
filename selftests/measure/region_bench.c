// SPDX-License-Identifier: GPL-2.0
/* A region's begin and end, beside LIKWID's markers in the same process. */
#define LIKWID_PERFMON
#include <err.h>
#include <libtopoprobe.h>
#include <likwid.h>

#include "bench.h"
#include "peer.h"
#include "result.h"

#define STEPS 1000

static void our_region(void *name)
{
	topoprobe_region_begin(name);
	topoprobe_region_end(name);
}

static void likwid_region(void *name)
{
	likwid_markerStartRegion(name);
	likwid_markerStopRegion(name);
}

/* Neither side may be fast because it has stopped counting. */
static void check_that_both_count(const char *name)
{
	double ours[2], theirs[8], seconds, lines = 0;
	int count = 8, their_calls;
	uint64_t calls;

	topoprobe_region_begin(name);
	likwid_markerStartRegion(name);
	xeon_do("step %d", STEPS);
	likwid_markerStopRegion(name);
	topoprobe_region_end(name);

	likwid_markerGetRegion(name, &count, theirs, &seconds, &their_calls);
	for (int i = 0; i < count; i += 2)
		lines += theirs[i];
	if (topoprobe_region_read(name, &calls, &seconds, ours, 2) != 2 ||
	    !near(bytes_read(0, STEPS), ours[0]) || !near(bytes_read(0, STEPS), 64 * lines))
		errx(1, "a side does not count");
}

int main(void)
{
	struct bench_row row = {
		.work = "Region begin and end, memory group, back to back",
		.target = 10, .rounds = 501, .calls = 10,
		.ours = { .name = "topoprobe", .run = our_region, .arg = "solver" },
		.peer = { .name = "LIKWID, direct", .run = likwid_region, .arg = "solver" },
		.floor = FLOOR_BY_IOCTL,
	};

	save_likwids_topology();
	choose_memory_events();
	set_monitor(false);
	likwid_markerInit();
	set_monitor(true);
	check_that_both_count("before");

	bench_compare(&row);
	row.work = "The same 20 ms apart, with all checks";
	row.target = 2;
	row.floor = NO_FLOOR;
	row.rounds = 101;
	row.calls = 1;
	row.pause_us = 20000;
	bench_compare(&row);

	check_that_both_count("after");
	likwid_markerClose();
	return 0;
}
