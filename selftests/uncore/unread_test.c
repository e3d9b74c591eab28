// SPDX-License-Identifier: GPL-2.0
/* Wraps that pass while nobody reads. One case, since it takes real time. */
#include "fixture.h"

#define SECONDS		19
#define SBOX_EVENT	0x011b
#define FASTEST		1000000ULL

/*
 * In this time the low half of a CAS counter goes round, a 44-bit counter at 250 a cycle wraps
 * whole, and so does energy, in the finest unit at 900 W.
 */
TEST(pitfall17_wraps_are_caught_with_no_reader)
{
	struct ledger before;
	int fd;

	with_perf = true;
	power_on("builtin");
	xeon_do("rate 1 imc %#x 280\nrate 1 sbox0 %#x %llu", XEON_CAS_READ, SBOX_EVENT, FASTEST);
	xeon_do("unit 1 18\nwatts 1 package 900");
	load();
	fd = claim_one(event_at(1, "sbox0", SBOX_EVENT));
	before = ledger_open(1);
	ASSERT_TRUE(before.present[PACKAGE_UJ]);
	xeon_step(SECONDS * 1000000);
	EXPECT_TRUE(exact_since(&before));
	EXPECT_LT(1ULL << 44, SECONDS * 1000000 * FASTEST);
	EXPECT_EQ(SECONDS * 1000000 * FASTEST, sample(fd, 0).count);
}

TEST_HARNESS_MAIN
