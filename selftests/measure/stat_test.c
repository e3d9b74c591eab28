// SPDX-License-Identifier: GPL-2.0
/* topoprobe stat and list against the model, on two sockets. */
#include "machine.h"

#define STAT		"topoprobe stat --json "
#define READ		"memory_read_bytes"
#define PARANOID	"/proc/sys/kernel/perf_event_paranoid"

TEST_F(machine, the_default_is_memory_qpi_and_energy_without_root)
{
	json_t *got;

	xeon_do("step 77\nwatts 0 package 100\nwatts 0 dram 10");
	got = result_of(AS_USER STAT "marked 10000");
	EXPECT_EQ(bytes_read(0, 10000), count_of(got, "package0", READ));
	EXPECT_EQ(bytes_written(1, 10000), count_of(got, "package1", "memory_write_bytes"));
	EXPECT_EQ(bytes_read(0, 10000) + bytes_read(1, 10000), count_of(got, "total", READ));
	EXPECT_EQ(8 * 10000 * xeon_package_rate(1, XEON_QPI, XEON_QPI_DATA_SENT, 0),
		  count_of(got, "package1", "qpi_sent_bytes"));
	EXPECT_TRUE(near_joules(1, value_of(got, "package0", "energy_package")));
	EXPECT_TRUE(near_joules(0.1, value_of(got, "package0", "energy_dram")));
	EXPECT_STREQ("", notes_of(got));
}

TEST_F(machine, rates_and_shares_follow_from_counts_time_and_peak)
{
	double bytes = bytes_read(1, 10000) + bytes_written(1, 10000), seconds, peak;
	json_t *got;

	/* The module first has to time the DRAM's clock. */
	ASSERT_TRUE(comes_true("cat " TOPOPROBE_TREE "/packages/*/memory_peak_bytes_per_second"));
	got = result_of(STAT "-g memory marked 10000");
	seconds = value_of(got, "package1", "time_s");
	peak = textfile_number("packages/package1/memory_peak_bytes_per_second");

	EXPECT_TRUE(seconds >= 0.01 && seconds < 600);
	EXPECT_TRUE(near(bytes / seconds, value_of(got, "package1", "memory_bandwidth")));
	EXPECT_TRUE(near(100 * bytes / seconds / peak,
			 value_of(got, "package1", "memory_of_peak")));
	EXPECT_TRUE(near(100 * value_of(got, "total", "memory_bandwidth") / (2 * peak),
			 value_of(got, "total", "memory_of_peak")));
}

TEST_F(machine, each_box_has_its_own_count)
{
	json_t *got = result_of(STAT "-b -g memory,qpi -e %s -e %s marked 100",
				"uncore_ha/event=1,umask=3/", "uncore_imc_4/event=1/");
	struct xeon_box imc = xeon_box(1, "imc4"), qpi = xeon_box(1, "qpi1");
	struct xeon_box ha = xeon_box(0, "ha0");

	EXPECT_EQ(6400 * xeon_box_rate(&imc, XEON_CAS_READ, 0),
		  count_of(got, "package1/imc4", READ));
	EXPECT_EQ(800 * xeon_box_rate(&qpi, XEON_QPI_DATA_SENT, 0),
		  count_of(got, "package1/qpi1", "qpi_sent_bytes"));
	EXPECT_EQ(100 * xeon_box_rate(&ha, 0x301, 0),
		  count_of(got, "package0/ha0", "uncore_ha/event=1,umask=3/"));
	EXPECT_EQ(100 * xeon_box_rate(&imc, 1, 0),
		  count_of(got, "package1", "uncore_imc_4/event=1/"));
	EXPECT_EQ(bytes_read(1, 100), count_of(got, "package1", READ));
}

