// SPDX-License-Identifier: GPL-2.0
/* Regions against the model. CPUs 0 and 1 are in package 0, and 2 and 3 in package 1. */
#include <glob.h>
#include <libtopoprobe.h>
#include <malloc.h>
#include <pthread.h>

#include "machine.h"
#include "peer.h"

#define MEMORY		"TOPOPROBE_GROUP=memory"
#define READ		"memory_read_bytes"

static size_t files(const char *pattern)
{
	glob_t found = {};

	glob(pattern, 0, NULL, &found);
	return found.gl_pathc;
}

static void measure_here(const char *group)
{
	stay_on_first_cpu();
	setenv("TOPOPROBE_GROUP", group, true);
	setenv("TOPOPROBE_OUTPUT", "out", true);
}

TEST_F(machine, nested_and_overlapping_regions_count_their_own_steps)
{
	json_t *got = regions_of(MEMORY, "1 +a 10 +b 100 -b +c 1000 -a 10000 -c 3 +b 20 -b 5");

	EXPECT_EQ(bytes_read(0, 1110), count_of(got, "a:total", READ));
	EXPECT_EQ(bytes_written(0, 1110), count_of(got, "a:package0", "memory_write_bytes"));
	EXPECT_EQ(bytes_read(0, 120), count_of(got, "b:package0", READ));
	EXPECT_EQ(bytes_read(0, 11000), count_of(got, "c:package0", READ));
	EXPECT_STREQ("exact", status_of(got, "c:package0", READ));
	EXPECT_EQ(2, count_of(got, "b:thread0", "calls"));
	EXPECT_TRUE(value_of(got, "c:thread0", "time_s") >= 0.011);
	EXPECT_EQ(NULL, find_row(got, "a:package1"));
	EXPECT_STREQ("", notes_of(got));
}

TEST_F(machine, recursion_counts_once)
{
	json_t *got = regions_of(MEMORY, "+a 1 +a 10 -a 100 -a");

	EXPECT_EQ(bytes_read(0, 111), count_of(got, "a:total", READ));
	EXPECT_EQ(2, count_of(got, "a:total", "calls"));
}

TEST_F(machine, a_package_counts_once_while_any_thread_is_inside)
{
	json_t *got = regions_of(MEMORY, "+a 1 @1 +a 10 @2 +a 100 @0 -a 1000 @1 -a 10000 @2 -a 7");

	EXPECT_EQ(bytes_read(0, 1111), count_of(got, "a:package0", READ));
	EXPECT_EQ(bytes_read(1, 11100), count_of(got, "a:package1", READ));
	EXPECT_EQ(bytes_read(0, 1111) + bytes_read(1, 11100), count_of(got, "a:total", READ));
	EXPECT_EQ(2, count_of(got, "a:package0", "calls"));
	EXPECT_EQ(1, count_of(got, "a:thread2", "calls"));
	EXPECT_TRUE(says(0, "package-wide", "topoprobe report out"));
}

TEST_F(machine, core_events_are_each_threads_own)
{
	json_t *got = regions_of(MEMORY " TOPOPROBE_EVENTS=page-faults,task-clock",
				 "+a @1 +a touch=3000 @0 touch=1000 -a touch=5000 @1 -a");
	uint64_t first = count_of(got, "a:thread0", "page-faults");
	uint64_t second = count_of(got, "a:thread1", "page-faults");

	EXPECT_TRUE(first >= 1000 && first < 1100);
	EXPECT_TRUE(second >= 3000 && second < 3100);
	EXPECT_EQ(first + second, count_of(got, "a:total", "page-faults"));
	EXPECT_LT(0, count_of(got, "a:thread1", "task-clock"));
}

