// SPDX-License-Identifier: GPL-2.0
/* topoprobe counter, and the library's claims. */
#include <libtopoprobe.h>

#include "machine.h"

#define COUNTER		"topoprobe counter "
#define LOOKUPS		"uncore_cbox/event=0x34,umask=0x11,filter_state=0x7f/"

static bool exists(const char *name)
{
	return !access(format(TOPOPROBE_TREE "/packages/package0/events/%s", name), F_OK);
}

static uint64_t named_count(unsigned int package, const char *name)
{
	return textfile_number("packages/package%u/events/%s/count", package, name);
}

static json_t *listed(size_t index, const char *key)
{
	json_t *counters = json_object_get(result_of(AS_USER COUNTER "list --json"), "counters");

	return json_object_get(json_array_get(counters, index), key);
}

TEST_F(machine, a_named_counter_outlives_the_command_until_it_is_removed)
{
	uint64_t lookups = 100 * xeon_package_rate(1, XEON_CBOX, 0x1134, 0x7f << 17);

	ASSERT_TRUE(says(0, "", COUNTER "add writes UNC_M_CAS_COUNT:WR"));
	ASSERT_TRUE(says(0, "", COUNTER "add lookups " LOOKUPS));
	xeon_step(100);
	EXPECT_EQ(bytes_written(0, 100) / 64, named_count(0, "writes"));
	EXPECT_EQ(lookups, named_count(1, "lookups"));
	EXPECT_EQ(lookups, (uint64_t)json_integer_value(listed(1, "count")));
	EXPECT_TRUE(says(0, "writes   UNC_M_CAS_COUNT:WR", COUNTER "list"));

	EXPECT_TRUE(says(1, "no counter named 'other'", COUNTER "remove writes other lookups"));
	EXPECT_FALSE(exists("writes") || exists("lookups"));
	EXPECT_TRUE(says(0, "there are no named counters", COUNTER));
}

TEST_F(machine, bad_requests_name_the_cause_and_change_nothing)
{
	uint64_t checksum;

	ASSERT_TRUE(says(0, "", COUNTER "add a uncore_imc/event=1/"));
	ASSERT_TRUE(says(0, "", COUNTER "add b uncore_imc/event=2/"));
	checksum = xeon_status("checksum");
	EXPECT_TRUE(says(1, "named 'a' already", COUNTER "add a uncore_ha/event=1/"));
	EXPECT_TRUE(says(1, "held by", COUNTER "add c uncore_imc/event=3/"));
	EXPECT_TRUE(says(1, "bad name '../c'", COUNTER "add ../c uncore_ha/event=1/"));
	EXPECT_TRUE(says(1, "did you mean 'RD'?", COUNTER "add c UNC_M_CAS_COUNT:RX"));
	EXPECT_TRUE(says(1, "set filter_state", COUNTER "add c uncore_cbox/event=0x34,umask=3/"));
	EXPECT_TRUE(says(1, "not by the uncore", COUNTER "add c page-faults"));
	EXPECT_TRUE(says(2, "takes NAME EVENT", COUNTER "add c"));
	EXPECT_TRUE(says(2, "did you mean 'remove'?", COUNTER "remvoe a"));
	EXPECT_TRUE(says(1, "only root may", AS_USER COUNTER "remove a"));
	EXPECT_TRUE(says(1, "only root may", "chmod 660 /dev/topoprobe; " AS_USER COUNTER "reset"));
	EXPECT_FALSE(exists("c"));
	EXPECT_EQ(checksum, xeon_status("checksum"));
}

TEST_F(machine, load_reads_the_sites_file_and_may_run_twice)
{
	ASSERT_TRUE(says(0, "", "mkdir -p /etc/topoprobe; printf '%s' >%s; " COUNTER "load",
			 "\xef\xbb\xbf# Ours\r\n\r\nreads\tunc_m_cas_count:rd  # why\r\nl " LOOKUPS,
			 "/etc/topoprobe/counters.conf"));
	xeon_step(100);
	EXPECT_TRUE(says(0, "", COUNTER "load"));
	EXPECT_EQ(bytes_read(1, 100) / 64, named_count(1, "reads"));
	EXPECT_TRUE(exists("l"));

	EXPECT_TRUE(says(1, "f:1: 'reads' counts another event",
			 "printf '%s' >f; " COUNTER "load f",
			 "reads UNC_M_CAS_COUNT:WR\nmore uncore_ha/event=1/\n"));
	EXPECT_TRUE(exists("more"));
}

