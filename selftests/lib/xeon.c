// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "xeon.h"

#define FIELD		" %*[a-z]="
#define SYSFS_AGE_US	1000
#define UNLOAD_TRIES	3000
#define UNLOAD_PAUSE_US	10000

static int insert(const char *variable, const char *parameters)
{
	const char *path = getenv(variable);
	int fd, error;

	if (!path)
		errx(1, "%s is not set: this runs only in the test guest", variable);
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		err(1, "%s", path);
	error = syscall(SYS_finit_module, fd, parameters, 0) ? errno : 0;
	close(fd);
	return error;
}

int module_try_load(const char *name, const char *parameters)
{
	const char *output;

	if (!strcmp(name, "topoprobe"))
		return insert("TEST_MODULE", parameters);
	if (!strcmp(name, "xeon_model"))
		return insert("TEST_MODEL", parameters);
	if (!getenv("TEST_MODEL"))
		errx(1, "modules are loaded only in the test guest");
	return shell(&output, "/sbin/modprobe %s %s", name, parameters) ? ENODEV : 0;
}

void module_load(const char *name, const char *parameters)
{
	errno = module_try_load(name, parameters);
	if (errno)
		err(1, "loading %s", name);
}

/* A process that has just ended may hold the module for a moment longer. */
void module_unload(const char *name)
{
	unsigned int tries = UNLOAD_TRIES;

	if (!getenv("TEST_MODEL"))
		errx(1, "modules are unloaded only in the test guest");
	while (syscall(SYS_delete_module, name, O_NONBLOCK) && errno != ENOENT) {
		if (errno != EWOULDBLOCK || !--tries)
			err(1, "unloading %s", name);
		usleep(UNLOAD_PAUSE_US);
	}
}

void xeon_do(const char *pattern, ...)
{
	const char *text = FORMATTED_PATTERN;

	errno = textfile_write(text, XEON_FILES "/control");
	if (errno)
		err(1, "the model refuses \"%s\"", text);
}

void xeon_start(const char *pattern, ...)
{
	const char *text = FORMATTED_PATTERN;

	module_unload("topoprobe");
	module_unload("intel_uncore");
	module_unload("rapl");
	if (access(XEON_FILES, F_OK))
		module_load("xeon_model", "builtin=0");
	xeon_do("clear\n%s\nplug all\nrecount", text);
}

const char *xeon_listing(const char *name)
{
	const char *shared = getenv("TEST_SHARED");

	return shared ? textfile_read("%s/hardware/pci/%s.txt", shared, name) : NULL;
}

void xeon_step(uint64_t steps)
{
	xeon_do("step %llu", (unsigned long long)steps);
	usleep(2 * SYSFS_AGE_US);
}

uint64_t xeon_status(const char *pattern, ...)
{
	const char *start = format("\n%s ", FORMATTED_PATTERN);
	const char *line = strstr(textfile_read(XEON_FILES "/status"), start);

	if (!line)
		errx(1, "the model's status lacks%s", start);
	return strtoull(line + strlen(start), NULL, 10);
}

static const char *parse_box(const char *line, struct xeon_box *box)
{
	unsigned int kind, i;
	int length;

	if (sscanf(line, "%u %15s %u %u %15s" FIELD "%u" FIELD "%u" FIELD "%x" FIELD "%u" FIELD "%u"
		   FIELD "%x,%x%n",
		   &box->package, box->name, &kind, &box->index, box->address, &box->counters,
		   &box->bits, &box->event_mask, &box->live, &box->frozen, &box->filter[0],
		   &box->filter[1], &length) != 12)
		errx(1, "the model's boxes: %.80s", line);
	box->kind = kind;
	for (i = 0; i < XEON_COUNTERS; i++) {
		line += length;
		if (sscanf(line, "%x:%llx%n", &box->control[i], &box->count[i], &length) != 2)
			errx(1, "the model's counters: %.80s", line);
	}
	return line + length;
}

unsigned int xeon_boxes(struct xeon_box *boxes)
{
	const char *text = textfile_read(XEON_FILES "/boxes");
	unsigned int count = 0;

	while (*text) {
		if (count == XEON_MAX_BOXES)
			errx(1, "the model has more than %d boxes", XEON_MAX_BOXES);
		text = parse_box(text, &boxes[count++]);
	}
	return count;
}

struct xeon_box xeon_box(unsigned int package, const char *name)
{
	const char *text = format("\n%s", textfile_read(XEON_FILES "/boxes"));
	const char *line = strstr(text, format("\n%u %s ", package, name));
	struct xeon_box box;

	if (!line)
		errx(1, "the model has no %s in package %u", name, package);
	parse_box(line, &box);
	return box;
}

int xeon_counter_of(const struct xeon_box *box, uint32_t event)
{
	int i;

	for (i = 0; i < XEON_FIXED; i++)
		if (box->control[i] == (event | XEON_ENABLE))
			return i;
	return -1;
}

uint64_t xeon_box_rate(const struct xeon_box *box, uint32_t event, uint64_t filter)
{
	static int generation = -1;
	struct xeon_event counted = {
		.package = box->package, .kind = box->kind, .index = box->index,
		.control = event, .filter = { filter, filter >> 32 },
	};

	if (generation < 0)
		generation = xeon_status("generation");
	counted.generation = generation;
	return box->live ? xeon_rate(&counted) : 0;
}

uint64_t xeon_package_rate(unsigned int package, enum xeon_kind kind, uint32_t event,
			   uint64_t filter)
{
	struct xeon_box boxes[XEON_MAX_BOXES];
	unsigned int count = xeon_boxes(boxes), i;
	uint64_t rate = 0;

	for (i = 0; i < count; i++)
		if (boxes[i].package == package && boxes[i].kind == kind)
			rate += xeon_box_rate(&boxes[i], event, filter);
	return rate;
}

int try_online(unsigned int cpu, bool online)
{
	return textfile_write(online ? "1" : "0", "/sys/devices/system/cpu/cpu%u/online", cpu);
}

int try_monitor(bool on)
{
	return textfile_write(on ? "1\n" : "0\n", "monitor");
}

void set_monitor(bool on)
{
	if (try_monitor(on))
		errx(1, "monitor does not take %d", on);
}

void stay_on_first_cpu(void)
{
	cpu_set_t cpus;

	CPU_ZERO(&cpus);
	CPU_SET(0, &cpus);
	if (sched_setaffinity(0, sizeof(cpus), &cpus))
		err(1, "sched_setaffinity");
}