TEST_F(machine, claimed_events_and_energy)
{
	json_t *got = regions_of("TOPOPROBE_GROUP=energy TOPOPROBE_EVENTS=UNC_M_WMM_TO_RMM:STARVE",
				 "'model=watts 1 package 50' 500 @2 +a 20000 -a 500");

	EXPECT_EQ(20000 * xeon_package_rate(1, XEON_IMC, 0x02c0, 0),
		  count_of(got, "a:package1", "UNC_M_WMM_TO_RMM:STARVE"));
	/* 50 W for 20 ms */
	EXPECT_TRUE(near_joules(1, value_of(got, "a:package1", "energy_package")));
}

TEST_F(machine, needs_no_root)
{
	json_t *got = regions_of(MEMORY " " AS_USER, "+a 100 -a");

	EXPECT_EQ(bytes_read(0, 100), count_of(got, "a:total", READ));
}

TEST_F(machine, a_refused_claim_leaves_the_totals)
{
	json_t *got = regions_of("TOPOPROBE_GROUP=memory,llc " AS_USER, "+a 100 -a");

	EXPECT_EQ(bytes_read(0, 100), count_of(got, "a:total", READ));
	EXPECT_STREQ("unavailable", status_of(got, "a:total", "llc_misses"));
	EXPECT_TRUE(contains(notes_of(got), "takes write access"));
}

TEST_F(machine, a_stranger_gets_calls_and_the_cause)
{
	json_t *got = regions_of(MEMORY " " AS_STRANGER, "+a 100 -a");

	EXPECT_EQ(1, count_of(got, "a:total", "calls"));
	EXPECT_TRUE(isnan(value_of(got, "a:total", READ)));
	EXPECT_TRUE(contains(notes_of(got), "no permission to read /dev/topoprobe"));
}

TEST_F(machine, without_the_monitor_the_counters_are_claimed)
{
	start_machine("builtin", "monitor=0");
	EXPECT_EQ(bytes_read(0, 100), count_of(regions_of(MEMORY, "5 +a 100 -a"), "a:total", READ));
	EXPECT_EQ(0, xeon_status("enabled"));
}

TEST_F(machine, nothing_chosen_does_nothing)
{
	EXPECT_TRUE(says(0, "", "marked +a -a -never +"));
	EXPECT_EQ(0, files("*"));
}

TEST_F(machine, without_the_module_the_program_runs_on)
{
	const char *output;

	module_unload("topoprobe");
	EXPECT_EQ(0, shell(&output, MEMORY " marked +a 10 -a -never"));
	EXPECT_STREQ("", output);
	EXPECT_TRUE(says(1, "module is not loaded", "topoprobe report topoprobe-guest-*.regions"));
}

TEST_F(machine, a_mistyped_group_is_explained_in_the_file)
{
	EXPECT_TRUE(says(1, "", "TOPOPROBE_GROUP=memor TOPOPROBE_OUTPUT=out marked +a -a"));
	EXPECT_TRUE(says(1, "did you mean 'memory'?", "topoprobe report out"));
}

TEST_F(machine, a_lost_counter_marks_its_region_and_package_alone)
{
	json_t *got = regions_of(MEMORY, format("+early 20000 -early +a @2 +a %s 9 -a @0 -a",
						overwriting(0)));

	EXPECT_STREQ("lost", status_of(got, "a:package0", READ));
	EXPECT_STREQ("lost", status_of(got, "a:total", "memory_bandwidth"));
	EXPECT_STREQ("exact", status_of(got, "a:package1", READ));
	EXPECT_STREQ("exact", status_of(got, "early:package0", READ));
	EXPECT_TRUE(says(0, "! lost", "topoprobe report out"));
}

/* The module may not look at the control register again before this region ends. */
TEST_F(machine, a_loss_in_a_short_region_is_found_afterwards)
{
	json_t *got = regions_of(MEMORY, format("1 +a -a +b %s 1 -b", overwriting(0)));

	EXPECT_STREQ("lost", status_of(got, "b:package0", READ));
}

