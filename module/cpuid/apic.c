// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
/* Splits a CPU's APIC ID into package, die, core and thread. */
#include "decode.h"

enum { INTEL_THREAD_LEVEL = 1, INTEL_DIE_LEVEL = 5 };
enum { AMD_CORE_LEVEL = 1, AMD_DIE_LEVEL = 3 };

#define AMD_LEVELS_LEAF	0x80000026
#define AMD_SOCKET_G34	3

/*
 * Leaves 0x1f, 0xb and 0x80000026 list levels from the inside out. The first
 * shift gives the core and the last the package. Between them, Intel's shifts
 * give the ID of the next level up and AMD's that of the level itself.
 */
static bool decode_levels(const struct tp_cpuid *cpuid, u32 leaf, struct tp_apic *apic)
{
	u32 index, shift = 0, core_shift = 0, die_shift = 31;
	bool above_core = false;

	for (index = 0; index < TP_MAX_SUBLEAVES; index++) {
		struct tp_leaf level = tp_subleaf(cpuid, leaf, index);
		u32 type = tp_bits(level.ecx, 15, 8), below = shift;

		if (!type || (!index && !tp_bits(level.ebx, 15, 0)))
			break;

		shift = max(below, tp_bits(level.eax, 4, 0));
		if (type == (leaf == AMD_LEVELS_LEAF ? AMD_CORE_LEVEL : INTEL_THREAD_LEVEL))
			core_shift = shift;
		else
			above_core = true;

		if (leaf == AMD_LEVELS_LEAF && type == AMD_DIE_LEVEL)
			die_shift = shift;
		else if (leaf != AMD_LEVELS_LEAF && type == INTEL_DIE_LEVEL)
			die_shift = below;
	}
	if (!above_core)
		return false;

	apic->id = tp_leaf(cpuid, leaf).edx;
	apic->core_shift = core_shift;
	apic->package_shift = shift;
	apic->die = (apic->id - tp_block_start(apic->id, shift)) >> die_shift;
	return true;
}

/* The bits that leaf 1 reserves for the CPUs of a package. */
static u32 legacy_package_shift(struct tp_leaf basic)
{
	u32 reserved_ids = tp_bits(basic.ebx, 23, 16);

	return (basic.edx & BIT(28)) && reserved_ids ? get_count_order(reserved_ids) : 0;
}

static void decode_legacy_intel(const struct tp_cpuid *cpuid, struct tp_apic *apic)
{
	struct tp_leaf basic = tp_leaf(cpuid, 1);
	u32 core_bits = get_count_order(tp_bits(tp_leaf(cpuid, 4).eax, 31, 26) + 1);

	apic->id = tp_bits(basic.ebx, 31, 24);
	apic->package_shift = max(legacy_package_shift(basic), core_bits);
	apic->core_shift = apic->package_shift - core_bits;

	/*
	 * With no leaf 4, a Pentium 4 has one core. On anything later, the BIOS
	 * has limited the leaves, and cores cannot be told from threads.
	 */
	apic->cores_hidden = cpuid->max_basic < 4 && apic->package_shift && cpuid->family != 0xf;
}

static void decode_legacy_amd(const struct tp_cpuid *cpuid, struct tp_apic *apic)
{
	struct tp_leaf basic = tp_leaf(cpuid, 1), extended = tp_leaf(cpuid, 0x8000001e);
	u32 sizes = tp_leaf(cpuid, 0x80000008).ecx;

	apic->id = cpuid->topoext ? extended.eax : tp_bits(basic.ebx, 31, 24);
	apic->package_shift = tp_bits(sizes, 15, 12);
	if (!apic->package_shift)
		apic->package_shift = get_count_order(tp_bits(sizes, 7, 0) + 1);

	/* Before Zen this field counts the cores of a compute unit, not threads. */
	if (cpuid->topoext && cpuid->family >= 0x17) {
		u32 thread_bits = get_count_order(tp_bits(extended.ebx, 15, 8) + 1);

		apic->core_shift = min(thread_bits, apic->package_shift);
	}
}

/* Dies that are no field of the APIC ID: a twelve-core Opteron's hold IDs 0-5 and 6-11. */
static void decode_amd_nodes(const struct tp_cpuid *cpuid, struct tp_apic *apic)
{
	u32 cpus = tp_bits(tp_leaf(cpuid, 0x80000008).ecx, 7, 0) + 1;
	u32 socket = tp_bits(tp_leaf(cpuid, 0x80000001).ebx, 31, 28);
	u32 node = tp_leaf(cpuid, 0x8000001e).ecx;

	if (cpuid->topoext) {
		apic->die_count = tp_bits(node, 10, 8) + 1;
		apic->cpus_per_die = cpus / apic->die_count;
		apic->die = tp_bits(node, 7, 0) % apic->die_count;
	} else if ((cpuid->family == 0x10 || cpuid->family == 0x15) && socket == AMD_SOCKET_G34 &&
		   cpus > 1 && !cpuid->hypervisor) {
		apic->die_count = 2;
		apic->cpus_per_die = cpus / 2;
		apic->die = apic->id - tp_block_start(apic->id, apic->package_shift) >=
			    apic->cpus_per_die;
	}
}

static void decode_amd(const struct tp_cpuid *cpuid, struct tp_apic *apic)
{
	if (decode_levels(cpuid, AMD_LEVELS_LEAF, apic))
		return;
	if (!decode_levels(cpuid, 0xb, apic))
		decode_legacy_amd(cpuid, apic);

	/* Whatever they report, Hygon's first models have the package from bit 6 up. */
	if (cpuid->vendor == TP_HYGON && cpuid->model <= 3 && !cpuid->hypervisor &&
	    apic->core_shift <= 6)
		apic->package_shift = 6;

	decode_amd_nodes(cpuid, apic);
}

void tp_decode_apic(const struct tp_cpuid *cpuid, struct tp_apic *apic)
{
	memset(apic, 0, sizeof(*apic));
	if (tp_is_amd_like(cpuid))
		decode_amd(cpuid, apic);
	else if (!decode_levels(cpuid, 0x1f, apic) && !decode_levels(cpuid, 0xb, apic))
		decode_legacy_intel(cpuid, apic);

	/* That is the broadcast address, which no CPU has. */
	apic->id = min(apic->id, TP_NO_ID - 1);
}

u8 tp_decode_core_type(const struct tp_cpuid *cpuid)
{
	if (tp_is_amd_like(cpuid)) {
		struct tp_leaf core = tp_leaf(cpuid, AMD_LEVELS_LEAF);

		if (!(core.eax & BIT(30)))
			return 0;
		return tp_bits(core.ebx, 31, 28) ? TP_EFFICIENCY : TP_PERFORMANCE;
	}

	switch (tp_bits(tp_leaf(cpuid, 0x1a).eax, 31, 24)) {
	case 0x20:
		return TP_EFFICIENCY;
	case 0x40:
		return TP_PERFORMANCE;
	default:
		return 0;
	}
}
