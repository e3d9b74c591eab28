// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
/* The TLBs of one CPU. */
#include "decode.h"

void tp_add_tlb(struct tp_design *design, const struct tp_tlb *tlb)
{
	if (tlb->level && tlb->entries && tlb->page_sizes && tlb->ways <= tlb->entries &&
	    design->tlb_count < TP_MAX_TLBS)
		design->tlbs[design->tlb_count++] = *tlb;
}

/* Leaf 0x18, whose list may have holes. */
static void decode_listed(const struct tp_cpuid *cpuid, struct tp_design *design)
{
	u32 index, last = tp_leaf(cpuid, 0x18).eax;

	for (index = 0; index <= last && index < TP_MAX_SUBLEAVES; index++) {
		struct tp_leaf entry = tp_subleaf(cpuid, 0x18, index);
		struct tp_tlb tlb = {
			.type = tp_bits(entry.edx, 4, 0),
			.level = tp_bits(entry.edx, 7, 5),
			.ways = tp_bits(entry.ebx, 31, 16),
			.page_sizes = tp_bits(entry.ebx, 3, 0),
		};
		u64 entries = (u64)tlb.ways * entry.ecx;

		if (!tlb.type || tlb.type > TP_STORE || entries > U32_MAX)
			continue;

		tlb.entries = entries;
		if (entry.edx & BIT(8))
			tlb.ways = tlb.entries;
		tp_add_tlb(design, &tlb);
	}
}

/* Zen reports its first-level TLBs once for each page size that they hold. */
static bool merge_zen_tlb(struct tp_design *design, const struct tp_tlb *tlb)
{
	struct tp_tlb *known;

	for (known = design->tlbs; known < design->tlbs + design->tlb_count; known++) {
		if (known->level == 1 && tlb->level == 1 && known->type == tlb->type &&
		    known->entries == tlb->entries && known->ways == tlb->ways) {
			known->page_sizes |= tlb->page_sizes;
			return true;
		}
	}
	return false;
}

/* Leaves 0x80000005, 0x80000006 and 0x80000019: a data and an instruction TLB a register. */
static void decode_extended(const struct tp_cpuid *cpuid, struct tp_design *design)
{
	struct tp_leaf inner = tp_leaf(cpuid, 0x80000005), outer = tp_leaf(cpuid, 0x80000006);
	struct tp_leaf huge = tp_leaf(cpuid, 0x80000019);
	const struct {
		u32 value;
		u8 level, page_sizes;
		bool l1_layout;
	} pairs[] = {
		{ inner.ebx, 1, TP_PAGE_4K, true },
		{ inner.eax, 1, TP_PAGE_2M | TP_PAGE_4M, true },
		{ huge.eax, 1, TP_PAGE_1G, false },
		{ outer.ebx, 2, TP_PAGE_4K, false },
		{ outer.eax, 2, TP_PAGE_2M | TP_PAGE_4M, false },
		{ huge.ebx, 2, TP_PAGE_1G, false },
	};
	/* From Zen 5 on, second-level sizes come in units of 32. */
	u32 l2_unit = tp_leaf(cpuid, 0x80000021).eax & BIT(14) ? 32 : 1;
	bool zen = tp_is_amd_like(cpuid) && cpuid->family >= 0x17;
	unsigned int i;

	for (i = 0; i < 2 * ARRAY_SIZE(pairs); i++) {
		u32 half = pairs[i / 2].value >> (i % 2 ? 0 : 16), ways_code;
		struct tp_tlb tlb = {
			.level = pairs[i / 2].level,
			.type = i % 2 ? TP_INSTRUCTION : TP_DATA,
			.page_sizes = pairs[i / 2].page_sizes,
		};

		if (pairs[i / 2].l1_layout) {
			ways_code = tp_bits(half, 15, 8);
			tlb.entries = tp_bits(half, 7, 0);
			tlb.ways = tp_l1_ways(ways_code, tlb.entries);
		} else {
			ways_code = tp_bits(half, 15, 12);
			tlb.entries = tp_bits(half, 11, 0) * (tlb.level == 2 ? l2_unit : 1);
			tlb.ways = tp_l2_ways(ways_code, tlb.entries);
		}
		if (ways_code && !(zen && merge_zen_tlb(design, &tlb)))
			tp_add_tlb(design, &tlb);
	}
}

void tp_decode_tlbs(const struct tp_cpuid *cpuid, struct tp_design *design)
{
	if (!tp_is_amd_like(cpuid))
		decode_listed(cpuid, design);
	if (design->tlb_count)
		return;

	if (cpuid->vendor == TP_INTEL)
		tp_add_described_tlbs(cpuid, design);
	else
		decode_extended(cpuid, design);
}