TEST_F(machine, misuse_is_noted)
{
	json_t *got = result_of(MEMORY " TOPOPROBE_OUTPUT=out marked %s; [ $? = 1 ] && %s",
				"+open 10 @1 -open +moved cpu=2 -moved 100",
				"topoprobe report --json out");

	EXPECT_EQ(bytes_read(0, 110), count_of(got, "open:total", READ));
	EXPECT_TRUE(contains(notes_of(got), "region 'open' was not ended"));
	EXPECT_TRUE(contains(notes_of(got), "region 'open' was ended without a begin"));
	EXPECT_TRUE(contains(notes_of(got), "changed packages inside region 'moved'"));
}

TEST_F(machine, a_forked_child_has_a_file_of_its_own)
{
	json_t *parent = regions_of(MEMORY, "+a 1 fork +b 10 -b exit fork exit 100 -a");

	EXPECT_EQ(bytes_read(0, 111), count_of(parent, "a:total", READ));
	EXPECT_EQ(NULL, find_row(parent, "b:total"));
	EXPECT_EQ(1, files("out.*"));
	EXPECT_EQ(bytes_read(0, 10),
		  count_of(result_of("topoprobe report --json out.*"), "b:total", READ));
}

TEST_F(machine, the_output_name_is_expanded)
{
	EXPECT_TRUE(says(0, "", "SLURM_JOB_ID=77 SLURM_PROCID=5 %s marked +a @1 +a @3 +a",
			 "TOPOPROBE_OUTPUT=%h-%J-%3r-%P-%%-%x"));
	EXPECT_EQ(1, files("guest-77-005-3-%-%x"));
}

TEST_F(machine, any_name_stays_text)
{
	json_t *got = regions_of(MEMORY, "'+=\"a\n\033[2J' '-=\"a\n\033[2J' +\xff -\xff +ü -ü");

	EXPECT_EQ(1, count_of(got, "=\"a\n\033[2J:total", "calls"));
	EXPECT_EQ(1, count_of(got, "\\xff:total", "calls"));
	EXPECT_EQ(1, count_of(got, "ü:total", "calls"));
}

TEST_F(machine, calls_return_their_errors)
{
	char name[TOPOPROBE_MAX_REGION_NAME + 2] = "";

	measure_here("memory");
	errno = EDOM;
	EXPECT_EQ(-ENOENT, topoprobe_region_end("never"));
	ASSERT_EQ(EDOM, errno);
	EXPECT_TRUE(contains(topoprobe_error(), "'never'"));
	EXPECT_EQ(-EINVAL, topoprobe_region_begin(NULL));
	EXPECT_EQ(0, topoprobe_region_begin(memset(name, 'x', sizeof(name) - 2)));
	EXPECT_EQ(-EBUSY, topoprobe_region_reset(name));
	EXPECT_EQ(-EINVAL, topoprobe_region_begin(memset(name, 'x', sizeof(name) - 1)));
	EXPECT_EQ(0, topoprobe_regions_finish());
	EXPECT_EQ(0, topoprobe_region_end("never"));
	EXPECT_EQ(0, topoprobe_regions_start());
}

TEST_F(machine, a_bad_output_is_refused_at_the_start)
{
	measure_here("memory");
	setenv("TOPOPROBE_OUTPUT", "missing/out", true);
	EXPECT_EQ(-ENOENT, topoprobe_regions_start());
	EXPECT_TRUE(contains(topoprobe_error(), "missing"));
	EXPECT_EQ(0, topoprobe_region_begin("a"));
}

TEST_F(machine, a_program_can_read_and_reset_its_regions)
{
	double seconds, counts[3];
	uint64_t calls;

	measure_here("memory");
	for (int steps = 10; steps <= 1000; steps *= 10) {
		if (steps == 100)
			EXPECT_EQ(0, topoprobe_region_reset("a"));
		topoprobe_region_begin("a");
		xeon_do("step %d", steps);
		topoprobe_region_end("a");
	}
	ASSERT_EQ(2, topoprobe_region_read("a", &calls, &seconds, counts, 3));
	EXPECT_EQ(2, calls);
	EXPECT_TRUE(near(bytes_read(0, 1100), counts[0]));
	EXPECT_TRUE(near(bytes_written(0, 1100), counts[1]));
	topoprobe_regions_finish();
}

