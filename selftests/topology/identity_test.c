// SPDX-License-Identifier: GPL-2.0
/* Signatures, names, brand strings, features and counters: where other decoders slipped. */
#include <kselftest_harness.h>

#include "decoded.h"

static void decode_signature(const char *vendor, uint32_t signature)
{
	made_cpu(vendor, 1, signature, 0, 0, 0);
	decode_made();
}

static void decode_brand(const char *brand)
{
	made_cpu(INTEL, 1, 0x306f2, 0, 0, 0);
	made_brand(brand);
	decode_made();
}

TEST(extended_family_counts_only_above_base_family_15)
{
	decode_signature(AMD, 0x00800f12);
	EXPECT_AT("23", "processor/family");
	EXPECT_AT("0x800f12", "processor/signature");
	decode_signature(INTEL, 0x00100680);
	EXPECT_AT("6", "processor/family");
}

TEST(extended_model_counts_from_family_6_up)
{
	decode_signature(INTEL, 0x00010543);
	EXPECT_AT("4", "processor/model");
	decode_signature(INTEL, 0x000306f2);
	EXPECT_AT("63", "processor/model");
	decode_signature(CENTAUR, 0x000507bb);
	EXPECT_AT("91", "processor/model");
}

TEST(intel_has_families_18_and_19_too)
{
	decode_signature(INTEL, 0x00300f10);
	EXPECT_AT("18", "processor/family");
	EXPECT_AT("Intel Nova Lake", "processor/name");
	decode_signature(AMD, 0x00300f10);
	EXPECT_AT("AMD Llano", "processor/name");
	decode_signature(INTEL, 0x00400f10);
	EXPECT_AT("Intel Diamond Rapids", "processor/name");
}