TEST_F(machine, intervals_add_up_to_the_summary)
{
	uint64_t sum = 0, intervals = 0;
	const char *output;
	json_t *line;

	xeon_do("run");
	ASSERT_EQ(0, shell(&output, STAT "-g memory -I 20 -o out sh -c '%s' && cat out",
			   "until [ $(wc -l <out) -ge 3 ]; do sleep 0.1; done"));
	while ((line = json_loads(output, JSON_DISABLE_EOF_CHECK, NULL)) &&
	       !json_object_get(line, "notes")) {
		sum += count_of(line, "total", READ);
		intervals++;
		output = strchr(output, '\n') + 1;
	}
	ASSERT_NE(NULL, line);
	EXPECT_LE(3, intervals);
	EXPECT_LT(0, sum);
	EXPECT_EQ(sum, count_of(line, "total", READ));
}

TEST_F(machine, without_a_command_it_counts_until_a_signal)
{
	json_t *got = result_of(STAT "-I 50 -o out & %s; marked 300; kill $!; wait $! && %s",
				"until [ -s out ]; do sleep 0.1; done", "tail -n 1 out");

	EXPECT_EQ(bytes_read(1, 300), count_of(got, "package1", READ));
}

TEST_F(machine, it_shows_the_commands_regions_and_cleans_up)
{
	json_t *got = result_of("mkdir tmp; TMPDIR=tmp " STAT "-t -g memory -e page-faults %s",
				"sh -c 'cd /; marked 1 +a 10 touch=500 -a 100' && rmdir tmp");

	EXPECT_EQ(bytes_read(0, 111), count_of(got, "package0", READ));
	EXPECT_EQ(bytes_read(0, 10), count_of(got, "a:package0", READ));
	EXPECT_LE(500, count_of(got, "a:thread0", "page-faults"));
	EXPECT_LT(count_of(got, "a:total", "page-faults"), count_of(got, "total", "page-faults"));
}

TEST_F(machine, text_and_csv_show_the_same_figures)
{
	/* 4 channels x 100 x 64 bytes x 1000 steps */
	xeon_do("rate 0 imc 0x304 100");
	EXPECT_TRUE(says(0, "package 0  25.6 MB", "topoprobe stat -g memory marked 1000"));
	EXPECT_TRUE(says(0, "summary,package,0,25600000,B,exact",
			 "topoprobe stat --csv -o - -g memory marked 1000 | grep %s | cut -d, -f%s",
			 READ, "1,4,7,13,14,16"));
}

TEST_F(machine, a_lost_counter_is_marked)
{
	json_t *got = result_of(STAT "marked 100 %s 100", overwriting(1));

	EXPECT_STREQ("lost", status_of(got, "package1", READ));
	EXPECT_STREQ("lost", status_of(got, "total", "memory_bandwidth"));
	EXPECT_STREQ("exact", status_of(got, "package0", READ));
	EXPECT_TRUE(says(0, "! lost: ", "topoprobe stat marked 100"));
}

TEST_F(machine, a_revoked_claim_is_marked)
{
	json_t *got = result_of(STAT "-g llc sh -c 'marked 100; topoprobe counter reset >reset'");

	EXPECT_STREQ("lost", status_of(got, "total", "llc_reads"));
	EXPECT_TRUE(contains(textfile_read("/proc/self/cwd/reset"), "Claims revoked: 1."));
}

TEST_F(machine, a_part_is_never_shown_as_the_total)
{
	json_t *got;

	start_machine("builtin\nhide_bus 1", "");
	got = result_of(STAT "-g memory -e UNC_M_PRE_COUNT:PAGE_MISS marked 100");
	EXPECT_EQ(bytes_read(0, 100), count_of(got, "package0", READ));
	EXPECT_TRUE(isnan(value_of(got, "package1", READ)));
	EXPECT_TRUE(isnan(value_of(got, "total", READ)));
	EXPECT_TRUE(isnan(value_of(got, "total", "UNC_M_PRE_COUNT:PAGE_MISS")));
	EXPECT_TRUE(contains(notes_of(got), "package 1 cannot count memory_read_bytes"));
}

