// SPDX-License-Identifier: GPL-2.0
/* An intel_uncore whose events are not on the counters that its internals name. */
#include <kselftest_harness.h>

#include "../uncore/perf.h"
#include "machine.h"

#define ACTIVATES	0x0101
#define LOOKUPS		0x0334
#define ALL_STATES	0x7c0000

FIXTURE(strange_perf) {
};

FIXTURE_SETUP(strange_perf)
{
	machine_start("builtin", true);
	xeon_do("fault all imc swapped\nfault all cbox swapped");
	module_load("topoprobe", "");
}

FIXTURE_TEARDOWN_PARENT(strange_perf)
{
	EXPECT_TRUE(machine_ends_clean());
}

TEST_F(strange_perf, is_noticed_and_the_totals_stay_exact)
{
	const char *output;

	EXPECT_TRUE(all_count_exactly());
	EXPECT_EQ(0, shell(&output, "dmesg | grep 'topoprobe: intel_uncore is not as expected'"));

	ASSERT_EQ(0, try_online(packages() - 1, false));
	ASSERT_EQ(0, try_online(packages() - 1, true));
	EXPECT_TRUE(all_count_exactly());
}

TEST_F(strange_perf, counts_claims_in_pci_and_msr_boxes)
{
	struct xeon_box imc = xeon_box(1, "imc1"), cbox = xeon_box(1, "cbox0");
	struct topoprobe_event events[] = {
		event_in(&imc, ACTIVATES, 0), event_in(&cbox, LOOKUPS, ALL_STATES),
	};
	int fd = claim(events, ARRAY_SIZE(events));

	xeon_step(STEPS);
	EXPECT_EQ(STEPS * xeon_box_rate(&imc, ACTIVATES, 0), sample(fd, 0).count);
	EXPECT_EQ(STEPS * xeon_box_rate(&cbox, LOOKUPS, ALL_STATES), sample(fd, 1).count);
	EXPECT_EQ(TOPOPROBE_VALUE_EXACT, (int)sample(fd, 1).validity);
}

TEST_F(strange_perf, shares_a_box_with_its_other_users)
{
	struct xeon_box imc = xeon_box(0, "imc0");
	struct ledger before = ledger_open(0);
	int fd = perf_open("imc_0", ACTIVATES, true);

	xeon_step(STEPS);
	EXPECT_EQ(STEPS * xeon_box_rate(&imc, ACTIVATES, 0), perf_read(fd));
	EXPECT_TRUE(exact_since(&before));
	EXPECT_STREQ("monitor", package_text(0, "boxes/imc0/owners"));
}

TEST_F(strange_perf, does_not_hide_another_tool)
{
	struct xeon_box imc = xeon_box(0, "imc0");
	struct ledger before = ledger_open(0);
	int counter = xeon_counter_of(&imc, XEON_CAS_READ);

	xeon_do("write 0 imc0 ctl%d %u", counter, ACTIVATES | XEON_ENABLE);
	xeon_step(STEPS);
	EXPECT_TRUE(EVENTUALLY(package_errno(0, "memory_read_bytes") == ENODATA));
	xeon_do("write 0 imc0 ctl%d 0", counter);
	EXPECT_TRUE(accounted_since(&before));
	EXPECT_TRUE(counts_exactly(0));
}

TEST_HARNESS_MAIN
