// SPDX-License-Identifier: GPL-2.0
/* Needs four sockets of two CPUs each, with isolcpus=2,6,7 and nohz_full=4. */
#include "fixture.h"

#define SAMPLES		200
#define CBOX_EVENT	0x0113
#define UNBOUND_CPUS	"/sys/devices/virtual/workqueue/cpumask"

static const unsigned int isolated[] = { 2, 6, 7, 4 };

/* Debian's 5.10 is built without it. */
static bool has_nohz_full(void)
{
	return !access("/sys/devices/system/cpu/nohz_full", F_OK);
}

static unsigned int nr_isolated(void)
{
	return ARRAY_SIZE(isolated) - !has_nohz_full();
}

static uint64_t accesses_on_isolated_cpus(void)
{
	uint64_t sum = 0;

	for (unsigned int i = 0; i < nr_isolated(); i++)
		sum += xeon_status("cpu%u.msr_accesses", isolated[i]) +
		       xeon_status("cpu%u.pci_accesses", isolated[i]);
	return sum;
}

static uint64_t calls_to_isolated_cpus(void)
{
	char *column = strstr(textfile_read("/proc/interrupts"), "CAL:") + strlen("CAL:");
	uint64_t calls[8], sum = 0;

	for (unsigned int cpu = 0; cpu < ARRAY_SIZE(calls); cpu++)
		calls[cpu] = strtoull(column, &column, 10);
	for (unsigned int i = 0; i < nr_isolated(); i++)
		sum += calls[isolated[i]];
	return sum;
}

/* Loading visits every CPU, and perf programs its events on one of its own choosing. */
TEST_F(uncore, samples_and_the_timer_leave_isolated_cpus_alone)
{
	struct topoprobe_event events[2];
	uint64_t calls, reads;
	int fd;

	stay_on_first_cpu();
	boot();
	xeon_do("recount");
	events[0] = event_at(1, "cbox0", CBOX_EVENT);
	events[1] = event_at(2, "cbox0", CBOX_EVENT);
	fd = claim(events, 2);
	if (with_perf)
		xeon_do("recount");
	calls = calls_to_isolated_cpus();
	for (unsigned int i = 0; i < SAMPLES; i++) {
		totals_of(0, TOPOPROBE_TOTALS_ALL | TOPOPROBE_TOTALS_CHECK);
		sample(fd, i % 2);
	}
	/* The rest of the kernel makes a few. */
	EXPECT_GT(calls + SAMPLES / 4, calls_to_isolated_cpus());
	EXPECT_TRUE(counts_exactly(1));
	EXPECT_TRUE(counts_exactly(2));
	EXPECT_EQ(2 * steps_worth(2, "cbox0", CBOX_EVENT), sample(fd, 1).count);

	reads = xeon_status("msr_reads");
	EXPECT_TRUE(EVENTUALLY(xeon_status("msr_reads") > reads));
	usleep(10 * CHECK_AGE_US);
	EXPECT_EQ(0U, accesses_on_isolated_cpus());
}

/* Newer kernels allow unbound work there by themselves. */
TEST_F(uncore, the_poll_stays_off_a_nohz_full_cpu_that_takes_unbound_work)
{
	const char *usual = strdup(textfile_read(UNBOUND_CPUS));

	if (!has_nohz_full())
		SKIP(return, "this kernel has no nohz_full");
	stay_on_first_cpu();
	boot();
	ASSERT_EQ(0, textfile_write("10", UNBOUND_CPUS));
	xeon_do("recount");
	EXPECT_TRUE(EVENTUALLY(xeon_status("pci_reads")));
	usleep(10 * CHECK_AGE_US);
	EXPECT_EQ(0U, xeon_status("cpu4.pci_accesses"));
	EXPECT_EQ(0, textfile_write(usual, UNBOUND_CPUS));
}

TEST_F(uncore, a_package_that_is_all_isolated_has_memory_totals_and_no_energy)
{
	stay_on_first_cpu();
	boot();
	xeon_do("recount");
	xeon_step(STEPS);
	EXPECT_EQ(xeon_status("package3.memory_read_bytes"),
		  package_number(3, "memory_read_bytes"));
	EXPECT_NE(0, package_errno(3, "energy_package_uj"));
	EXPECT_NE(0, package_errno(3, "temperature_mc"));
	EXPECT_NE(NULL, strstr(package_text(3, "status"), "isolated"));
	EXPECT_EQ(0U, accesses_on_isolated_cpus());
}

TEST_HARNESS_MAIN