TEST_F(machine, a_refusal_by_perf_is_explained_and_the_uncore_still_counts)
{
	json_t *got;

	ASSERT_EQ(0, textfile_write("3", PARANOID));
	got = result_of(AS_USER STAT "-g memory -e page-faults marked +a 100 -a");
	EXPECT_TRUE(contains(notes_of(got), "perf_event_paranoid is 3, and it takes 2 or less"));
	EXPECT_STREQ("unavailable", status_of(got, "a:total", "page-faults"));
	EXPECT_EQ(bytes_read(0, 100), count_of(got, "package0", READ));
	EXPECT_EQ(bytes_read(0, 100), count_of(got, "a:package0", READ));

	ASSERT_EQ(0, textfile_write("2", PARANOID));
	got = result_of(AS_USER STAT "-e page-faults,context-switches marked touch=100");
	EXPECT_LE(100, count_of(got, "total", "page-faults"));
	EXPECT_TRUE(contains(notes_of(got), "context-switches: kernel.perf_event_paranoid is 2"));
}

TEST_F(machine, refusals_name_the_cause_and_run_nothing)
{
	EXPECT_TRUE(says(1, "ask to join the group", AS_STRANGER "topoprobe stat touch ran"));
	EXPECT_TRUE(says(1, "takes write access", AS_USER "topoprobe stat -g llc touch ran"));
	EXPECT_TRUE(says(2, "did you mean 'UNC_M_CAS_COUNT'?",
			 "topoprobe stat -e UNC_M_CAS_CUONT:RD touch ran"));
	EXPECT_TRUE(says(1, "held by monitor", "topoprobe stat -e %s touch ran",
			 "uncore_imc/event=1/,uncore_imc/event=2/,uncore_imc/event=3/"));
	module_unload("topoprobe");
	EXPECT_TRUE(says(1, "module is not loaded", "topoprobe stat touch ran"));
	EXPECT_NE(0, access("ran", F_OK));
}

TEST_F(machine, a_user_gets_the_channels_and_is_told_why_not_the_links)
{
	json_t *got = result_of(AS_USER STAT "-b marked 100");

	EXPECT_LT(0, count_of(got, "package0/imc5", READ));
	EXPECT_LT(0, count_of(got, "package0", "qpi_sent_bytes"));
	EXPECT_TRUE(contains(notes_of(got), "cannot count qpi_sent_bytes per box: no permission"));
}

TEST_F(machine, a_site_can_lend_the_device)
{
	ASSERT_EQ(0, chmod("/dev/topoprobe", 0660));
	EXPECT_EQ(100 * xeon_package_rate(0, XEON_IMC, 1, 0),
		  count_of(result_of(AS_USER STAT "-e uncore_imc/event=1/ marked 100"), "package0",
			   "uncore_imc/event=1/"));
}

TEST_F(machine, a_site_can_add_a_group)
{
	json_t *got = result_of("mkdir site; printf '%s' >site/rows.group; %s " STAT "%s",
				"version 1\nevent opened = uncore_imc/event=1/\n"
				"metric twice = 2 * opened / calls\n",
				"TOPOPROBE_GROUP_PATH=$PWD/site", "-g rows marked +a 9 -a +a 1 -a");

	EXPECT_TRUE(near(10 * xeon_package_rate(0, XEON_IMC, 1, 0),
			 value_of(got, "a:package0", "twice")));
	EXPECT_TRUE(says(0, "rows", "TOPOPROBE_GROUP_PATH=site topoprobe list groups"));
}

TEST_F(machine, list_shows_boxes_groups_events_and_owners)
{
	struct xeon_box *boxes = calloc(XEON_MAX_BOXES, sizeof(*boxes));
	json_t *got = result_of(AS_USER "topoprobe list --json");

	EXPECT_EQ(xeon_boxes(boxes), json_array_size(json_object_get(got, "boxes")));
	EXPECT_EQ(8, json_array_size(json_object_get(got, "groups")));
	EXPECT_TRUE(says(0, "monitor  1        imc0 imc1 imc4 imc5 qpi0 qpi1", "topoprobe list"));
	EXPECT_TRUE(says(0, " ha0", "topoprobe stat -o out -e uncore_ha/event=1/ %s",
			 "topoprobe list owners | grep ^topoprobe"));
	EXPECT_TRUE(says(0, "Counts all DRAM reads", "topoprobe list cas_count"));
	EXPECT_TRUE(says(2, "did you mean 'boxes'?", "topoprobe list boxs"));
}

TEST_HARNESS_MAIN
