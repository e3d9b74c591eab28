// SPDX-License-Identifier: LGPL-2.1-or-later
/* LIKWID's markers for C. */
#include <libtopoprobe/regions.h>
#include <limits.h>
#include <sched.h>
#include <sys/param.h>

#include "likwid.h"

void likwid_markerInit(void)
{
	topoprobe_regions_start();
}

void likwid_markerThreadInit(void)
{
	topoprobe_regions_start();
}

void likwid_markerClose(void)
{
	topoprobe_regions_finish();
}

void likwid_markerNextGroup(void)
{
}

int likwid_markerRegisterRegion(const char *tag)
{
	return topoprobe_region_prepare(tag);
}

int likwid_markerStartRegion(const char *tag)
{
	return topoprobe_region_begin(tag);
}

int likwid_markerStopRegion(const char *tag)
{
	return topoprobe_region_end(tag);
}

int likwid_markerResetRegion(const char *tag)
{
	return topoprobe_region_reset(tag);
}

void likwid_markerGetRegion(const char *tag, int *count, double *events, double *seconds,
			    int *calls)
{
	uint64_t all_calls;
	double time;
	int filled;

	filled = topoprobe_region_read(tag, &all_calls, &time, events,
				       count && events ? MAX(*count, 0) : 0);
	if (count)
		*count = MAX(filled, 0);
	if (seconds)
		*seconds = time;
	if (calls)
		*calls = MIN(all_calls, INT_MAX);
}

int likwid_getProcessorId(void)
{
	return sched_getcpu();
}

int likwid_pinThread(int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	return !sched_setaffinity(0, sizeof(set), &set);
}

/* Threads that the caller starts from now on inherit this. */
int likwid_pinProcess(int cpu)
{
	return likwid_pinThread(cpu);
}
