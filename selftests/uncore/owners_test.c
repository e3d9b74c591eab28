// SPDX-License-Identifier: GPL-2.0
/* Claims, named events, and how their owners share counters. */
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "fixture.h"

#define HA_EVENT	0x0301

/* Events that no other case or owner asks for. */
static void fill_with_events(struct topoprobe_event *events, unsigned int count, const char *box)
{
	for (unsigned int i = 0; i < count; i++)
		events[i] = event_at(0, box, 0x0110 + i);
}

TEST_F(uncore, start_stop_and_reset_move_only_the_owners_zero)
{
	struct topoprobe_event event;
	struct topoprobe_claim stopped = {
		.size = sizeof(stopped), .count = 1, .events = (uintptr_t)&event,
	};
	uint64_t one, stop_time;
	int fd, other;

	boot();
	event = event_at(1, "ha0", HA_EVENT);
	one = steps_worth(1, "ha0", HA_EVENT);
	other = claim_one(event);
	fd = device_open(O_RDWR);
	ASSERT_EQ(0, try_call(fd, TOPOPROBE_CLAIM, &stopped));
	xeon_step(STEPS);
	EXPECT_EQ(0U, sample(fd, 0).count);

	ASSERT_EQ(0, try_command(fd, TOPOPROBE_START));
	xeon_step(STEPS);
	ASSERT_EQ(0, try_command(fd, TOPOPROBE_START));
	ASSERT_EQ(0, try_command(fd, TOPOPROBE_STOP));
	stop_time = now_ns();
	xeon_step(STEPS);
	ASSERT_EQ(0, try_command(fd, TOPOPROBE_STOP));
	EXPECT_EQ(one, sample(fd, 0).count);
	EXPECT_GE(stop_time, sample(fd, 0).time_ns);

	ASSERT_EQ(0, try_command(fd, TOPOPROBE_START));
	xeon_step(STEPS);
	EXPECT_EQ(2 * one, sample(fd, 0).count);
	xeon_step(STEPS);
	ASSERT_EQ(0, try_command(fd, TOPOPROBE_RESET));
	xeon_step(STEPS);
	EXPECT_EQ(one, sample(fd, 0).count);
	EXPECT_EQ(TOPOPROBE_VALUE_EXACT, (int)sample(fd, 0).validity);

	ASSERT_EQ(0, try_command(fd, TOPOPROBE_RELEASE));
	xeon_step(STEPS);
	EXPECT_EQ(7 * one, sample(other, 0).count);
}

TEST_F(uncore, a_job_shares_the_monitors_counters)
{
	struct topoprobe_event events[] = {
		{ .package = 1, .index = TOPOPROBE_ALL_BOXES, .config = XEON_CAS_READ },
		{ .package = 1, .type = TOPOPROBE_BOX_ENERGY, .index = TOPOPROBE_ENERGY_DRAM },
	};
	struct ledger before;
	uint64_t enabled, one;
	int fd;

	boot();
	one = STEPS * xeon_package_rate(1, XEON_IMC, XEON_CAS_READ, 0);
	enabled = xeon_status("enabled");
	xeon_step(STEPS);
	before = ledger_open(1);
	fd = claim(events, 2);
	EXPECT_EQ(enabled, xeon_status("enabled"));
	EXPECT_STREQ(format("monitor test[%d]", getpid()), package_text(1, "boxes/imc4/owners"));
	xeon_step(STEPS);
	EXPECT_EQ(one, sample(fd, 0).count);
	EXPECT_GE(1, llabs((int64_t)(package_number(1, "energy_dram_uj") -
				     before.published[DRAM_UJ] - sample(fd, 1).count)));
	EXPECT_TRUE(exact_since(&before));

	set_monitor(false);
	xeon_step(STEPS);
	set_monitor(true);
	EXPECT_EQ(2 * one, sample(fd, 0).count);
	EXPECT_EQ(TOPOPROBE_VALUE_EXACT, (int)sample(fd, 0).validity);
	close(fd);
	EXPECT_TRUE(all_count_exactly());
}

