// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
/*
 * Feature flags, by their names in /proc/cpuinfo. The few that Linux does not
 * show there go by the name of its X86_FEATURE_ constant.
 */
#include "decode.h"

enum {
	LEAF_1_EDX,
	LEAF_1_ECX,
	LEAF_7_EBX,
	LEAF_7_ECX,
	LEAF_7_EDX,
	LEAF_7_1_EAX,
	LEAF_D_1_EAX,
	LEAF_80000001_EDX,
	LEAF_80000001_ECX,
	LEAF_80000008_EBX,
};

static const char *const names[TP_FEATURE_WORDS][32] = {
	[LEAF_1_EDX] = {
		[0] = "fpu", [1] = "vme", [2] = "de", [3] = "pse", [4] = "tsc", [5] = "msr",
		[6] = "pae", [7] = "mce", [8] = "cx8", [9] = "apic", [11] = "sep", [12] = "mtrr",
		[13] = "pge", [14] = "mca", [15] = "cmov", [16] = "pat", [17] = "pse36",
		[18] = "pn", [19] = "clflush", [21] = "dts", [22] = "acpi", [23] = "mmx",
		[24] = "fxsr", [25] = "sse", [26] = "sse2", [27] = "ss", [28] = "ht", [29] = "tm",
		[30] = "ia64", [31] = "pbe",
	},
	[LEAF_1_ECX] = {
		[0] = "pni", [1] = "pclmulqdq", [2] = "dtes64", [3] = "monitor", [4] = "ds_cpl",
		[5] = "vmx", [6] = "smx", [7] = "est", [8] = "tm2", [9] = "ssse3", [10] = "cid",
		[11] = "sdbg", [12] = "fma", [13] = "cx16", [14] = "xtpr", [15] = "pdcm",
		[17] = "pcid", [18] = "dca", [19] = "sse4_1", [20] = "sse4_2", [21] = "x2apic",
		[22] = "movbe", [23] = "popcnt", [24] = "tsc_deadline_timer", [25] = "aes",
		[26] = "xsave", [28] = "avx", [29] = "f16c", [30] = "rdrand", [31] = "hypervisor",
	},
	[LEAF_7_EBX] = {
		[0] = "fsgsbase", [1] = "tsc_adjust", [2] = "sgx", [3] = "bmi1", [4] = "hle",
		[5] = "avx2", [7] = "smep", [8] = "bmi2", [9] = "erms", [10] = "invpcid",
		[11] = "rtm", [12] = "cqm", [14] = "mpx", [15] = "rdt_a", [16] = "avx512f",
		[17] = "avx512dq", [18] = "rdseed", [19] = "adx", [20] = "smap",
		[21] = "avx512ifma", [23] = "clflushopt", [24] = "clwb", [25] = "intel_pt",
		[26] = "avx512pf", [27] = "avx512er", [28] = "avx512cd", [29] = "sha_ni",
		[30] = "avx512bw", [31] = "avx512vl",
	},
	[LEAF_7_ECX] = {
		[1] = "avx512vbmi", [2] = "umip", [3] = "pku", [4] = "ospke", [5] = "waitpkg",
		[6] = "avx512_vbmi2", [8] = "gfni", [9] = "vaes", [10] = "vpclmulqdq",
		[11] = "avx512_vnni", [12] = "avx512_bitalg", [13] = "tme",
		[14] = "avx512_vpopcntdq", [16] = "la57", [22] = "rdpid",
		[24] = "bus_lock_detect", [25] = "cldemote", [27] = "movdiri", [28] = "movdir64b",
		[29] = "enqcmd", [30] = "sgx_lc",
	},
	[LEAF_7_EDX] = {
		[2] = "avx512_4vnniw", [3] = "avx512_4fmaps", [4] = "fsrm",
		[8] = "avx512_vp2intersect", [10] = "md_clear", [14] = "serialize",
		[15] = "hybrid_cpu", [16] = "tsxldtrk", [18] = "pconfig", [19] = "arch_lbr",
		[20] = "ibt", [22] = "amx_bf16", [23] = "avx512_fp16", [24] = "amx_tile",
		[25] = "amx_int8", [28] = "flush_l1d", [29] = "arch_capabilities",
	},
	[LEAF_7_1_EAX] = {
		[4] = "avx_vnni", [5] = "avx512_bf16", [7] = "cmpccxadd", [17] = "fred",
		[21] = "amx_fp16", [23] = "avx_ifma", [26] = "lam",
	},
	[LEAF_D_1_EAX] = {
		[0] = "xsaveopt", [1] = "xsavec", [2] = "xgetbv1", [3] = "xsaves",
	},
	[LEAF_80000001_EDX] = {
		[11] = "syscall", [19] = "mp", [20] = "nx", [22] = "mmxext", [25] = "fxsr_opt",
		[26] = "pdpe1gb", [27] = "rdtscp", [29] = "lm", [30] = "3dnowext", [31] = "3dnow",
	},
	[LEAF_80000001_ECX] = {
		[0] = "lahf_lm", [1] = "cmp_legacy", [2] = "svm", [3] = "extapic",
		[4] = "cr8_legacy", [5] = "abm", [6] = "sse4a", [7] = "misalignsse",
		[8] = "3dnowprefetch", [9] = "osvw", [10] = "ibs", [11] = "xop", [12] = "skinit",
		[13] = "wdt", [15] = "lwp", [16] = "fma4", [17] = "tce", [19] = "nodeid_msr",
		[21] = "tbm", [22] = "topoext", [23] = "perfctr_core", [24] = "perfctr_nb",
		[26] = "bpext", [27] = "ptsc", [28] = "perfctr_llc", [29] = "mwaitx",
	},
	[LEAF_80000008_EBX] = {
		[0] = "clzero", [1] = "irperf", [2] = "xsaveerptr", [4] = "rdpru",
		[9] = "wbnoinvd", [27] = "cppc",
	},
};

void tp_decode_features(const struct tp_cpuid *cpuid, struct tp_processor *processor)
{
	struct tp_leaf basic = tp_leaf(cpuid, 1), structured = tp_leaf(cpuid, 7);
	struct tp_leaf extended = tp_leaf(cpuid, 0x80000001);
	u32 *words = processor->features;

	words[LEAF_1_EDX] = basic.edx;
	words[LEAF_1_ECX] = basic.ecx;
	words[LEAF_7_EBX] = structured.ebx;
	words[LEAF_7_ECX] = structured.ecx;
	words[LEAF_7_EDX] = structured.edx;
	if (structured.eax >= 1)
		words[LEAF_7_1_EAX] = tp_subleaf(cpuid, 7, 1).eax;
	words[LEAF_D_1_EAX] = tp_subleaf(cpuid, 0xd, 1).eax;
	words[LEAF_80000001_EDX] = extended.edx;
	words[LEAF_80000001_ECX] = extended.ecx;
	words[LEAF_80000008_EBX] = tp_leaf(cpuid, 0x80000008).ebx;
}

const char *tp_feature_name(unsigned int feature)
{
	return names[feature / 32][feature % 32];
}

bool tp_has_feature(const struct tp_processor *processor, unsigned int feature)
{
	return processor->features[feature / 32] & BIT(feature % 32);
}
