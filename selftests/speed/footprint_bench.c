// SPDX-License-Identifier: GPL-2.0
/* What the module costs by being there: load time, memory and idle wake-ups. Guests only. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench.h"
#include "xeon.h"

#define LOADS		5
#define IDLE_SECONDS	15

static double kib_of(const char *name)
{
	const char *output;

	shell(&output, "awk '/^%s:/ { print $2 }' /proc/meminfo", name);
	return atof(output);
}

/* Objects in use, once each cache has handed back what it held in reserve. */
static double slab_kib(void)
{
	const char *output;
	glob_t caches;

	/* RCU frees late. */
	sleep(1);
	glob("/sys/kernel/slab/*/shrink", 0, NULL, &caches);
	for (size_t i = 0; i < caches.gl_pathc; i++)
		textfile_write("1", "%s", caches.gl_pathv[i]);
	globfree(&caches);
	shell(&output, "awk 'NR > 2 { sum += $2 * $4 } END { print sum / 1024 }' /proc/slabinfo");
	return atof(output);
}

static void measure_load(void)
{
	double times[LOADS];

	for (unsigned int i = 0; i < LOADS; i++) {
		uint64_t begun;

		module_unload("topoprobe");
		begun = bench_now_ns();
		module_load("topoprobe", "");
		times[i] = (bench_now_ns() - begun) / 1e6;
	}
	printf("Load: %.0f ms (%.0f to %.0f) (emulated)\n", bench_quantile(times, LOADS, 0.5),
	       bench_quantile(times, LOADS, 0.25), bench_quantile(times, LOADS, 0.75));
}

static void measure_memory(void)
{
	unsigned int packages = textfile_number("topology/packages");
	unsigned int cpus = textfile_number("topology/cpus");
	double code = textfile_number("/sys/module/topoprobe/coresize") / 1024.0;
	double data = slab_kib() + kib_of("Percpu");

	module_unload("topoprobe");
	data -= slab_kib() + kib_of("Percpu");
	module_load("topoprobe", "");
	printf("Memory: %.0f KiB code, %.0f KiB data for %u packages, %u CPUs; limit %u KiB\n",
	       code, data, packages, cpus, 256 + 128 * packages + 16 * cpus);
}

/* Each wake-up reads every package's counters in one burst. */
static void measure_idle(void)
{
	unsigned int bursts = 0;
	bool reading = false;

	sleep(1);
	for (unsigned int tenth = 0; tenth < 10 * IDLE_SECONDS; tenth++) {
		bool was_reading = reading;

		xeon_do("recount");
		usleep(100000);
		reading = xeon_status("pci_reads");
		bursts += reading && !was_reading;
	}
	printf("Idle: %u wake-ups in %u s for the whole node, limit one in 5 s for each package\n",
	       bursts, IDLE_SECONDS);
}

int main(void)
{
	measure_load();
	measure_memory();
	measure_idle();
	return 0;
}
