// SPDX-License-Identifier: GPL-2.0
/* Reading counters through each interface, beside perf reading the same ones. */
#include <err.h>
#include <glob.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "bench.h"
#include "peer.h"
#include "xeon.h"

#define MEMORY		(1U << TOPOPROBE_BOX_IMC)
#define QPI		(1U << TOPOPROBE_BOX_QPI)
#define ENERGY		(1U << TOPOPROBE_BOX_ENERGY)
#define EVERYTHING	(~0U)

static struct topoprobe_device *device;
static struct topoprobe_event events[TOPOPROBE_MAX_CLAIM_EVENTS];
static struct topoprobe_value values[TOPOPROBE_MAX_CLAIM_EVENTS];
static unsigned int nr_events, nr_files;
static int device_fd, files[1024];
static struct peer peer;

static void check(int result)
{
	if (result < 0)
		errx(1, "%s", topoprobe_error());
}

static void add_box(const struct topoprobe_box *box, bool as_monitor)
{
	uint64_t configs[] = { 0x00, 0x02 };
	/* Half of the counters for each side. */
	unsigned int count = box->counters / 2;

	if (box->type == TOPOPROBE_BOX_IMC) {
		configs[0] = 0x304;
		configs[1] = 0xc04;
	} else if (box->type == TOPOPROBE_BOX_QPI) {
		configs[0] = 0x200;
		count = as_monitor ? 1 : count;
	}
	if (!peer_add_box(&peer, box, configs, count))
		return;
	for (unsigned int i = 0; i < count; i++)
		events[nr_events++] = (struct topoprobe_event) {
			.package = box->package, .type = box->type, .index = box->index,
			.config = configs[i],
		};
}

static void add_energy(const struct topoprobe_package *package)
{
	if (!peer_add_energy(&peer, package))
		return;
	for (unsigned int domain = 0; domain < 3; domain++)
		if (package->energy[domain].validity != TOPOPROBE_VALUE_ABSENT)
			events[nr_events++] = (struct topoprobe_event) {
				.package = package->package, .type = TOPOPROBE_BOX_ENERGY,
				.index = domain,
			};
}

/* Opens perf's events for these types of box, and lists the same ones for us. */
static void choose(unsigned int types)
{
	const struct topoprobe_package *packages;
	const struct topoprobe_box *box;
	int nr_packages = topoprobe_read_totals(device, TOPOPROBE_TOTALS_ENERGY, 0, &packages);

	check(nr_packages);
	peer_close(&peer);
	nr_events = 0;
	for (unsigned int i = 0; (box = topoprobe_device_box(device, i)); i++)
		if (types & 1U << box->type)
			add_box(box, types != EVERYTHING);
	for (int i = 0; i < nr_packages && (types & ENERGY); i++)
		add_energy(&packages[i]);
	if (!nr_events)
		errx(1, "perf has none of these counters: is intel_uncore loaded?");
}

/* Through the library and through a descriptor of our own. They share the counters. */
static void claim(void)
{
	struct topoprobe_claim request = {
		.size = sizeof(request), .flags = TOPOPROBE_CLAIM_START,
		.count = nr_events, .events = (uintptr_t)events,
	};

	topoprobe_release(device);
	close(device_fd);
	check(topoprobe_claim_events(device, NULL, events, nr_events, TOPOPROBE_CLAIM_START));
	device_fd = open("/dev/topoprobe", O_RDWR | O_CLOEXEC);
	if (ioctl(device_fd, TOPOPROBE_CLAIM, &request))
		err(1, "claiming");
}

static void by_ioctl(void *unused)
{
	struct topoprobe_sample request = {
		.size = sizeof(request), .count = nr_events, .values = (uintptr_t)values,
	};

	if (ioctl(device_fd, TOPOPROBE_SAMPLE, &request) ||
	    values[0].validity < TOPOPROBE_VALUE_GAP)
		err(1, "sampling");
}

static void by_library(void *unused)
{
	check(topoprobe_read(device, 0, 0, nr_events, values));
}

static void by_totals(void *unused)
{
	const struct topoprobe_package *packages;

	check(topoprobe_read_totals(device, TOPOPROBE_TOTALS_MEMORY, 0, &packages));
}

static void by_files(void *unused)
{
	char text[4096];

	for (unsigned int i = 0; i < nr_files; i++)
		if (pread(files[i], text, sizeof(text), 0) <= 0)
			err(1, "reading a file");
}

static void open_files(const char *pattern)
{
	glob_t found;

	while (nr_files)
		close(files[--nr_files]);
	if (glob(format(TOPOPROBE_TREE "/%s", pattern), GLOB_BRACE, NULL, &found))
		errx(1, "no file is like %s", pattern);
	for (size_t i = 0; i < found.gl_pathc; i++)
		files[nr_files++] = open(found.gl_pathv[i], O_RDONLY | O_CLOEXEC);
	globfree(&found);
}

static void compare(const char *work, double target, unsigned int pause_ms, const char *name,
		    void (*run)(void *))
{
	bench_compare(&(struct bench_row) {
		.work = format("%s (%u counters), %s, by %s", work, nr_events,
			       pause_ms ? format("%u ms apart", pause_ms) : "back to back", name),
		.target = target,
		.rounds = pause_ms ? 61 : 31,
		.calls = pause_ms ? 1 : 4000 / nr_events + 10,
		.pause_us = pause_ms * 1000,
		.ours = { .name = name, .run = run },
		.peer = { .name = "perf", .run = peer_read, .arg = &peer },
		.floor = run == by_files ? FLOOR_BY_FILE : FLOOR_BY_IOCTL,
	});
}

/* One CPU for both sides, so that each has one package near and the others far. */
static void settle_in(void)
{
	struct rlimit files = { 2 * PEER_MAX_FDS, 2 * PEER_MAX_FDS };
	cpu_set_t here;

	CPU_ZERO(&here);
	CPU_SET(sched_getcpu(), &here);
	sched_setaffinity(0, sizeof(here), &here);
	setrlimit(RLIMIT_NOFILE, &files);
	if (getenv("TEST_MODEL"))
		xeon_do("run");
}

int main(void)
{
	settle_in();
	check(topoprobe_open(&device, O_RDWR));
	device_fd = -1;

	choose(MEMORY);
	claim();
	compare("Memory", 10, 0, "ioctl", by_ioctl);
	compare("Memory", 10, 0, "library", by_library);
	compare("Memory", 10, 0, "standing totals", by_totals);
	compare("Memory", 3, 20, "ioctl", by_ioctl);
	open_files("packages/*/memory_{read,write}_bytes");
	compare("Memory", 2, 20, "files", by_files);

	choose(MEMORY | QPI | ENERGY);
	claim();
	compare("All totals", 2, 20, "ioctl", by_ioctl);
	open_files("packages/*/{*_bytes,energy_*}");
	compare("All totals", 2, 20, "files", by_files);
	open_files("metrics/package{?,??}.prom");
	compare("All totals", 2, 20, "metrics", by_files);

	choose(EVERYTHING);
	claim();
	compare("Every box and energy", 2, 0, "ioctl", by_ioctl);
	compare("Every box and energy", 2, 20, "ioctl", by_ioctl);
	return 0;
}
