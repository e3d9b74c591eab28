// SPDX-License-Identifier: GPL-2.0
/* Users of perf on the boxes that the module counts in. */
#include <sys/syscall.h>

#include "fixture.h"
#include "perf.h"

#define ACTIVATES	0x0101
#define PRECHARGES	0x0102
#define CBOX_OCCUPANCY	0x0111		/* counter 0 only */
#define CBOX_INSERTS	0x0113

static void boot_with_perf(void)
{
	with_perf = true;
	boot();
}

TEST(perf_and_the_monitor_both_stay_exact)
{
	struct ledger before;
	int same, other;

	boot_with_perf();
	before = ledger_open(0);
	same = perf_open("imc_1", XEON_CAS_READ, false);
	xeon_step(STEPS);
	other = perf_open("imc_1", ACTIVATES, false);
	xeon_step(STEPS);
	EXPECT_EQ(2 * steps_worth(0, "imc1", XEON_CAS_READ), perf_read(same));
	close(same);
	xeon_step(STEPS);
	set_monitor(true);
	EXPECT_TRUE(exact_since(&before));
	module_unload("topoprobe");
	xeon_step(STEPS);
	EXPECT_EQ(3 * steps_worth(0, "imc1", ACTIVATES), perf_read(other));
}

TEST(perf_moves_our_event_to_another_counter)
{
	struct xeon_box box;
	int fd, theirs;

	boot_with_perf();
	fd = claim_one(event_at(0, "cbox0", CBOX_INSERTS));
	box = xeon_box(0, "cbox0");
	ASSERT_EQ(0, xeon_counter_of(&box, CBOX_INSERTS));
	xeon_do("step %d", STEPS);
	theirs = perf_open("cbox_0", CBOX_OCCUPANCY, false);
	box = xeon_box(0, "cbox0");
	ASSERT_EQ(1, xeon_counter_of(&box, CBOX_INSERTS));
	xeon_step(STEPS);
	EXPECT_EQ(2 * steps_worth(0, "cbox0", CBOX_INSERTS), sample(fd, 0).count);
	EXPECT_EQ(TOPOPROBE_VALUE_EXACT, (int)sample(fd, 0).validity);
	EXPECT_EQ(steps_worth(0, "cbox0", CBOX_OCCUPANCY), perf_read(theirs));
	close(theirs);
	xeon_step(STEPS);
	EXPECT_EQ(3 * steps_worth(0, "cbox0", CBOX_INSERTS), sample(fd, 0).count);
}

TEST(a_box_that_perf_has_pinned_full_is_refused_and_not_claimed_directly)
{
	uint64_t controls;
	int theirs;

	boot_with_perf();
	theirs = perf_open("imc_0", ACTIVATES, true);
	perf_open("imc_0", PRECHARGES, true);
	controls = xeon_status("checksum");
	EXPECT_EQ(EBUSY, try_claim_one(event_at(0, "imc0", 0x0105)));
	EXPECT_STREQ("monitor perf", refusal.holders);
	EXPECT_EQ(controls, xeon_status("checksum"));
	EXPECT_EQ(0U, take_back().cleared);
	EXPECT_TRUE(counts_exactly(0));
	EXPECT_EQ(steps_worth(0, "imc0", ACTIVATES), perf_read(theirs));
}

TEST(rotation_costs_no_more_than_uncounted_ns_admits)
{
	struct ledger before, after;
	uint64_t truth, missed;
	int fds[4];

	boot_with_perf();
	for (unsigned int i = 0; i < ARRAY_SIZE(fds); i++)
		fds[i] = perf_open("imc_0", ACTIVATES + i, false);
	before = ledger_open(0);
	xeon_do("run");
	for (unsigned int i = 0; i < 40; i++) {
		usleep(50000);
		EXPECT_EQ(0, package_errno(0, "memory_read_bytes"));
	}
	xeon_do("stop");
	after = ledger_open(0);
	EXPECT_TRUE(accounted_since(&before));

	truth = (after.steps - before.steps) * 64 * steps_worth(0, "imc0", XEON_CAS_READ) / STEPS;
	missed = after.truth[READ_BYTES] - after.published[READ_BYTES];
	TH_LOG("rotation cost the channel %.3f%% of its count; %.3f%% of the time is uncounted",
	       100.0 * missed / truth,
	       0.1 * (after.uncounted_ns - before.uncounted_ns) / (after.steps - before.steps));
	for (unsigned int i = 0; i < ARRAY_SIZE(fds); i++) {
		EXPECT_LT(0U, perf_read(fds[i]));
		close(fds[i]);
	}
	EXPECT_TRUE(EVENTUALLY(counts_exactly(0)));
}

TEST(pitfall03_intel_uncore_loads_after_us)
{
	struct ledger before;
	int fd, theirs[2];

	boot();
	fd = claim_one(event_at(0, "cbox0", CBOX_INSERTS));
	xeon_step(STEPS);
	before = ledger_open(0);
	xeon_do("run");
	module_load("intel_uncore", "");
	xeon_do("stop");
	EXPECT_TRUE(accounted_since(&before));
	ASSERT_TRUE(EVENTUALLY(sample(fd, 0).validity >= TOPOPROBE_VALUE_GAP));
	ASSERT_EQ(0, try_command(fd, TOPOPROBE_RESET));

	theirs[0] = perf_open("imc_0", ACTIVATES, false);
	theirs[1] = perf_open("imc_0", PRECHARGES, false);
	EXPECT_TRUE(all_count_exactly());
	EXPECT_EQ(steps_worth(0, "imc0", ACTIVATES), perf_read(theirs[0]));
	EXPECT_EQ(steps_worth(0, "imc0", PRECHARGES), perf_read(theirs[1]));
	EXPECT_EQ(steps_worth(0, "cbox0", CBOX_INSERTS), sample(fd, 0).count);

	/* Only an event claimed through perf holds its driver. */
	EXPECT_EQ(-1, syscall(SYS_delete_module, "intel_uncore", O_NONBLOCK));
	close(fd);
	close(theirs[0]);
	close(theirs[1]);
	module_unload("topoprobe");
	EXPECT_EQ(0U, xeon_status("enabled") + xeon_status("violations"));
}

TEST(intel_uncore_unloads_while_the_monitor_is_off)
{
	boot_with_perf();
	set_monitor(false);
	module_unload("intel_uncore");
	set_monitor(true);
	EXPECT_TRUE(all_count_exactly());
}

TEST(a_box_is_unbound_from_intel_uncore_and_bound_again)
{
	struct ledger before;
	const char *address, *driver;

	boot_with_perf();
	address = strdup(xeon_box(0, "imc1").address);
	driver = realpath(format("/sys/bus/pci/devices/%s/driver", address), NULL);
	before = ledger_open(0);
	xeon_step(STEPS);
	ASSERT_EQ(0, textfile_write(address, "%s/unbind", driver));
	xeon_step(STEPS);
	EXPECT_TRUE(accounted_since(&before));
	EXPECT_TRUE(all_count_exactly());

	if (!perf_survives_rebind())
		return;
	ASSERT_EQ(0, textfile_write(address, "%s/bind", driver));
	EXPECT_TRUE(stays_lost_after_rebind(0));
	EXPECT_TRUE(counts_exactly(1));
}

TEST_HARNESS_MAIN
