// SPDX-License-Identifier: GPL-2.0
/* The size and shape of caches: where other decoders slipped. */
#include <kselftest_harness.h>

#include "decoded.h"

static void decode_descriptors(uint32_t signature, uint32_t eax, uint32_t ebx)
{
	made_cpu(INTEL, 2, signature, 0, 0, 0);
	made_leaf(2, 0, eax, ebx, 0, 0);
	decode_made();
}

static void decode_amd_caches(uint32_t l1d, uint32_t l2)
{
	made_cpu(AMD, 1, 0xf5a, 0, 0, 0);
	made_leaf(0x80000000, 0, 0x80000006, 0, 0, 0);
	made_leaf(0x80000005, 0, 0, 0, l1d, 0);
	made_leaf(0x80000006, 0, 0, 0, l2, 0);
	decode_made();
}

TEST(every_field_of_leaf_4_counts_and_so_does_an_l4)
{
	made_cpu(INTEL, 4, 0x306f2, 0, 0, 0);
	made_leaf(4, 0, 0x121, 0x00400fff, 1, 0);
	decode_made();
	EXPECT_AT("4096", "cpus/cpu0/l1d/line_size");
	EXPECT_AT("16384", "cpus/cpu0/l1d/size");

	DECODE("core-i7-5775c-cpu");
	EXPECT_AT("262144", "cpus/cpu0/l2/size");
	EXPECT_AT("6291456", "cpus/cpu0/l3/size");
	EXPECT_AT("134217728", "cpus/cpu0/l4/size");
	EXPECT_AT("16", "cpus/cpu0/l4/partitions");
	EXPECT_AT("8192", "cpus/cpu0/l4/sets");
	EXPECT_AT("2097152", "cpus/cpu0/l4/lines");
}

TEST(subleaves_say_their_own_level_and_end_at_type_0)
{
	made_cpu(INTEL, 4, 0x306f2, 0, 0, 0);
	made_leaf(4, 0, 0x163, 0x03c0003f, 8191, 2);
	made_leaf(4, 1, 0x321, 0x01c0003f, 0, 0);
	made_leaf(4, 3, 0x143, 0x01c0003f, 511, 0);
	decode_made();
	EXPECT_AT("8388608", "cpus/cpu0/l3/size");
	EXPECT_AT("1", "cpus/cpu0/l3/inclusive");
	EXPECT_AT("0", "cpus/cpu0/l1d/inclusive");
	EXPECT_AT("8", "cpus/cpu0/l1d/ways");
	EXPECT_AT("8", "cpus/cpu0/l1d/lines");
	EXPECT_AT(ABSENT, "cpus/cpu0/l2");

	/* A line size of 0 is no cache. */
	decode_amd_caches(0x40020100, 0x04008100);
	EXPECT_EQ(0, json_object_size(folder_at("caches")));
}

TEST(leaf_2_skips_al_and_registers_with_bit_31)
{
	decode_descriptors(0x6d8, 0x0000302c, 0x8000007d);
	EXPECT_AT("0x30", "processor/cache_descriptors");
	EXPECT_AT("32768", "cpus/cpu0/l1i/size");
	EXPECT_AT(ABSENT, "cpus/cpu0/l1d");
	EXPECT_AT(ABSENT, "cpus/cpu0/l2");

	DECODE("knightscorner-xeonphi-se10p");
	EXPECT_AT(ABSENT, "processor/cache_descriptors");
	EXPECT_AT("524288", "cpus/cpu0/l2/size");
}

TEST(descriptors_that_point_to_other_leaves_lose_nothing)
{
	DECODE("haswell-2xxeon-e5-2680v3");
	EXPECT_AT("0x63 0x03 0x76 0xff 0xb6 0xf0 0xc1", "processor/cache_descriptors");
	EXPECT_AT("1024", "cpus/cpu0/tlbs/tlb5/entries");
	EXPECT_AT("unified", "cpus/cpu0/tlbs/tlb5/type");

	DECODE("raptorlake-corei7-1370p");
	EXPECT_AT("256", "cpus/cpu0/tlbs/tlb0/entries");
	EXPECT_AT("1", "cpus/cpu0/tlbs/tlb0/level");
	EXPECT_STREQ("", last.errors);
}

TEST(an_unknown_descriptor_is_skipped_aloud)
{
	/* 0x10 is an Itanium's. */
	decode_descriptors(0xf27, 0x633b1001, 0);
	EXPECT_EQ(0, last.status);
	EXPECT_IN(last.errors, "unknown cache descriptor 0x10");
	EXPECT_AT("0x10 0x3b 0x63", "processor/cache_descriptors");
	EXPECT_AT("131072", "cpus/cpu0/l2/size");
	EXPECT_AT("2097152 4194304", "cpus/cpu0/tlbs/tlb0/page_sizes");
	EXPECT_AT("1073741824", "cpus/cpu0/tlbs/tlb1/page_sizes");
}

