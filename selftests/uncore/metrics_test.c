// SPDX-License-Identifier: GPL-2.0
/* The metrics files say what the other files say, in a form that Prometheus accepts. */
#include <glob.h>

#include "fixture.h"

#define PROMTOOL	"$TEST_CACHE/prometheus/root/usr/bin/promtool"
#define LONGEST_NAME	"A-name.as_long_as_a_name_may_be"

/* The text after the series, or "absent". */
static const char *value_of(const char *file, const char *series)
{
	const char *line = strstr(textfile_read("metrics/%s.prom", file),
				  format("\ntopoprobe_%s ", series));

	if (!line)
		return "absent";
	line = strchr(line, ' ') + 1;
	return format("%.*s", (int)strcspn(line, "\n"), line);
}

static uint64_t scaled(const char *file, const char *series, double factor)
{
	const char *text = value_of(file, series);

	return strcmp(text, "absent") ? (uint64_t)(strtold(text, NULL) * factor + 0.5) : UINT64_MAX;
}

static void boot_with_named_event(void)
{
	struct topoprobe_event event = {
		.package = TOPOPROBE_ALL_PACKAGES, .type = TOPOPROBE_BOX_CBOX,
		.index = TOPOPROBE_ALL_BOXES, .config = 0x0113,
	};

	power_on("largest");
	load();
	if (try_add_named(LONGEST_NAME, "a \"quoted\" \\ text", event) ||
	    try_add_named("second", "", event))
		ksft_exit_fail_msg("adding the named events\n");
	xeon_step(STEPS);
}

TEST(metrics_equal_the_files)
{
	static const struct {
		const char *series, *file;
		double factor;
	} pairs[] = {
		{ "memory_read_bytes_total{package=\"1\"}", "memory_read_bytes", 1 },
		{ "memory_write_bytes_total{package=\"1\"}", "memory_write_bytes", 1 },
		{ "memory_peak_bytes_per_second{package=\"1\"}",
		  "memory_peak_bytes_per_second", 1 },
		{ "memory_channels{package=\"1\"}", "memory_channels", 1 },
		{ "qpi_sent_bytes_total{package=\"1\"}", "qpi_sent_bytes", 1 },
		{ "qpi_peak_bytes_per_second{package=\"1\"}", "qpi_peak_bytes_per_second", 1 },
		{ "energy_joules_total{package=\"1\",domain=\"package\"}",
		  "energy_package_uj", 1e6 },
		{ "energy_joules_total{package=\"1\",domain=\"dram\"}", "energy_dram_uj", 1e6 },
		{ "temperature_celsius{package=\"1\"}", "temperature_mc", 1e3 },
		{ "uncounted_seconds_total{package=\"1\"}", "uncounted_ns", 1e9 },
	};
	const char *series = "event_total{package=\"1\",name=\"" LONGEST_NAME "\"}";

	boot_with_named_event();
	set_monitor(false);
	EXPECT_STREQ("1", value_of("package1", "state{package=\"1\",state=\"off\"}"));
	EXPECT_STREQ("absent", value_of("package1", pairs[0].series));
	set_monitor(true);
	EXPECT_TRUE(counts_exactly(1));
	for (unsigned int i = 0; i < ARRAY_SIZE(pairs); i++) {
		EXPECT_EQ(package_number(1, pairs[i].file),
			  scaled("package1", pairs[i].series, pairs[i].factor))
			TH_LOG("%s", pairs[i].series);
	}
	EXPECT_STREQ("1", value_of("package1", "state{package=\"1\",state=\"ok\"}"));
	EXPECT_STREQ("0", value_of("package1", "state{package=\"1\",state=\"off\"}"));
	EXPECT_EQ(2 * 64 * steps_worth(1, "imc7", XEON_CAS_WRITE),
		  scaled("package1-channels",
			 "channel_write_bytes_total{package=\"1\",channel=\"7\"}", 1));
	EXPECT_EQ(2 * STEPS * xeon_package_rate(1, XEON_CBOX, 0x0113, 0),
		  scaled("package1-event-" LONGEST_NAME, series, 1));
}

/* With every value at 20 digits and a fraction. */
TEST(each_file_would_fit_a_page_with_the_longest_values)
{
	glob_t files;

	boot_with_named_event();
	ASSERT_EQ(0, glob(TOPOPROBE_TREE "/metrics/package*.prom", 0, NULL, &files));
	EXPECT_EQ(4 * packages(), files.gl_pathc);
	for (size_t i = 0; i < files.gl_pathc; i++) {
		const char *text = textfile_read("%s", files.gl_pathv[i]), *value;
		size_t longest = strlen(text) + 1;

		for (value = strstr(text, "} "); value; value = strstr(value + 1, "} "))
			longest += 21 - strcspn(value + 2, "\n");
		EXPECT_GT(4096U, longest) TH_LOG("%s", files.gl_pathv[i]);
	}
}

/* The last of eight packages stands for all, since promtool is slow to start in a guest. */
TEST(promtool_accepts_the_files)
{
	static const char *const names[] = {
		"topology", "package7", "package7-channels", "package7-event-" LONGEST_NAME,
	};
	const char *output;

	boot_with_named_event();
	for (unsigned int i = 0; i < ARRAY_SIZE(names); i++) {
		EXPECT_EQ(0, shell(&output, "%s check metrics <%s/metrics/%s.prom", PROMTOOL,
				   TOPOPROBE_TREE, names[i]))
			TH_LOG("file %u: %s", i, output);
	}
}

TEST_HARNESS_MAIN
