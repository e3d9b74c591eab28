// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
/* The caches of one CPU, and the IDs by which CPUs that share one find each other. */
#include "decode.h"

struct tp_cache *tp_add_cache(struct tp_cache *caches, const struct tp_cache *cache)
{
	struct tp_cache *slot;
	u32 lines_per_set;

	if (cache->level < 1 || cache->level > 4 || (!cache->lines && !cache->micro_ops))
		return NULL;

	if (cache->level > 1)
		slot = &caches[TP_L2 + cache->level - 2];
	else if (cache->type == TP_DATA || cache->type == TP_UNIFIED)
		slot = &caches[TP_L1D];
	else
		slot = &caches[TP_L1I];
	if (slot->level)
		return NULL;

	*slot = *cache;
	slot->size = (u64)slot->lines * slot->line_size;
	if (slot->lines && slot->ways >= slot->lines) {
		slot->ways = slot->lines;
		slot->sets = 1;
		return slot;
	}

	/* HT Assist leaves an Opteron's L3 with no whole number of sets. */
	lines_per_set = slot->ways * (slot->partitions ?: 1);
	if (lines_per_set && slot->lines % lines_per_set == 0)
		slot->sets = slot->lines / lines_per_set;
	return slot;
}

/* Knights Landing and Knights Mill list an L3 that they do not have. */
static bool is_phantom(const struct tp_cpuid *cpuid, const struct tp_cache *cache)
{
	return cache->level == 3 && tp_decode_cpu_type(cpuid) == TP_TYPE_KNL;
}

/* Leaves 4 and 0x8000001d. Returns whether they list any cache. */
static bool decode_listed(const struct tp_cpuid *cpuid, u32 leaf, const struct tp_apic *apic,
			  struct tp_cache *caches, u32 *ids)
{
	bool found = false;
	u32 index;

	for (index = 0; index < TP_MAX_SUBLEAVES; index++) {
		struct tp_leaf entry = tp_subleaf(cpuid, leaf, index);
		u32 reserved_ids = tp_bits(entry.eax, 25, 14) + 1;
		struct tp_cache *added, cache = {
			.type = tp_bits(entry.eax, 4, 0),
			.level = tp_bits(entry.eax, 7, 5),
			.ways = tp_bits(entry.ebx, 31, 22) + 1,
			.partitions = tp_bits(entry.ebx, 21, 12) + 1,
			.line_size = tp_bits(entry.ebx, 11, 0) + 1,
			.inclusion = entry.edx & BIT(1) ? TP_INCLUSIVE : TP_NOT_INCLUSIVE,
		};
		u64 lines = ((u64)entry.ecx + 1) * cache.ways * cache.partitions;

		if (!cache.type)
			break;
		if (cache.type > TP_UNIFIED || lines > U32_MAX || is_phantom(cpuid, &cache))
			continue;

		cache.lines = lines;
		if (entry.eax & BIT(9))
			cache.ways = cache.lines;
		added = tp_add_cache(caches, &cache);
		if (added) {
			ids[added - caches] = tp_block_start(apic->id,
							     get_count_order(reserved_ids));
			found = true;
		}
	}
	return found;
}

/* Both layouts of the extended leaves end in lines per tag and line size. */
static void add_l1_layout(struct tp_cache *caches, u8 level, u8 type, u32 value)
{
	struct tp_cache cache = {
		.level = level,
		.type = type,
		.partitions = tp_bits(value, 15, 8),
		.line_size = tp_bits(value, 7, 0),
	};

	if (!cache.line_size)
		return;
	cache.lines = tp_bits(value, 31, 24) * 1024 / cache.line_size;
	cache.ways = tp_l1_ways(tp_bits(value, 23, 16), cache.lines);
	tp_add_cache(caches, &cache);
}