TEST(some_descriptors_need_context)
{
	decode_descriptors(0xf68, 0x4901, 0);
	EXPECT_AT("4194304", "cpus/cpu0/l3/size");
	EXPECT_AT(ABSENT, "cpus/cpu0/l2");
	decode_descriptors(0x6fb, 0x4901, 0);
	EXPECT_AT("4194304", "cpus/cpu0/l2/size");

	decode_descriptors(0xf27, 0x707b4001, 0);
	EXPECT_STREQ("", last.errors);
	EXPECT_AT("524288", "cpus/cpu0/l2/size");
	EXPECT_AT(ABSENT, "cpus/cpu0/l3");
	EXPECT_AT("trace", "cpus/cpu0/l1i/type");
	EXPECT_AT("12288", "cpus/cpu0/l1i/micro_ops");
	EXPECT_AT(ABSENT, "cpus/cpu0/l1i/size");

	/* Its leaf 4 has the other caches only. */
	DECODE("xeon-7140m-dual");
	EXPECT_AT("trace", "cpus/cpu0/l1i/type");
}

TEST(associativity_in_the_extended_leaves_is_a_code)
{
	decode_amd_caches(0x40ff0140, 0x0400f140);
	EXPECT_AT("1024", "cpus/cpu0/l1d/ways");
	EXPECT_AT("16384", "cpus/cpu0/l2/ways");
	EXPECT_AT("1", "cpus/cpu0/l2/sets");
	decode_amd_caches(0, 0x04008140);
	EXPECT_AT("16", "cpus/cpu0/l2/ways");
	decode_amd_caches(0, 0x04000140);
	EXPECT_AT(ABSENT, "cpus/cpu0/l2");
	decode_amd_caches(0, 0x04007140);
	EXPECT_AT("1048576", "cpus/cpu0/l2/size");
	EXPECT_AT(ABSENT, "cpus/cpu0/l2/ways");
	decode_amd_caches(0, 0x04009140);
	EXPECT_AT(ABSENT, "cpus/cpu0/l2/ways");
}

TEST(zens_l3_is_one_instance_and_never_the_packages_sum)
{
	DECODE("ryzen-5-3600x-6-core-processor");
	EXPECT_AT("16777216", "cpus/cpu0/l3/size");
	EXPECT_AT("16", "cpus/cpu0/l3/ways");

	DECODE_EDITED("ryzen-5-3600x-6-core-processor", "/0x8000001d/d");
	EXPECT_AT("524288", "cpus/cpu0/l2/size");
	EXPECT_AT(ABSENT, "cpus/cpu0/l3");
}

TEST(errata_and_odd_sizes)
{
	DECODE("amd-duron-spitfire");
	EXPECT_AT("65536", "cpus/cpu0/l2/size");

	DECODE("opteron-processor-4176-he-dual");
	EXPECT_AT("5242880", "cpus/cpu0/l3/size");
	EXPECT_AT("48", "cpus/cpu0/l3/ways");
	EXPECT_AT(ABSENT, "cpus/cpu0/l3/sets");
}

TEST(knights_landing_has_no_l3_whatever_it_lists)
{
	made_cpu(INTEL, 4, 0x50671, 0, 0, 0);
	made_leaf(4, 0, 0x1c143, 0x03c0003f, 1023, 0);
	made_leaf(4, 1, 0x7fc163, 0x0000003f, 0x0fffffff, 0);
	decode_made();
	EXPECT_AT("1048576", "cpus/cpu0/l2/size");
	EXPECT_AT(ABSENT, "cpus/cpu0/l3");
}

TEST(centaur_is_not_one_chip)
{
	DECODE("via-ezra");
	EXPECT_AT("65536", "cpus/cpu0/l2/size");
	EXPECT_AT("4", "cpus/cpu0/l2/ways");
	EXPECT_AT("32", "cpus/cpu0/l1d/line_size");

	/* Its leaf 2 claims a Pentium M's caches. */
	DECODE("via-nano-l3050");
	EXPECT_AT("65536", "cpus/cpu0/l1d/size");
	EXPECT_AT("1048576", "cpus/cpu0/l2/size");

	DECODE("kaixian-kx-u6780a");
	EXPECT_AT("4194304", "cpus/cpu0/l2/size");
	EXPECT_AT("4", "cpus/cpu0/l2/threads");
}

TEST(inclusiveness_comes_from_its_bit_or_not_at_all)
{
	DECODE("broadwell-2xxeon-e5-2650lv4");
	EXPECT_AT("1", "cpus/cpu0/l3/inclusive");
	DECODE("skylake-2xxeon6140");
	EXPECT_AT("0", "cpus/cpu0/l3/inclusive");
	DECODE("magnycours-2xopteron-6164he");
	EXPECT_AT(ABSENT, "cpus/cpu0/l2/inclusive");
	EXPECT_AT(ABSENT, "cpus/cpu0/l3/inclusive");
}

TEST(policies_appear_only_where_documented)
{
	DECODE("bulldozer-4xopteron-6272");
	EXPECT_AT("write-through", "cpus/cpu0/l1d/write_policy");
	EXPECT_AT("write-back", "cpus/cpu0/l2/write_policy");
	EXPECT_AT(ABSENT, "cpus/cpu0/l1i/write_policy");
	EXPECT_AT(ABSENT, "cpus/cpu0/l2/replacement_policy");

	DECODE("pentium-4-cpu-1700mhz");
	EXPECT_AT("write-through", "cpus/cpu0/l1d/write_policy");
	EXPECT_AT("pseudo-lru", "cpus/cpu0/l2/replacement_policy");

	/* Bit 0 of its L3's EDX is set, and is not a write policy. */
	DECODE("2xcentaurhauls-kaisheng-kh-40000");
	EXPECT_AT(ABSENT, "cpus/cpu0/l3/write_policy");
}

TEST_HARNESS_MAIN
