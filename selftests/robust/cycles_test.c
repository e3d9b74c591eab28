// SPDX-License-Identifier: GPL-2.0
/* Loads and unloads the module $CYCLES times, while its files are held open. */
#include <kselftest_harness.h>
#include <sched.h>

#include "chance.h"
#include "machine.h"

#define TIMEOUT		7200
#define NAMED_EVENT	0x0101
#define LOADS		15

static const char *const paths[] = {
	"load_id", "monitor", "processor/brand", "cpus/cpu1/l2/size", "metrics/topology.prom",
	"metrics/package1.prom", "metrics/package0-event-held.prom",
	"packages/package1/memory_read_bytes", "packages/package1/boxes/imc0/owners",
	"packages/package0/events/held/count",
};

FIXTURE(cycles) {
};

FIXTURE_VARIANT(cycles) {
	bool perf;
};

FIXTURE_VARIANT_ADD(cycles, direct) { false };
FIXTURE_VARIANT_ADD(cycles, perf) { true };

FIXTURE_SETUP(cycles)
{
	machine_start("builtin", variant->perf);
}

FIXTURE_TEARDOWN_PARENT(cycles)
{
	EXPECT_TRUE(machine_ends_clean());
}

static int read_errno(int fd)
{
	char text[4096];

	return pread(fd, text, sizeof(text), 0) < 0 ? errno : 0;
}

TEST_F_TIMEOUT(cycles, files_of_an_earlier_load_give_enodev, TIMEOUT)
{
	struct topoprobe_event event = event_at(0, "imc0", NAMED_EVENT);
	int fds[ARRAY_SIZE(paths)], device;

	for (uint64_t cycle = 0; cycle < setting("CYCLES", 5); cycle++) {
		module_load("topoprobe", "");
		ASSERT_EQ(0, try_add_named("held", "", event));
		for (size_t i = 0; i < ARRAY_SIZE(paths); i++) {
			if (cycle) {
				ASSERT_EQ(ENODEV, read_errno(fds[i]));
				close(fds[i]);
			}
			fds[i] = open(format(TOPOPROBE_TREE "/%s", paths[i]), O_RDONLY);
			ASSERT_EQ(0, read_errno(fds[i]))
				TH_LOG("%s", paths[i]);
		}
		ASSERT_TRUE(counts_exactly(cycle % packages()));

		device = claim_one(event);
		ASSERT_EQ(EWOULDBLOCK, try_unload("topoprobe"));
		close(device);
		ASSERT_EQ(0, try_unload("topoprobe"));
		for (size_t i = 0; i < ARRAY_SIZE(paths); i++)
			ASSERT_EQ(ENODEV, read_errno(fds[i]));
		ASSERT_EQ(0U, xeon_status("enabled"));
	}
}

/* The CPU goes in the first milliseconds of the load, which is when it turns to perf. */
TEST_F(cycles, a_load_survives_its_cpu_going_offline)
{
	cpu_set_t cpus;
	int status;

	for (int load = 0; load < LOADS; load++) {
		CPU_ZERO(&cpus);
		CPU_SET(0, &cpus);
		ASSERT_EQ(0, sched_setaffinity(0, sizeof(cpus), &cpus));
		if (!fork()) {
			CPU_ZERO(&cpus);
			CPU_SET(1, &cpus);
			_exit(sched_setaffinity(0, sizeof(cpus), &cpus) ?:
			      module_try_load("topoprobe", ""));
		}
		for (uint64_t end_ns = now_ns() + PATIENCE_MS * 1000000ULL;
		     access(TOPOPROBE_TREE, F_OK);)
			ASSERT_LT(now_ns(), end_ns);
		for (uint64_t end_ns = now_ns() + any_below(8000000); now_ns() < end_ns;)
			continue;
		ASSERT_EQ(0, try_online(1, false));
		ASSERT_LT(0, wait(&status));
		ASSERT_EQ(0, status);
		ASSERT_EQ(0, try_online(1, true));
		ASSERT_TRUE(all_count_exactly());
		module_unload("topoprobe");
	}
}

TEST_HARNESS_MAIN
