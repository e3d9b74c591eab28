// SPDX-License-Identifier: GPL-2.0
/* A Xeon under a hypervisor, another Intel part, and an AMD one. The model answers in all. */
#include <cpuid.h>

#include "fixture.h"

static bool under_hypervisor(void)
{
	unsigned int eax, ebx, ecx, edx;

	__cpuid(1, eax, ebx, ecx, edx);
	return ecx >> 31;
}

TEST(pitfall02_topology_is_published_and_status_says_why_nothing_counts)
{
	static struct topoprobe_box boxes[XEON_MAX_BOXES];
	struct topoprobe_event event = { .config = XEON_CAS_READ };

	boot();
	xeon_step(STEPS);
	EXPECT_EQ(2U, textfile_number("topology/packages"));
	EXPECT_STREQ("unsupported", package_text(1, "state"));
	EXPECT_NE(NULL, strstr(package_text(1, "status"),
			       under_hypervisor() ? "hypervisor" : "processor"));
	EXPECT_EQ(ENOENT, package_errno(1, "memory_read_bytes"));
	EXPECT_EQ(0U, list_boxes(boxes));
	EXPECT_EQ(ENODEV, try_claim_one(event));
	EXPECT_EQ(0U, take_back().cleared);
	set_monitor(false);
	set_monitor(true);
	EXPECT_EQ(0U, xeon_status("pci_writes") + xeon_status("msr_writes"));
}

TEST(energy_and_temperature_need_an_intel_part_and_no_hypervisor)
{
	struct ledger before;

	boot();
	if (under_hypervisor() || !strcmp(getenv("TEST_MACHINE"), "amd")) {
		EXPECT_EQ(ENOENT, package_errno(1, "energy_package_uj"));
		EXPECT_EQ(ENOENT, package_errno(1, "temperature_mc"));
		EXPECT_EQ(0U, xeon_status("msr_reads"));
		return;
	}
	before = ledger_open(1);
	ASSERT_TRUE(before.present[PACKAGE_UJ]);
	xeon_do("celsius 1 77");
	xeon_step(STEPS);
	EXPECT_TRUE(exact_since(&before));
	EXPECT_EQ(77000U, package_number(1, "temperature_mc"));
}

TEST_HARNESS_MAIN
