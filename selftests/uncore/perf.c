// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "perf.h"
#include "textfile.h"

int perf_open(const char *pmu, uint64_t config, int pinned)
{
	struct perf_event_attr attr = {
		.type = textfile_number("/sys/bus/event_source/devices/uncore_%s/type", pmu),
		.size = sizeof(attr), .config = config, .pinned = pinned,
	};
	int fd = syscall(SYS_perf_event_open, &attr, -1, 0, -1, PERF_FLAG_FD_CLOEXEC);

	if (fd < 0)
		err(1, "opening a perf event in %s", pmu);
	return fd;
}

uint64_t perf_read(int fd)
{
	uint64_t count;

	if (read(fd, &count, sizeof(count)) != sizeof(count))
		errx(1, "a perf event has no count");
	return count;
}
