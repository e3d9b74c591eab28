// SPDX-License-Identifier: GPL-2.0
/* Multiplexing, which no guest can show: a pipe stands in for a group of two perf events. */
#include <kselftest_harness.h>

#include "core_events.h"

/* The second event's count, if it grew by 300 while it had a counter for @running of 1000 ns. */
static struct tp_count count_after(uint64_t running_ns)
{
	uint64_t readings[2][5] = { { 2, 50, 40, 1, 7 }, { 2, 1050, 40 + running_ns, 2, 307 } };
	struct tp_core_events events = { .count = 2, .slots[0].members = 2 };
	struct tp_core_value values[2][2], sum = {};
	int ends[2];

	if (pipe(ends))
		abort();
	events.slots[0].fd = ends[0];
	for (int i = 0; i < 2; i++) {
		if (write(ends[1], readings[i], sizeof(readings[i])) < 0)
			abort();
		tp_core_read(&events, values[i]);
	}
	tp_core_add(&values[0][1], &values[1][1], &sum);
	return tp_core_count(&sum);
}

TEST(a_count_that_ran_all_the_time_is_exact)
{
	EXPECT_EQ(300, count_after(1000).value);
	EXPECT_EQ(TP_EXACT, count_after(1000).status);
}

TEST(a_multiplexed_count_is_scaled_and_marked)
{
	EXPECT_EQ(1200, count_after(250).value);
	EXPECT_EQ(TP_MULTIPLEXED, count_after(250).status);
}

TEST(a_count_that_never_ran_is_lost)
{
	EXPECT_EQ(TP_LOST, count_after(0).status);
}

TEST_HARNESS_MAIN
