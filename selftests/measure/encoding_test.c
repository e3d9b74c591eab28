// SPDX-License-Identifier: GPL-2.0
/* Each generation's encodings, against libpfm4 asked directly and against Intel's manuals. */
#include <perfmon/pfmlib.h>

#include <kselftest_harness.h>

#include "plan.h"
#include "result.h"

#define PERF_HARDWARE	0
#define PERF_RAW	4
/* User, kernel, interrupt and enable: the kernel sets these by itself. */
#define KERNELS_BITS	0x530000ULL

FIXTURE(generation) {};

FIXTURE_VARIANT(generation) {
	const char *uncore, *core;
	const char *flops;	/* event and unit mask of each event in the group */
};

FIXTURE_VARIANT_ADD(generation, sandy_bridge) { "snbep", "snb_ep", "" };
FIXTURE_VARIANT_ADD(generation, ivy_bridge) { "ivbep", "ivb_ep", "" };
FIXTURE_VARIANT_ADD(generation, haswell) { "hswep", "hsw_ep", "" };
FIXTURE_VARIANT_ADD(generation, broadwell) { "bdx", "bdw_ep", "c7:03 c7:04 c7:18 c7:20 " };

FIXTURE_SETUP(generation)
{
}

FIXTURE_TEARDOWN(generation)
{
}

static void print_encoding(FILE *file, const char *pmu, const char *name)
{
	uint64_t codes[8] = {};
	pfm_pmu_encode_arg_t raw = { .codes = codes, .count = 8 };

	if (!pfm_get_os_event_encoding(format("%s::%s", pmu, name), PFM_PLM3, PFM_OS_NONE, &raw))
		fprintf(file, "%s %lx %lx\n", name, codes[0], codes[1] | codes[2] << 32);
}

/* Prints each event and mask of @pmu. libpfm4 starts only once in a process. */
static void print_reference(FILE *file, const char *pmu)
{
	pfm_pmu_info_t info = { .size = sizeof(info) };
	pfm_event_attr_info_t mask = { .size = sizeof(mask) };
	pfm_event_info_t event = { .size = sizeof(event) };
	int number, i;

	/* An uncore PMU cannot be forced where perf lacks it. */
	setenv(strstr(pmu, "_unc_") ? "LIBPFM_ENCODE_INACTIVE" : "LIBPFM_FORCE_PMU",
	       strstr(pmu, "_unc_") ? "1" : pmu, true);
	pfm_initialize();
	pfm_for_all_pmus(number) {
		if (!pfm_get_pmu_info(number, &info) && !strcmp(info.name, pmu))
			break;
	}
	for (number = info.first_event; number != -1; number = pfm_get_event_next(number)) {
		pfm_get_event_info(number, PFM_OS_NONE, &event);
		print_encoding(file, pmu, event.name);
		for (i = 0; !pfm_get_event_attr_info(number, i, PFM_OS_NONE, &mask); i++)
			if (mask.type == PFM_ATTR_UMASK)
				print_encoding(file, pmu, format("%s:%s", event.name, mask.name));
	}
	fflush(file);
}

TEST_F(generation, every_event_is_encoded_as_libpfm4_does)
{
	static const char *const boxes[] = { "imc0", "cbo0", "qpi0", "pcu", "r2pcie", "r3qpi0" };
	unsigned long config, filter, compared = 0;
	struct tp_encoding got;
	FILE *file = tmpfile();
	char name[256];

	for (size_t i = 0; i <= ARRAY_SIZE(boxes); i++) {
		const char *pmu = i ? format("%s_unc_%s", variant->uncore, boxes[i - 1]) : NULL;

		if (!fork()) {
			print_reference(file, pmu ?: variant->core);
			_exit(0);
		}
		wait(NULL);
	}

	for (rewind(file); fscanf(file, "%255s %lx %lx", name, &config, &filter) == 3; compared++) {
		ASSERT_EQ(0, tp_encode(variant->uncore, name, &got))
			TH_LOG("%s", topoprobe_error());
		if (strstr(name, "_CAS_RANK") && !strcmp(variant->uncore, "hswep"))
			continue;
		if (got.source == TP_UNCORE) {
			EXPECT_TRUE(config == got.uncore.config && filter == got.uncore.filter)
				TH_LOG("%s", name);
			continue;
		}
		EXPECT_TRUE(got.core.type == PERF_RAW && filter == got.core.config1 &&
			    !((config ^ got.core.config) & ~KERNELS_BITS))
			TH_LOG("%s", name);
	}
	EXPECT_LT(600, compared);
}

