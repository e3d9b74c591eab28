// SPDX-License-Identifier: GPL-2.0
/* Staggered ranks under real launchers. CPUs 0 and 1 are in package 0, and 2 in package 1. */
#include "machine.h"

#define READ "memory_read_bytes"

/* Rank 1 is inside for all that rank 0 is, and rank 2 comes late and stays on. */
#define RANKS \
	"-n 1 marked await=a +solve 10 -solve create=b +io -io : " \
	"-n 1 marked cpu=1 +solve 1 create=a await=b 100 create=c await=d 1000 -solve create=e : " \
	"-n 1 marked cpu=2 await=c +solve create=d await=e 10000 -solve"

static const char *const launchers[] = {
	"mpirun.mpich -launcher fork",
	"mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none",
};

static void expect_merged(struct __test_metadata *_metadata, json_t *got)
{
	EXPECT_EQ(bytes_read(0, 1111), count_of(got, "solve:package0", READ));
	EXPECT_EQ(1, count_of(got, "solve:package0", "rank"));
	EXPECT_EQ(bytes_read(1, 11000), count_of(got, "solve:package1", READ));
	EXPECT_EQ(bytes_read(0, 1111) + bytes_read(1, 11000), count_of(got, "solve:total", READ));
	EXPECT_EQ(3, count_of(got, "solve:total", "calls"));
	EXPECT_EQ(1, count_of(got, "io:total", "calls"));
	EXPECT_STREQ("", notes_of(got));
}

TEST_F(machine, each_package_takes_the_rank_that_was_inside_longest)
{
	for (size_t i = 0; i < ARRAY_SIZE(launchers); i++) {
		ASSERT_TRUE(says(0, "", "rm -f ? run-*; TOPOPROBE_GROUP=memory %s %s " RANKS,
				 "TOPOPROBE_OUTPUT=run-%2R", launchers[i]));
		expect_merged(_metadata, result_of("topoprobe report --json run-00 run-01 run-02"));
		EXPECT_TRUE(says(0, "only 2 of 3 ranks", "topoprobe report run-00 run-02"));
	}
}

TEST_F(machine, stat_merges_the_ranks_of_its_command)
{
	json_t *got = result_of(AS_USER "topoprobe stat --json %s " RANKS, launchers[0]);

	expect_merged(_metadata, got);
}

TEST_HARNESS_MAIN