TEST_F(machine, a_file_with_a_bad_line_changes_nothing)
{
	static const char *const cases[][2] = {
		{ "lonely", "f:2: a line is written 'NAME EVENT'" },
		{ "b uncore_imc/evnt=1/", "f:2: uncore_imc/evnt=1/: unknown term 'evnt'; did you" },
		{ "a uncore_ha/event=2/", "f:2: 'a' is in line 1 too" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		EXPECT_TRUE(says(1, cases[i][1], "printf 'a %s\n%s\n' >f; " COUNTER "load f",
				 "uncore_ha/event=1/", cases[i][0]));
	EXPECT_TRUE(says(1, "missing: No such file", COUNTER "load missing"));
	EXPECT_FALSE(exists("a"));
}

TEST_F(machine, reset_clears_what_another_tool_left)
{
	struct xeon_box box;

	ASSERT_TRUE(says(0, "", COUNTER "add a uncore_ha/event=1/"));
	box = xeon_box(0, "ha0");
	xeon_do("write 0 ha0 ctl%d 0x400002", xeon_counter_of(&box, 1));
	ASSERT_TRUE(comes_true(COUNTER "list | grep lost"));
	EXPECT_TRUE(json_is_null(listed(0, "count")));

	xeon_do("write 1 ha0 box 0x10100");
	EXPECT_TRUE(says(0, "cleared: 1.", COUNTER "reset"));
	EXPECT_EQ(0, xeon_status("frozen"));
	ASSERT_TRUE(comes_true("cat " TOPOPROBE_TREE "/packages/package0/events/a/count"));
	EXPECT_STREQ("gap", json_string_value(listed(0, "status")));
}

TEST_F(machine, the_library_claims_and_samples_by_name)
{
	static const char *const names[] = { "UNC_M_CAS_COUNT:RD", "uncore_ha/event=1,umask=3/" };
	struct topoprobe_device *device;
	struct topoprobe_value values[4];

	ASSERT_EQ(0, topoprobe_open(&device, O_RDWR));
	ASSERT_EQ(4, topoprobe_claim_names(device, "mine", names, 2, 0));
	EXPECT_EQ(1, topoprobe_claimed(device, 3)->package);
	EXPECT_TRUE(contains(textfile_read("packages/package1/boxes/ha0/owners"), "mine"));
	xeon_do("step 5");
	EXPECT_EQ(0, topoprobe_start(device));
	xeon_do("step 7");
	EXPECT_EQ(0, topoprobe_reset(device));
	xeon_do("step 100");
	EXPECT_EQ(0, topoprobe_stop(device));
	xeon_do("step 9");

	ASSERT_EQ(0, topoprobe_read(device, TOPOPROBE_SAMPLE_CHECK, 0, 4, values));
	EXPECT_EQ(bytes_read(0, 100) / 64, values[0].count);
	EXPECT_EQ(100 * xeon_package_rate(1, XEON_HA, 0x301, 0), values[3].count);
	EXPECT_EQ(TOPOPROBE_VALUE_EXACT, values[3].validity);
	EXPECT_EQ(0, topoprobe_release(device));
	EXPECT_EQ(-ENODATA, topoprobe_read(device, 0, 0, 4, values));
	EXPECT_STREQ("no counters are claimed", topoprobe_error());
	topoprobe_close(device);
}

TEST_F(machine, the_library_reads_totals_without_a_claim)
{
	static const char *const names[] = { "UNC_M_CAS_COUNT:RD" };
	const struct topoprobe_package *packages;
	struct topoprobe_device *device;

	ASSERT_EQ(0, topoprobe_open(&device, O_RDONLY));
	xeon_do("step 100");
	ASSERT_EQ(2, topoprobe_read_totals(device, TOPOPROBE_TOTALS_MEMORY, 0, &packages));
	EXPECT_EQ(bytes_read(1, 100), packages[1].memory_read.count);
	EXPECT_EQ(-EBADF, topoprobe_claim_names(device, NULL, names, 1, 0));
	topoprobe_close(device);

	module_unload("topoprobe");
	EXPECT_EQ(-ENOENT, topoprobe_open(&device, O_RDONLY));
}

TEST_HARNESS_MAIN
