// SPDX-License-Identifier: GPL-2.0
/* Corners that only a reading of intel_uncore's source shows. The values are from there. */
#include "../uncore/fixture.h"
#include "../uncore/perf.h"

#define VICTIMS_BY_NODE	0x4037
#define NODE(number)	(1ULL << (32 + (number)))
#define R2PCIE_NACKS	0x0132
#define R2PCIE_RING	0x0107

TEST_F(uncore, retries_by_node_keep_the_node_filter_to_themselves)
{
	static const uint64_t retries[] = { 0x4028, 0x4029, 0x402a, 0x4032, 0x4033 };
	struct xeon_box cbox;

	boot();
	cbox = xeon_box(0, "cbox0");
	claim_one(event_in(&cbox, VICTIMS_BY_NODE, NODE(1)));
	for (size_t i = 0; i < ARRAY_SIZE(retries); i++) {
		EXPECT_EQ(EADDRINUSE, try_claim_one(event_in(&cbox, retries[i], 0)));
		EXPECT_EQ(0, try_claim_one(event_in(&cbox, retries[i], NODE(1))));
	}
}

TEST_F(uncore, sboxes_are_not_summed_on_a_die_of_unknown_size)
{
	struct topoprobe_event sum = { 0, TOPOPROBE_BOX_SBOX, TOPOPROBE_ALL_BOXES, 0x011b };

	power_on("largest\nhide 0 caps");
	load();
	EXPECT_NE(0, try_claim_one(sum));
	sum.package = 1;
	EXPECT_EQ(0, try_claim_one(sum));
}

/* Intel's list has this event on counters 0 and 1 only, and intel_uncore anywhere. */
TEST(an_event_that_perf_puts_on_a_wrong_counter_is_refused_even_beside_its_twin)
{
	if (generation() != XEON_BDW)
		SKIP(return, "the two agree on this generation");
	with_perf = true;
	boot();
	perf_open("r2pcie", R2PCIE_NACKS, true);
	perf_open("r2pcie", R2PCIE_RING, true);
	EXPECT_EQ(EBUSY, try_claim_one(event_at(0, "r2pcie", R2PCIE_NACKS)));
	EXPECT_STREQ("perf", refusal.holders);
}

TEST_HARNESS_MAIN