static void *enter_often(void *name)
{
	for (int i = 0; i < 1000; i++) {
		topoprobe_region_begin(name);
		topoprobe_region_end(name);
	}
	return NULL;
}

TEST_F(machine, memory_does_not_grow_with_calls)
{
	size_t before;

	measure_here("memory");
	enter_often("a");
	before = mallinfo2().uordblks;
	enter_often("a");
	EXPECT_EQ(before, mallinfo2().uordblks);
	topoprobe_regions_finish();
}

TEST_F(machine, racing_threads_lose_no_call_and_count_nothing_twice)
{
	pthread_t threads[8];
	json_t *got;

	setenv("TOPOPROBE_GROUP", "memory", true);
	setenv("TOPOPROBE_OUTPUT", "out", true);
	xeon_do("run");
	for (int i = 0; i < 8; i++)
		pthread_create(&threads[i], NULL, enter_often, "a");
	for (int i = 0; i < 8; i++)
		pthread_join(threads[i], NULL);
	xeon_do("stop");
	ASSERT_EQ(0, topoprobe_regions_finish());

	got = result_of("topoprobe report -t --json out");
	EXPECT_EQ(8000, count_of(got, "a:total", "calls"));
	EXPECT_EQ(1000, count_of(got, "a:thread7", "calls"));
	EXPECT_STREQ("exact", status_of(got, "a:total", READ));
	EXPECT_LT(0, count_of(got, "a:total", READ));
	EXPECT_GE(xeon_status("package0." READ) + xeon_status("package1." READ),
		  count_of(got, "a:total", READ));
}

static void *leave_open(void *name)
{
	topoprobe_region_begin(name);
	return NULL;
}

TEST_F(machine, threads_that_exit_end_their_regions_and_free_their_events)
{
	size_t descriptors;
	pthread_t thread;
	json_t *got;

	measure_here("memory");
	setenv("TOPOPROBE_EVENTS", "page-faults", true);
	ASSERT_EQ(1, topoprobe_regions_start());
	descriptors = files("/proc/self/fd/*");
	for (int i = 0; i < 4200; i++) {
		pthread_create(&thread, NULL, leave_open, "a");
		pthread_join(thread, NULL);
	}
	xeon_do("step 10");
	EXPECT_EQ(descriptors, files("/proc/self/fd/*"));
	ASSERT_EQ(0, topoprobe_regions_finish());

	got = result_of("topoprobe report --json out");
	EXPECT_EQ(4200, count_of(got, "a:total", "calls"));
	EXPECT_EQ(0, count_of(got, "a:total", READ));
	EXPECT_STREQ("exact", status_of(got, "a:total", "page-faults"));
}

TEST_F(machine, names_beyond_the_limit_are_refused)
{
	measure_here("memory");
	for (int i = 0; i < TOPOPROBE_MAX_REGIONS; i++)
		ASSERT_EQ(0, topoprobe_region_prepare(format("%d", i)));
	EXPECT_EQ(-EDQUOT, topoprobe_region_begin("one more"));
	EXPECT_EQ(0, topoprobe_region_begin("7"));
	EXPECT_EQ(0, topoprobe_regions_finish());
	EXPECT_TRUE(says(0, "at most 65536 regions", "topoprobe report out"));
}

TEST_F(machine, the_example_runs_on_every_package)
{
	json_t *got;

	xeon_do("run");
	got = result_of("OMP_PLACES=threads OMP_WAIT_POLICY=passive %s >printed && cat out",
			AS_USER "topoprobe stat -g memory --json -o out loops 10000");
	EXPECT_STREQ("7 1.6448", textfile_read("/proc/self/cwd/printed"));
	EXPECT_EQ(16, count_of(got, "triad:total", "calls"));
	EXPECT_EQ(8, count_of(got, "series:package1", "calls"));
	EXPECT_LT(0, count_of(got, "triad:package1", READ));
}

TEST_HARNESS_MAIN