TEST_F(uncore, a_sample_may_be_as_old_as_its_caller_allows)
{
	struct topoprobe_value first, second;
	struct topoprobe_sample request = {
		.size = sizeof(request), .count = 1, .max_age_ns = UINT64_MAX,
		.values = (uintptr_t)&second,
	};
	bool reused = false;
	int fd;

	boot();
	fd = claim_one(event_at(0, "ha0", HA_EVENT));
	/* The module's own poll may fall between two samples, but not every time. */
	for (unsigned int i = 0; i < 5 && !reused; i++) {
		first = sample(fd, 0);
		xeon_step(10);
		ASSERT_EQ(0, try_call(fd, TOPOPROBE_SAMPLE, &request));
		reused = first.time_ns == second.time_ns && first.count == second.count;
	}
	EXPECT_TRUE(reused);
	request.max_age_ns = 1000000;
	ASSERT_EQ(0, try_call(fd, TOPOPROBE_SAMPLE, &request));
	EXPECT_LT(first.count, second.count);
}

TEST_F(uncore, a_refused_claim_names_the_holders_and_takes_nothing)
{
	struct topoprobe_event events[5];
	uint64_t enabled;

	boot();
	fill_with_events(events, 5, "imc1");
	ASSERT_EQ(0, try_add_named("kept", "", events[0]));
	claim_one(events[1]);
	enabled = xeon_status("enabled");
	EXPECT_EQ(ENOSPC, try_claim(device_open(O_RDWR), events, 5, ""));

	events[0] = event_at(0, "ha0", HA_EVENT);
	EXPECT_EQ(EBUSY, try_claim(device_open(O_RDWR), events, 3, ""));
	EXPECT_EQ(2U, refusal.event);
	EXPECT_EQ(0U, refusal.package);
	EXPECT_STREQ("imc1", refusal.box);
	EXPECT_STREQ(format("monitor event:kept test[%d]", getpid()), refusal.holders);
	EXPECT_STREQ(refusal.holders, package_text(0, "boxes/imc1/owners"));
	EXPECT_EQ(enabled, xeon_status("enabled"));
	EXPECT_TRUE(counts_exactly(0));
}

TEST_F(uncore, kill_9_frees_the_counters)
{
	struct topoprobe_event events[4];
	int ready[2];
	pid_t job;
	char byte;

	boot();
	fill_with_events(events, 4, "ha0");
	ASSERT_EQ(0, pipe(ready));
	job = fork();
	if (!job) {
		/* A process can call itself anything, and must not forge a line with that. */
		prctl(PR_SET_NAME, "job\nmonitor x");
		if (!try_claim(device_open(O_RDWR), events, 4, "") && write(ready[1], "", 1) == 1)
			pause();
		_exit(1);
	}
	close(ready[1]);
	ASSERT_EQ(1, read(ready[0], &byte, 1));
	EXPECT_EQ(EBUSY, try_claim_one(event_at(0, "ha0", HA_EVENT)));
	EXPECT_NE(NULL, strstr(refusal.holders, format("[%d]", job)));
	EXPECT_STREQ(format("job_monitor_x[%d]", job), package_text(0, "boxes/ha0/owners"));

	kill(job, SIGKILL);
	ASSERT_EQ(job, waitpid(job, NULL, 0));
	EXPECT_STREQ("", package_text(0, "boxes/ha0/owners"));
	EXPECT_EQ(0, try_claim_one(event_at(0, "ha0", HA_EVENT)));
}

TEST_F(uncore, an_open_file_shows_its_events_and_keeps_the_module_loaded)
{
	int fd, copy;

	boot();
	fd = claim_one(event_at(0, "ha0", HA_EVENT));
	EXPECT_NE(NULL, strstr(textfile_read("/proc/self/fdinfo/%d", fd), "ha"));
	EXPECT_EQ(-1, syscall(SYS_delete_module, "topoprobe", O_NONBLOCK));
	copy = dup(fd);
	close(fd);
	xeon_step(STEPS);
	EXPECT_EQ(steps_worth(0, "ha0", HA_EVENT), sample(copy, 0).count);
}

