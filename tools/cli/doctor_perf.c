// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <glob.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "doctor_perf.h"
#include "reading.h"

#define BYTES_PER_CAS 64

static const char *open_event(struct perf_traffic *traffic, const char *pmu, const char *event,
			      int cpu)
{
	/* A pinned event that finds no free counter reads as end of file. */
	struct perf_event_attr attr = { .size = sizeof(attr), .pinned = 1 };
	unsigned int code, umask;
	int fd;

	if (traffic->count == PERF_TRAFFIC_EVENTS)
		return "there are too many channels";
	if (sscanf(cli_read_line("%s/events/%s", pmu, event).text, "event=%x,umask=%x", &code,
		   &umask) != 2)
		return "it does not describe the memory events";

	attr.type = atoi(cli_read_line("%s/type", pmu).text);
	attr.config = code | umask << 8;
	fd = syscall(SYS_perf_event_open, &attr, -1, cpu, -1, PERF_FLAG_FD_CLOEXEC);
	if (fd >= 0)
		traffic->fds[traffic->count++] = fd;
	else if (errno == EACCES || errno == EPERM)
		return "that takes root";
	/* Otherwise the channel is one that only another package has. */
	return NULL;
}

void perf_traffic_add(struct perf_traffic *traffic, const char *event, int cpu)
{
	unsigned int before = traffic->count;
	glob_t pmus = {};

	glob("/sys/bus/event_source/devices/uncore_imc_[0-9]", 0, NULL, &pmus);
	for (size_t i = 0; i < pmus.gl_pathc && !traffic->failure; i++)
		traffic->failure = open_event(traffic, pmus.gl_pathv[i], event, cpu);
	if (!traffic->failure && traffic->count == before)
		traffic->failure = pmus.gl_pathc ? "it cannot count in this package" :
						   "intel_uncore is not loaded";
	globfree(&pmus);
}

uint64_t perf_traffic_bytes(struct perf_traffic *traffic)
{
	uint64_t sum = 0, count;

	for (unsigned int i = 0; i < traffic->count; i++) {
		if (read(traffic->fds[i], &count, sizeof(count)) == sizeof(count))
			sum += count;
		else
			traffic->failure = "it has no free counters";
	}
	return sum * BYTES_PER_CAS;
}

void perf_traffic_close(struct perf_traffic *traffic)
{
	while (traffic->count)
		close(traffic->fds[--traffic->count]);
}