TEST(names_depend_on_vendor_family_model_and_stepping)
{
	static const struct {
		const char *vendor;
		uint32_t signature;
		const char *name, *short_name, *cpu_type;
	} parts[] = {
		{ INTEL, 0x00617, "Intel Pentium Pro", "unknown", "i386/ppro" },
		{ INTEL, 0x006d8, "Intel Pentium M (Dothan)", "pentiumm", "i386/p6_mobile" },
		{ INTEL, 0x00f29, "Intel Pentium 4 (Northwood)", "unknown", "i386/p4" },
		{ INTEL, 0x006f8, "Intel Core 2 (Merom)", "core2", "i386/core_2" },
		{ CENTAUR, 0x006f8, "VIA Nano (Isaiah)", "unknown", "timer" },
		{ INTEL, 0x206d7, "Intel Sandy Bridge-EP", "sandybridgeEP", "i386/sandybridge" },
		{ INTEL, 0x306e4, "Intel Ivy Bridge-EP", "ivybridgeEP", "i386/ivybridge" },
		{ INTEL, 0x306f2, "Intel Haswell-EP", "haswellEP", "i386/haswell" },
		{ INTEL, 0x406f1, "Intel Broadwell-EP", "broadwellEP", "i386/broadwell" },
		{ INTEL, 0x50654, "Intel Skylake-SP", "skylakeX", "i386/skylake" },
		{ INTEL, 0x50657, "Intel Cascade Lake", "CLX", "i386/skylake" },
		{ INTEL, 0x5065b, "Intel Cooper Lake", "CLX", "i386/skylake" },
		{ INTEL, 0x406c3, "Intel Atom (Airmont)", "silvermont", "i386/silvermont" },
		{ INTEL, 0x00b70, "Intel Xeon Phi", "phi", "timer" },
		{ AMD, 0x000680, "AMD K7", "unknown", "i386/athlon" },
		{ AMD, 0x600f12, "AMD Bulldozer", "interlagos", "x86-64/family15h" },
		{ AMD, 0x660f51, "AMD Excavator", "interlagos", "x86-64/family15h" },
		{ AMD, 0xaa0f02, "AMD Zen 4c", "zen4c", "x86-64/generic" },
		{ AMD, 0xb40f40, "AMD Zen 5", "zen5", "x86-64/generic" },
		{ "HygonGenuine", 0x900f11, "Hygon Dhyana", "unknown", "x86-64/generic" },
		{ "HygonGenuine", 0x900f70, "Hygon C86-4G", "unknown", "x86-64/generic" },
		{ "  Shanghai  ", 0x607b1, "Zhaoxin ShiJiDaDao", "unknown", "timer" },
		{ AMD, 0xf00f00, "AuthenticAMD family 30 model 0", "unknown", "x86-64/generic" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(parts); i++) {
		decode_signature(parts[i].vendor, parts[i].signature);
		EXPECT_AT(parts[i].name, "processor/name");
		EXPECT_AT(parts[i].short_name, "processor/short_name");
		EXPECT_AT(parts[i].cpu_type, "processor/cpu_type");
	}
}

TEST(an_unknown_part_decodes_fully)
{
	DECODE_EDITED("skylake-2xxeon6140", "s/eax=0x00050654/eax=0x000f06e4/");
	EXPECT_AT("GenuineIntel family 6 model 254", "processor/name");
	EXPECT_AT("i386/arch_perfmon", "processor/cpu_type");
	EXPECT_AT("36", "topology/cores");
	EXPECT_AT("25952256", "cpus/cpu0/l3/size");
}

TEST(the_highest_leaf_counts_and_none_above_it)
{
	for (uint32_t max = 6; max <= 7; max++) {
		made_cpu(INTEL, max, 0x306f2, 0, 0, 0);
		made_leaf(7, 0, 0, 1 << 5, 0, 0);
		decode_made();
		EXPECT_AT(max == 7 ? "avx2" : ABSENT, "processor/features");
	}

	made_cpu(INTEL, 2, 0x68a, 0, 0, 0);
	for (uint32_t leaf = 0x80000000; leaf <= 0x80000004; leaf++)
		made_leaf(leaf, 0, 0x83020101, 0x41414141, 0x41414141, 0x0c040882);
	decode_made();
	EXPECT_AT(ABSENT, "processor/brand");
}

TEST(a_leaf_in_range_may_be_empty)
{
	made_cpu(INTEL, 0x1f, 0x306f2, 0x05080000, 0, 1 << 28);
	made_leaf(4, 0, 0x0c004121, 0x01c0003f, 63, 0);
	made_leaf(0xb, 0, 1, 0, 0x100, 77);
	made_leaf(0xb, 1, 4, 0, 0x201, 77);
	decode_made();
	EXPECT_AT("5", "cpus/cpu0/apic_id");
	EXPECT_AT("2", "cpus/cpu0/core");

	DECODE("piledriver-4xopteron-6348");
	EXPECT_AT("33", "cpus/cpu1/apic_id");
	/* The same without TOPOEXT. */
	DECODE_EDITED("piledriver-4xopteron-6348", "s/ecx=0x01ebbfff/ecx=0x01abbfff/");
	EXPECT_AT("1", "cpus/cpu1/apic_id");
	EXPECT_AT(ABSENT, "cpus/cpu1/l2/inclusive");
	EXPECT_AT("0-1", "cpus/cpu1/l2/cpu_list");
	EXPECT_AT("0-5", "cpus/cpu1/l3/cpu_list");
}

TEST(what_a_bios_limit_hides_is_unknown)
{
	DECODE_EDITED("nehalem-2xxeon-x5550", "/0x00000000 0x00:/s/eax=0x0000000b/eax=0x00000002/");
	EXPECT_AT("2", "topology/packages");
	EXPECT_AT("16", "topology/cpus");
	EXPECT_AT("8388608", "cpus/cpu0/l3/size");
	EXPECT_AT(ABSENT, "topology/cores");
	EXPECT_AT(ABSENT, "cpus/cpu0/core");
	EXPECT_AT(ABSENT, "cpus/cpu0/l2/threads");
	EXPECT_AT(ABSENT, "processor/general_counters");
	EXPECT_IN(last.errors, "BIOS");
}

TEST(the_brand_is_trimmed_and_ends_at_the_first_nul)
{
	decode_brand("   two  spaces ");
	EXPECT_AT("two  spaces", "processor/brand");
	decode_brand("123456789012345678901234567890123456789012345678");
	EXPECT_AT("123456789012345678901234567890123456789012345678", "processor/brand");
	decode_brand("a\033[2J\nb\xff\"");
	EXPECT_AT("a?[2J?b?\"", "processor/brand");

	DECODE("amd-custom-apu-0405");
	EXPECT_AT("AMD Custom APU 0405", "processor/brand");
}

TEST(the_nominal_frequency_is_exact_or_absent)
{
	static const char *const brands[][2] = {
		{ "Intel(R) Core(TM) i5-8600K CPU @ 4.10GHz", "4100000000" },
		{ "Intel(R) Xeon(R) CPU E5-2670 0 @ 2.60GHz ", "2600000000" },
		{ "Intel(R) Pentium(R) 4 CPU 1700MHz", "1700000000" },
		{ "VIA QuadCore L4700 @ 1.2+ GHz", "1200000000" },
		{ "AMD Ryzen 5 3600X 6-Core Processor", ABSENT },
		{ "99999999999999999999999GHz", ABSENT },
	};

	for (size_t i = 0; i < ARRAY_SIZE(brands); i++) {
		decode_brand(brands[i][0]);
		EXPECT_AT(brands[i][1], "processor/nominal_hz");
	}

	made_cpu(INTEL, 0x16, 0x50654, 0, 0, 0);
	made_leaf(0x16, 0, 2300, 3700, 100, 0);
	made_brand("CPU @ 2.00GHz");
	decode_made();
	EXPECT_AT("2300000000", "processor/nominal_hz");
}

TEST(features_go_by_the_kernels_names)
{
	static const char *const wanted[] = {
		"sse2", "pni", "avx512f", "avx512_bf16", "avx512_fp16", "amx_tile", "lm",
	};

	DECODE("sapphirerapids-2xxeonmax9460");
	for (size_t i = 0; i < ARRAY_SIZE(wanted); i++) {
		EXPECT_TRUE(has_word(at("processor/features"), wanted[i]))
			TH_LOG("%s", wanted[i]);
	}
	EXPECT_FALSE(has_word(at("processor/features"), "hybrid_cpu"));
	EXPECT_AT("64", "processor/clflush_size");

	DECODE("broadwell-2xxeon-e5-2650lv4");
	EXPECT_TRUE(has_word(at("processor/features"), "rtm"));

	DECODE("raptorlake-corei7-1370p");
	EXPECT_TRUE(has_word(at("processor/features"), "hybrid_cpu"));
	EXPECT_FALSE(has_word(at("processor/features"), "avx512f"));

	DECODE("pentium-iii-coppermine");
	EXPECT_AT(ABSENT, "processor/clflush_size");
}

TEST(counters_are_known_with_and_without_leaf_10)
{
	static const char *const machines[][4] = {
		{ "pentium-iii-coppermine", "2", ABSENT, "40" },
		{ "pentium-4-cpu-1700mhz", "18", ABSENT, "40" },
		{ "knightscorner-xeonphi-se10p", "2", ABSENT, "40" },
		{ "core2-cpu-6300", "2", "3", "40" },
		{ "haswell-2xxeon-e5-2680v3", "8", "3", "48" },
		{ "sapphirerapids-2xxeonmax9460", "8", "4", "48" },
		{ "sledgehammer-2xopteron-250", "4", ABSENT, "48" },
		{ "bulldozer-4xopteron-6272", "6", ABSENT, "48" },
		{ "zen4-2xepyc-9654", "6", ABSENT, "48" },
		{ "amd-k6", ABSENT, ABSENT, ABSENT },
		{ "qemu-virtual-cpu-version", ABSENT, ABSENT, ABSENT },
	};

	for (size_t i = 0; i < ARRAY_SIZE(machines); i++) {
		DECODE(machines[i][0]);
		EXPECT_AT(machines[i][1], "processor/general_counters");
		EXPECT_AT(machines[i][2], "processor/fixed_counters");
		EXPECT_AT(machines[i][3], "processor/counter_bits");
	}
}

TEST_HARNESS_MAIN
