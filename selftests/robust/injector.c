// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "injector.h"
#include "xeon.h"

#define FAILSLAB	"/sys/kernel/debug/failslab/"
#define MODULES_END	0xffffffffff000000ULL

static void fail_access(unsigned int nth)
{
	xeon_do("fail %u", nth);
}

static bool finish_access(void)
{
	bool failed = !xeon_status("accesses_to_failure");

	xeon_do("fail 0");
	return failed;
}

const struct injector access_injector = { NULL, fail_access, finish_access };

static unsigned long long modules_start;

static void set(const char *name, unsigned long long value)
{
	errno = textfile_write(format("%llu", value), FAILSLAB "%s", name);
	if (errno)
		err(1, "%s", name);
}

static const char *output_of(const char *command)
{
	const char *output;

	if (shell(&output, "%s", command))
		errx(1, "%s: %s", command, output);
	return output;
}

static bool prepare_allocations(void)
{
	unsigned long long start, end, size;

	if (access(FAILSLAB, F_OK))
		return false;

	/* The root file system's module was loaded first, and all others lie above it. */
	if (sscanf(output_of("grep ^overlay /proc/modules"), "overlay %llu %*s %*s %*s %llx",
		   &size, &start) != 2)
		errx(1, "overlay is no module");
	modules_start = start + size;
	/* kmemleak makes an allocation of its own for each of ours. */
	if (sscanf(output_of("grep -m1 -A1 ' __create_object$' /proc/kallsyms"),
		   "%llx %*s %*s %llx", &start, &end) != 2)
		errx(1, "kmemleak has no __create_object()");
	set("reject-start", start);
	set("reject-end", end);
	set("require-end", MODULES_END);
	set("stacktrace-depth", 32);
	set("ignore-gfp-wait", 0);
	set("verbose", 0);
	set("task-filter", 1);
	set("times", 0);
	set("probability", 100);
	output_of("for thread in $(pgrep ^cpuhp/); do echo 1 >/proc/$thread/make-it-fail; done");
	return !textfile_write("1", "/proc/self/make-it-fail");
}

/* The kernel's count of allocations cannot be reset, but equals the interval after a failure. */
static void fail_allocation(unsigned int nth)
{
	uint64_t interval = textfile_number(FAILSLAB "interval");

	set("require-start", modules_start);
	set("interval", (interval > 1 ? interval : 0) + nth);
	set("times", 1);
}

static bool has_failed(void)
{
	uint64_t times;

	return !textfile_try(&times, FAILSLAB "times") && !times;
}

static bool finish_allocation(void)
{
	if (has_failed())
		return true;

	/* Spend the failure on reading this file, so that the count is known again. */
	set("times", 0);
	set("require-start", 0);
	textfile_write("1", FAILSLAB "times");
	while (!has_failed())
		continue;
	return false;
}

const struct injector allocation_injector = {
	prepare_allocations, fail_allocation, finish_allocation
};
