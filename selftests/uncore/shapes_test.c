// SPDX-License-Identifier: GPL-2.0
/* Guests with many sockets, or with more NUMA nodes than sockets. */
#include "fixture.h"

static void check_all(struct __test_metadata *_metadata)
{
	load();
	EXPECT_EQ(packages(), textfile_number("topology/packages"));
	EXPECT_EQ(ENOENT, package_errno(packages(), "state"));
	EXPECT_TRUE(boxes_match());
	EXPECT_TRUE(all_count_exactly());
}

TEST_F(uncore, pitfall11_pitfall12_each_package_is_counted_once_whatever_the_nodes)
{
	power_on("builtin");
	check_all(_metadata);
}

TEST_F(uncore, pitfall11_two_packages_to_a_segment_in_reverse)
{
	const char *description = "builtin";

	for (int package = 0; package < atoi(getenv("TEST_SMP")); package++)
		description = format("%s\nbus %d %d %d", description, package, 1 + package / 2,
				     package % 2 ? 0x7f : 0xff);
	power_on(description);
	check_all(_metadata);
}

TEST_HARNESS_MAIN