TEST_F(uncore, a_long_list_of_owners_is_cut_and_says_so)
{
	struct topoprobe_event event;
	const char *owners;

	boot();
	event = event_at(0, "ha0", HA_EVENT);
	for (unsigned int i = 0; i < 150; i++)
		ASSERT_EQ(0, try_claim(device_open(O_RDWR), &event, 1,
				       format("a_label_as_long_as_it_can_be%03u", i)));
	owners = package_text(0, "boxes/ha0/owners");
	EXPECT_STREQ("...", owners + strlen(owners) - 3);
}

TEST_F(uncore, a_named_event_outlives_its_caller)
{
	struct topoprobe_event event = {
		.package = TOPOPROBE_ALL_PACKAGES, .type = TOPOPROBE_BOX_HA,
		.index = TOPOPROBE_ALL_BOXES, .config = HA_EVENT,
	};
	uint64_t enabled;

	boot();
	enabled = xeon_status("enabled");
	xeon_step(STEPS);
	ASSERT_EQ(0, try_add_named("requests", "UNC_H_REQUESTS:READS", event));
	ASSERT_EQ(0, try_add_named("one.box", "", event_at(1, "ha1", HA_EVENT)));
	xeon_step(STEPS);
	for (unsigned int package = 0; package < packages(); package++) {
		EXPECT_EQ(STEPS * xeon_package_rate(package, XEON_HA, HA_EVENT, 0),
			  package_number(package, "events/requests/count"));
		EXPECT_EQ(0U, package_number(package, "events/requests/uncounted_ns"));
		EXPECT_STREQ("UNC_H_REQUESTS:READS",
			     package_text(package, "events/requests/event"));
	}
	EXPECT_EQ(steps_worth(1, "ha1", HA_EVENT), package_number(1, "events/one.box/count"));
	EXPECT_NE(NULL, strstr(package_text(1, "events/one.box/event"), "uncore_ha_1/"));
	EXPECT_EQ(ENOENT, package_errno(0, "events/one.box/count"));

	ASSERT_EQ(0, try_remove_named("requests"));
	EXPECT_EQ(ENOENT, package_errno(1, "events/requests/count"));
	EXPECT_EQ(ENOENT, textfile_try(NULL, "metrics/package1-event-requests.prom"));
	EXPECT_EQ(enabled + 1, xeon_status("enabled"));
	set_monitor(false);
	xeon_step(STEPS);
	EXPECT_EQ(2 * steps_worth(1, "ha1", HA_EVENT), package_number(1, "events/one.box/count"));
}

TEST_F(uncore, root_takes_back_open_claims_and_what_a_killed_tool_left)
{
	struct topoprobe_take_back taken;
	struct topoprobe_value value;
	struct topoprobe_event event;
	uint64_t enabled;
	int fd;

	boot();
	event = event_at(0, "ha0", HA_EVENT);
	ASSERT_EQ(0, try_add_named("kept", "", event_at(1, "ha0", HA_EVENT)));
	enabled = xeon_status("enabled");
	fd = claim_one(event);
	xeon_do("write 0 cbox0 ctl2 0x400101\nwrite 0 r2pcie ctl0 0x400107");
	xeon_do("write 0 ha1 box " BOX_FREEZE "\nwrite 0 global box " GLOBAL_FREEZE);

	taken = take_back();
	EXPECT_EQ(1U, taken.revoked);
	EXPECT_EQ(2U, taken.cleared);
	EXPECT_EQ(0U, xeon_status("frozen"));
	EXPECT_TRUE(all_count_exactly());
	EXPECT_EQ(enabled, xeon_status("enabled"));
	EXPECT_EQ(steps_worth(1, "ha0", HA_EVENT), package_number(1, "events/kept/count"));

	EXPECT_EQ(ECANCELED, try_sample(fd, 0, 1, &value));
	EXPECT_EQ(ECANCELED, try_command(fd, TOPOPROBE_START));
	ASSERT_EQ(0, try_claim(fd, &event, 1, ""));
	xeon_step(STEPS);
	EXPECT_EQ(steps_worth(0, "ha0", HA_EVENT), sample(fd, 0).count);
}

TEST_HARNESS_MAIN