static void add_l2_layout(struct tp_cache *caches, u8 level, u32 kib, u32 value, u32 dies)
{
	u32 ways_code = tp_bits(value, 15, 12);
	struct tp_cache cache = {
		.level = level,
		.type = TP_UNIFIED,
		.partitions = tp_bits(value, 11, 8),
		.line_size = tp_bits(value, 7, 0),
	};

	/* Code 0 is a disabled cache. With code 9, only leaf 0x8000001d is to be believed. */
	if (!cache.line_size || !ways_code || ways_code == 9 || kib > U32_MAX / 1024)
		return;
	cache.lines = kib * 1024 / cache.line_size;
	cache.ways = tp_l2_ways(ways_code, cache.lines) / dies;
	cache.lines /= dies;
	tp_add_cache(caches, &cache);
}

static u32 corrected_l2_kib(const struct tp_cpuid *cpuid, u32 kib)
{
	if (cpuid->vendor == TP_AMD) {
		/* Erratum T13 of the first Duron and Thunderbird steppings. */
		if (cpuid->signature == 0x630)
			return 64;
		if (cpuid->signature == 0x640 || cpuid->signature == 0x641)
			return 256;
	}
	if (cpuid->vendor == TP_CENTAUR && cpuid->signature == 0x691 && kib == 65)
		return 64;
	return kib;
}

/* Leaves 0x80000005 and 0x80000006. Intel fills in the L2 alone. */
static void decode_extended(const struct tp_cpuid *cpuid, const struct tp_apic *apic,
			    struct tp_cache *caches)
{
	struct tp_leaf inner = tp_leaf(cpuid, 0x80000005), outer = tp_leaf(cpuid, 0x80000006);

	if (cpuid->vendor != TP_INTEL) {
		add_l1_layout(caches, 1, TP_DATA, inner.ecx);
		add_l1_layout(caches, 1, TP_INSTRUCTION, inner.edx);
	}

	/* Samuel 2 and Ezra */
	if (cpuid->vendor == TP_CENTAUR && cpuid->family == 6 &&
	    (cpuid->model == 7 || cpuid->model == 8))
		add_l1_layout(caches, 2, TP_UNIFIED, outer.ecx);
	else
		add_l2_layout(caches, 2, corrected_l2_kib(cpuid, tp_bits(outer.ecx, 31, 16)),
			      outer.ecx, 1);

	/* The size and the ways are the sums over the package's dies. */
	if (tp_is_amd_like(cpuid))
		add_l2_layout(caches, 3, tp_bits(outer.edx, 31, 18) * 512, outer.edx,
			      apic->die_count ?: 1);
}

/* Who shares a cache, where no leaf says so. */
static u32 implied_id(const struct tp_cpuid *cpuid, const struct tp_apic *apic, unsigned int slot)
{
	bool compute_units = cpuid->vendor == TP_AMD && cpuid->family == 0x15 && !cpuid->hypervisor;

	if (slot >= TP_L3)
		return tp_block_start(apic->id, apic->package_shift) +
		       apic->die * apic->cpus_per_die;
	return tp_block_start(apic->id, compute_units && slot != TP_L1D ? 1 : apic->core_shift);
}

void tp_decode_caches(const struct tp_cpuid *cpuid, const struct tp_apic *apic,
		      struct tp_cache *caches, u32 *ids)
{
	unsigned int slot;
	bool listed;

	for (slot = 0; slot < TP_CACHE_SLOTS; slot++)
		ids[slot] = implied_id(cpuid, apic, slot);

	if (tp_is_amd_like(cpuid))
		listed = cpuid->topoext && decode_listed(cpuid, 0x8000001d, apic, caches, ids);
	else
		listed = decode_listed(cpuid, 4, apic, caches, ids);

	/* Before Zen, AMD's L3 belongs to a die, whose IDs need not be an aligned block. */
	if (cpuid->vendor == TP_AMD && cpuid->family < 0x17 && apic->die_count > 1)
		ids[TP_L3] = implied_id(cpuid, apic, TP_L3);

	/* Leaf 4 leaves out a trace cache. */
	tp_add_described_caches(cpuid, caches, listed);
	if (!listed)
		decode_extended(cpuid, apic, caches);

	for (slot = 0; slot < TP_CACHE_SLOTS; slot++)
		if (!caches[slot].level)
			ids[slot] = TP_NO_ID;
}
