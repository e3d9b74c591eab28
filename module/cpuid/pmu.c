// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
/* How many performance counters a core has. */
#include "decode.h"

static void decode_architectural(const struct tp_cpuid *cpuid, struct tp_leaf leaf,
				 struct tp_processor *processor)
{
	u32 version = tp_bits(leaf.eax, 7, 0), fixed = 0;

	if (version >= 2)
		fixed = BIT(tp_bits(leaf.edx, 4, 0)) - 1;
	if (version >= 5)
		fixed |= leaf.ecx;
	/* The first Core 2 steppings have three and report none. */
	if (version == 2 && cpuid->vendor == TP_INTEL && !cpuid->hypervisor && !fixed)
		fixed = 0x7;

	processor->general_counters = tp_bits(leaf.eax, 15, 8);
	processor->counter_bits = tp_bits(leaf.eax, 23, 16);
	processor->fixed_counters = hweight32(fixed);
}

/* Intel's designs from before leaf 0xa, all with 40 bits. */
static u32 early_intel_counters(const struct tp_cpuid *cpuid)
{
	switch (cpuid->family) {
	case 5:		/* Pentium, but not Quark */
		return cpuid->model < 9 ? 2 : 0;
	case 6:		/* Pentium Pro to Pentium M */
		return cpuid->model <= 0xd || cpuid->model == 0x15 ? 2 : 0;
	case 0xb:	/* Knights Corner */
		return 2;
	case 0xf:	/* Pentium 4 */
		return 18;
	default:
		return 0;
	}
}

static u32 amd_counters(const struct tp_cpuid *cpuid)
{
	struct tp_leaf version_2 = tp_leaf(cpuid, 0x80000022);

	if (version_2.eax & BIT(0))
		return tp_bits(version_2.ebx, 3, 0);
	if (tp_leaf(cpuid, 0x80000001).ecx & BIT(23))
		return 6;
	return cpuid->family >= 6 && !cpuid->hypervisor ? 4 : 0;
}

/* In a guest, only counters that CPUID announces are taken to exist. */
void tp_decode_pmu(const struct tp_cpuid *cpuid, struct tp_processor *processor)
{
	struct tp_leaf leaf = tp_leaf(cpuid, 0xa);

	if (tp_is_amd_like(cpuid)) {
		processor->general_counters = amd_counters(cpuid);
		processor->counter_bits = 48;
	} else if (tp_bits(leaf.eax, 7, 0)) {
		decode_architectural(cpuid, leaf, processor);
	} else if (cpuid->vendor == TP_INTEL && !cpuid->hypervisor) {
		processor->general_counters = early_intel_counters(cpuid);
		processor->counter_bits = 40;
	}

	if (!processor->general_counters)
		processor->counter_bits = 0;
}
