// SPDX-License-Identifier: GPL-2.0
/* Groups and event names on the guest's generation, beside intel_uncore. */
#include <glob.h>

#include "event.h"
#include "machine.h"

#define PMUS		"/sys/bus/event_source/devices"
#define DEMAND_READ	0x182ULL

static bool machine_is(const char *names)
{
	return strstr(names, getenv("TEST_MACHINE"));
}

TEST_F(machine, every_group_gives_the_models_figures_or_says_why_not)
{
	uint64_t filter = DEMAND_READ << (machine_is("snb") ? 23 : 52);
	json_t *got;

	xeon_do("watts 1 package 100\nwatts 1 dram 20\nwatts 1 cores 50");
	got = result_of("topoprobe stat --json -g %s marked 10000",
			"memory,qpi,llc,energy,clock,ipc,flops,roofline");
	EXPECT_TRUE(near(bytes_read(1, 10000), value_of(got, "package1", "memory_read")));
	EXPECT_TRUE(near(bytes_written(1, 10000), value_of(got, "package1", "memory_written")));
	EXPECT_TRUE(near(80000 * xeon_package_rate(1, XEON_QPI, XEON_QPI_DATA_SENT, 0),
			 value_of(got, "package1", "qpi_sent")));
	EXPECT_TRUE(near(10000 * xeon_package_rate(1, XEON_CBOX, 0x0135, filter),
			 value_of(got, "package1", "llc_reads")));
	EXPECT_TRUE(near(10000 * xeon_package_rate(1, XEON_CBOX, 0x0335, filter),
			 value_of(got, "package1", "llc_misses")));
	EXPECT_TRUE(near_joules(1, value_of(got, "package1", "energy_package")));
	EXPECT_TRUE(near_joules(0.2, value_of(got, "package1", "energy_dram")));
	if (machine_is("snb ivb"))
		EXPECT_TRUE(near_joules(0.5, value_of(got, "package1", "energy_cores")));

	/* A mean over the packages, not their sum. */
	EXPECT_TRUE(near((value_of(got, "package0", "uncore_ticks") +
			  value_of(got, "package1", "uncore_ticks")) /
			 (value_of(got, "package0", "time_s") +
			  value_of(got, "package1", "time_s")),
			 value_of(got, "total", "clock_uncore")));
	EXPECT_LT(0, count_of(got, "package1", "uncore_ticks"));

	EXPECT_TRUE(isnan(value_of(got, "total", "ipc")));
	EXPECT_TRUE(contains(notes_of(got), "perf has no core counter for instructions"));
	EXPECT_EQ(machine_is("hsw"), !!strstr(notes_of(got), "flops: Haswell has no event"));
	EXPECT_EQ(machine_is("snb") || machine_is("ivb"),
		  !!strstr(notes_of(got), "flops: Sandy and Ivy Bridge count"));
	EXPECT_EQ(!machine_is("bdw"), !strstr(json_dumps(got, 0), "\"roofline_intensity"));
	EXPECT_EQ(0, xeon_status("violations"));
}

struct trial {
	struct topoprobe_device *device;
	unsigned int counted, wrong;
};

static bool is_excused(const struct trial *trial, const char *name, int error)
{
	struct topoprobe_event event;

	/* This die lacks the box, or libpfm4 wants more than this one mask. */
	if (error == -ENODEV || (error == -EINVAL && strstr(topoprobe_error(), name)))
		return true;

	/* The PCU's extra event bit faults on some parts, so the kernel refuses it too. */
	if (!topoprobe_find_event(trial->device, name, &event) && event.type == TOPOPROBE_BOX_PCU &&
	    event.config & 1 << 21)
		return true;

	/* The module leaves out the match registers and the band filter. */
	return strstr(name, "_CTO_COUNT") || strstr(name, "_MATCH") || strstr(name, "_FREQ_BAND");
}

static void try_event(void *context, const struct tp_event_info *event)
{
	const char *name = event->mask ? format("%s:%s", event->name, event->mask) : event->name;
	struct trial *trial = context;
	int result;

	if (strncmp(name, "UNC_", 4))
		return;
	result = topoprobe_claim_names(trial->device, NULL, &name, 1, TOPOPROBE_CLAIM_START);
	if (result > 0) {
		trial->counted++;
		topoprobe_release(trial->device);
	} else if (!is_excused(trial, name, result)) {
		trial->wrong++;
		printf("# %s\n", topoprobe_error());
	}
}

TEST_F(machine, the_module_takes_the_events_that_list_shows)
{
	struct trial trial = {};

	ASSERT_EQ(0, topoprobe_open(&trial.device, O_RDWR));
	ASSERT_EQ(0, tp_each_pfm_event(topoprobe_device_info(trial.device)->uncore, true,
				       try_event, &trial));
	EXPECT_LT(400, trial.counted);
	EXPECT_EQ(0, trial.wrong);
	EXPECT_EQ(0, xeon_status("violations"));
}

/* The bits of a format such as "config:0-7,21". */
static uint64_t format_bits(const char *text)
{
	char *rest = strchr(text, ':');
	uint64_t bits = 0;

	while (*rest) {
		unsigned int low = strtoul(rest + 1, &rest, 10);
		unsigned int high = *rest == '-' ? strtoul(rest + 1, &rest, 10) : low;

		bits |= (~0ULL >> (63 - high)) & (~0ULL << low);
	}
	return bits;
}

TEST_F(machine, perfs_spelling_sets_the_bits_that_the_kernel_publishes)
{
	struct topoprobe_device *device;
	struct topoprobe_event event;
	unsigned int compared = 0;
	glob_t found;

	module_load("intel_uncore", "");
	ASSERT_EQ(0, topoprobe_open(&device, O_RDONLY));
	ASSERT_EQ(0, glob(PMUS "/uncore_*/format/*", 0, NULL, &found));
	for (size_t i = 0; i < found.gl_pathc; i++) {
		const char *path = found.gl_pathv[i], *pmu = path + strlen(PMUS "/");
		const char *text = textfile_read("%s", path), *term = basename(path), *name;
		uint64_t bits = format_bits(text);

		/* The module has no filters but the CBo's, and the kernel has occ_edge wrong. */
		if ((strncmp(text, "config:", 7) && !strstr(pmu, "cbox")) ||
		    strstr(term, "occ_edge"))
			continue;
		name = format("%.*s/%s=%llu/", (int)strcspn(pmu, "/"), pmu, term,
			      ~0ULL >> (64 - __builtin_popcountll(bits)));
		ASSERT_EQ(0, topoprobe_find_event(device, name, &event))
			TH_LOG("%s", topoprobe_error());
		EXPECT_EQ(bits, strstr(text, "config1") ? event.filter : event.config)
			TH_LOG("%s", name);
		compared++;
	}
	EXPECT_LT(60, compared);
}

TEST_HARNESS_MAIN
