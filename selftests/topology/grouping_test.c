// SPDX-License-Identifier: GPL-2.0
/* APIC IDs, levels, and who shares what: where other decoders slipped. */
#include <kselftest_harness.h>

#include "decoded.h"

static int count_caches(const char *prefix)
{
	const char *name;
	json_t *cache;
	int count = 0;

	json_object_foreach(folder_at("caches"), name, cache)
		count += !strncmp(name, prefix, strlen(prefix));
	return count;
}

TEST(sharing_fields_reserve_ids_and_count_no_cpus)
{
	DECODE("broadwell-2xxeon-e5-2650lv4");
	EXPECT_AT("28", "cpus/cpu0/l3/threads");
	DECODE("haswell-2xxeon-e5-2680v3");
	EXPECT_AT("24", "topology/cores");
	EXPECT_AT("1", "cpus/cpu0/l1d/threads");
}

TEST(apic_ids_have_more_than_8_bits)
{
	DECODE("ivybridge-12xxeon-e5-4620v2");
	EXPECT_AT("12", "topology/packages");
	EXPECT_LT(255, atoi(at("cpus/cpu191/apic_id")));
	DECODE("zen4-2xepyc-9654");
	EXPECT_AT("256", "cpus/cpu96/apic_id");
	EXPECT_AT("1", "cpus/cpu96/package");
}

TEST(shifts_are_cumulative)
{
	DECODE("sandybridge-2xxeon-e5-2650");
	EXPECT_AT("2", "topology/packages");
	EXPECT_AT("16", "topology/cores");
}

TEST(leaf_1f_comes_first_and_may_have_any_level)
{
	static const uint32_t levels[][2] = { { 1, 1 }, { 2, 3 }, { 9, 4 }, { 5, 6 }, { 6, 7 } };

	made_cpu(INTEL, 0x1f, 0x306f2, 0, 0, 0);
	for (uint32_t i = 0; i < ARRAY_SIZE(levels); i++)
		made_leaf(0x1f, i, levels[i][1], 2, levels[i][0] << 8 | i, 0x1ab);
	decode_made();
	EXPECT_AT("3", "cpus/cpu0/package");
	EXPECT_AT("2", "cpus/cpu0/die");
	EXPECT_AT("21", "cpus/cpu0/core");
	EXPECT_AT("1", "cpus/cpu0/thread");

	DECODE("qemu-2p3d3c2t");
	EXPECT_AT("6", "topology/dies");
	EXPECT_AT("18", "topology/cores");
	DECODE("core-ultra-7-265k");
	EXPECT_AT("1", "topology/dies");
	EXPECT_AT("20", "topology/cores");
}

TEST(amd_numbers_its_levels_differently)
{
	DECODE("ryzenai9hx370");
	EXPECT_AT("1", "topology/dies");
	EXPECT_AT("12", "topology/cores");
	DECODE("zen4-2xepyc-9654");
	EXPECT_AT("24", "topology/dies");
}

TEST(each_cpu_is_decoded_for_itself)
{
	DECODE("core-ultra-7-265u");
	EXPECT_AT("performance", "cpus/cpu0/core_type");
	EXPECT_AT("49152", "cpus/cpu0/l1d/size");
	EXPECT_AT("efficiency", "cpus/cpu13/core_type");
	EXPECT_AT("32768", "cpus/cpu13/l1d/size");
	EXPECT_AT(ABSENT, "cpus/cpu13/l3");
	/* Shifted by their own widths, CPU 0's ID and CPU 6's would both be 8. */
	EXPECT_EQ(12, count_caches("l1d-"));

	DECODE("ryzenai9hx370");
	EXPECT_AT("performance", "cpus/cpu0/core_type");
	EXPECT_AT("efficiency", "cpus/cpu4/core_type");

	DECODE("9950x3d-16-core-processor");
	EXPECT_AT("100663296", "cpus/cpu0/l3/size");
	EXPECT_AT("33554432", "cpus/cpu31/l3/size");
	EXPECT_AT(ABSENT, "cpus/cpu0/core_type");
}

TEST(zens_l3_belongs_to_a_core_complex)
{
	DECODE("zen-2xepyc-7451");
	EXPECT_EQ(16, count_caches("l3-"));
	EXPECT_AT("3-5,51-53", "cpus/cpu3/l3/cpu_list");
	EXPECT_AT("8", "topology/dies");
}

TEST(twelve_core_opterons_are_two_dies_of_six)
{
	DECODE("magnycours-2xopteron-6164he");
	EXPECT_AT("5242880", "cpus/cpu6/l3/size");
	EXPECT_AT("48", "cpus/cpu6/l3/ways");
	EXPECT_AT("6-11", "cpus/cpu6/l3/cpu_list");
	EXPECT_AT("1", "cpus/cpu6/die");

	DECODE("piledriver-4xopteron-6348");
	EXPECT_AT("18-23", "cpus/cpu18/l3/cpu_list");
	EXPECT_AT("8", "topology/dies");
}

TEST(a_compute_unit_is_two_cores)
{
	DECODE("bulldozer-4xopteron-6272");
	EXPECT_AT("64", "topology/cores");
	EXPECT_AT("3", "cpus/cpu3/l1d/cpu_list");
	EXPECT_AT("2-3", "cpus/cpu3/l1i/cpu_list");
	EXPECT_AT("2-3", "cpus/cpu3/l2/cpu_list");
}

TEST(cluster_on_die_splits_the_l3_and_cpuid_knows_no_nodes)
{
	DECODE("haswell-2xxeon-e5-2680v3");
	EXPECT_AT("2", "topology/packages");
	EXPECT_EQ(4, count_caches("l3-"));
	EXPECT_AT("12,14,16,18,20,22", "cpus/cpu12/l3/cpu_list");
	EXPECT_AT(ABSENT, "topology/nodes");
	EXPECT_AT(ABSENT, "cpus/cpu0/node");
}

TEST(a_hypervisors_groups_need_not_nest)
{
	/* Two packages of one core: an L1 for each thread, and one L3 over all. */
	for (uint32_t id = 0; id < 4; id++) {
		made_cpu(INTEL, 0xb, 0x663, id << 24, 1u << 31, 0);
		made_leaf(4, 0, 0x121, 0x01c0003f, 63, 0);
		made_leaf(4, 1, 0xfc163, 0x03c0003f, 8191, 0);
		made_leaf(0xb, 0, 1, 2, 0x100, id);
		made_leaf(0xb, 1, 1, 2, 0x201, id);
	}
	decode_made();
	EXPECT_AT("2", "topology/packages");
	EXPECT_AT("2", "topology/cores");
	EXPECT_AT("1", "cpus/cpu1/l1d/cpu_list");
	EXPECT_AT("0-3", "cpus/cpu1/l3/cpu_list");
}

TEST(repeated_apic_ids_are_survived_and_pointed_out)
{
	DECODE("xeon-platinum-8570");
	EXPECT_EQ(0, last.status);
	EXPECT_AT("56", "topology/cpus");
	EXPECT_IN(last.errors, "same APIC ID");
}

TEST_HARNESS_MAIN