/* The masks number the 16 banks, then all of them, then the four bank groups. */
TEST(haswells_bank_masks_are_right_where_libpfm4s_are_not)
{
	struct tp_encoding got;

	for (unsigned int mask = 0; mask <= 0x14; mask++) {
		const char *bank = mask < 16 ? format("BANK%u", mask) :
				   mask == 16 ? "ALLBANKS" : format("BANKG%u", mask - 17);

		ASSERT_EQ(0, tp_encode("hswep", format("UNC_M_WR_CAS_RANK1:%s", bank), &got));
		EXPECT_EQ(mask << 8 | 0xb9, got.uncore.config) TH_LOG("%s", bank);
	}
}

TEST_F(generation, flops_counts_the_documented_events_or_none)
{
	struct tp_plan *plan = tp_plan_new(variant->uncore);
	const char *codes = "";

	ASSERT_EQ(0, tp_plan_choose_groups(plan, "flops"));
	for (unsigned int i = 0; i < plan->event_count; i++) {
		const struct tp_core_event *event = &plan->events[i].encoding.core;

		EXPECT_TRUE(event->type == PERF_RAW && event->exclude_kernel);
		codes = format("%s%02lx:%02lx ", codes, event->config & 0xff,
			       event->config >> 8 & 0xff);
	}
	EXPECT_STREQ(variant->flops, codes);
	EXPECT_EQ(!codes[0], plan->groups[0].unavailable);
	EXPECT_EQ(!codes[0], !plan->metric_count);
}

TEST_F(generation, ipc_and_clock_use_the_kernels_own_events)
{
	static const char *const names[10] = {
		[0] = "cycles", [1] = "instructions", [9] = "nominal_cycles"
	};
	struct tp_plan *plan = tp_plan_new(variant->uncore);

	ASSERT_EQ(0, tp_plan_choose_groups(plan, "ipc,clock"));
	for (unsigned int i = 0; i < ARRAY_SIZE(names); i++) {
		const struct tp_core_event *event;

		if (!names[i])
			continue;
		event = &plan->events[tp_plan_find_event(plan, names[i])].encoding.core;
		EXPECT_TRUE(event->type == PERF_HARDWARE && event->config == i)
			TH_LOG("%s", names[i]);
	}
}

TEST_F(generation, each_spelling_names_the_same_box)
{
	const char *by_libpfm4 = format("%s_unc_imc2::UNC_M_CAS_COUNT:RD", variant->uncore);
	const char *const names[4] = {
		by_libpfm4, "uncore_imc_2/event=0x4,umask=0x3/", "uncore_imc_2/cas_count_read/",
		"UNCORE_IMC_2/config=772/",
	};
	struct tp_encoding got;

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		ASSERT_EQ(0, tp_encode(variant->uncore, names[i], &got));
		EXPECT_EQ(TOPOPROBE_BOX_IMC, got.uncore.type);
		EXPECT_EQ(2, got.uncore.index);
		EXPECT_EQ(0x304, got.uncore.config);
	}
}

TEST(bad_names_are_refused_with_the_cause)
{
	static const char *const cases[][2] = {
		{ "", "1 to 255 characters" },
		{ "UNC_M_CAS_COUNT:RD,cycles", "is a list" },
		{ "UNC_H_REQUESTS", "lacks a mask" },
		{ "uncore_imc/event=0x100/", "does not fit in 8 bits" },
		{ "uncore_imc/event=-1/", "takes a number" },
		{ "uncore_imc/filter_state=1/", "unknown term" },
		{ "uncore_icm/event=1/", "did you mean 'uncore_imc'?" },
		{ "uncore_imc/event=1", "PMU/TERM=VALUE" },
		{ "snbep_unc_imc0::UNC_M_CAS_COUNT:RD", "this processor has no event" },
		{ "memory_read_byte", "did you mean 'memory_read_bytes'?" },
	};
	struct tp_encoding got;

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		EXPECT_EQ(-EINVAL, tp_encode("hswep", cases[i][0], &got));
		EXPECT_TRUE(contains(topoprobe_error(), cases[i][1]));
	}
}

TEST_HARNESS_MAIN
