// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
/*
 * The one-byte descriptors of leaf 2, after "Encoding of CPUID Leaf 2
 * Descriptors" in volume 2A of Intel's Software Developer's Manual. Codes 0x39
 * to 0x3e and 0x73 are from Intel's application note 485.
 */
#include "decode.h"

#define FULL 0xff

/* A sectored cache has two lines to a tag. */
static const struct cache_descriptor {
	u8 code, level, type;
	u16 kilo;		/* KiB, or thousands of micro-ops */
	u8 ways, line_size;
	bool sectored;
} cache_descriptors[] = {
#define CACHE(code, level, type, kib, ways, line) { code, level, TP_##type, kib, ways, line, false }
#define SECTORED(code, level, kib, ways) { code, level, TP_UNIFIED, kib, ways, 64, true }
	CACHE(0x06, 1, INSTRUCTION, 8, 4, 32),
	CACHE(0x08, 1, INSTRUCTION, 16, 4, 32),
	CACHE(0x09, 1, INSTRUCTION, 32, 4, 64),
	CACHE(0x0a, 1, DATA, 8, 2, 32),
	CACHE(0x0c, 1, DATA, 16, 4, 32),
	CACHE(0x0d, 1, DATA, 16, 4, 64),
	CACHE(0x0e, 1, DATA, 24, 6, 64),
	CACHE(0x1d, 2, UNIFIED, 128, 2, 64),
	CACHE(0x21, 2, UNIFIED, 256, 8, 64),
	SECTORED(0x22, 3, 512, 4),
	SECTORED(0x23, 3, 1024, 8),
	CACHE(0x24, 2, UNIFIED, 1024, 16, 64),
	SECTORED(0x25, 3, 2048, 8),
	SECTORED(0x29, 3, 4096, 8),
	CACHE(0x2c, 1, DATA, 32, 8, 64),
	CACHE(0x30, 1, INSTRUCTION, 32, 8, 64),
	SECTORED(0x39, 2, 128, 4),
	SECTORED(0x3a, 2, 192, 6),
	SECTORED(0x3b, 2, 128, 2),
	SECTORED(0x3c, 2, 256, 4),
	SECTORED(0x3d, 2, 384, 6),
	SECTORED(0x3e, 2, 512, 4),
	CACHE(0x41, 2, UNIFIED, 128, 4, 32),
	CACHE(0x42, 2, UNIFIED, 256, 4, 32),
	CACHE(0x43, 2, UNIFIED, 512, 4, 32),
	CACHE(0x44, 2, UNIFIED, 1024, 4, 32),
	CACHE(0x45, 2, UNIFIED, 2048, 4, 32),
	CACHE(0x46, 3, UNIFIED, 4096, 4, 64),
	CACHE(0x47, 3, UNIFIED, 8192, 8, 64),
	CACHE(0x48, 2, UNIFIED, 3072, 12, 64),
	CACHE(0x49, 2, UNIFIED, 4096, 16, 64),
	CACHE(0x4a, 3, UNIFIED, 6144, 12, 64),
	CACHE(0x4b, 3, UNIFIED, 8192, 16, 64),
	CACHE(0x4c, 3, UNIFIED, 12288, 12, 64),
	CACHE(0x4d, 3, UNIFIED, 16384, 16, 64),
	CACHE(0x4e, 2, UNIFIED, 6144, 24, 64),
	CACHE(0x60, 1, DATA, 16, 8, 64),
	CACHE(0x66, 1, DATA, 8, 4, 64),
	CACHE(0x67, 1, DATA, 16, 4, 64),
	CACHE(0x68, 1, DATA, 32, 4, 64),
	CACHE(0x70, 1, TRACE, 12, 8, 0),
	CACHE(0x71, 1, TRACE, 16, 8, 0),
	CACHE(0x72, 1, TRACE, 32, 8, 0),
	CACHE(0x73, 1, TRACE, 64, 8, 0),
	CACHE(0x78, 2, UNIFIED, 1024, 4, 64),
	SECTORED(0x79, 2, 128, 8),
	SECTORED(0x7a, 2, 256, 8),
	SECTORED(0x7b, 2, 512, 8),
	SECTORED(0x7c, 2, 1024, 8),
	CACHE(0x7d, 2, UNIFIED, 2048, 8, 64),
	CACHE(0x7f, 2, UNIFIED, 512, 2, 64),
	CACHE(0x80, 2, UNIFIED, 512, 8, 64),
	CACHE(0x82, 2, UNIFIED, 256, 8, 32),
	CACHE(0x83, 2, UNIFIED, 512, 8, 32),
	CACHE(0x84, 2, UNIFIED, 1024, 8, 32),
	CACHE(0x85, 2, UNIFIED, 2048, 8, 32),
	CACHE(0x86, 2, UNIFIED, 512, 4, 64),
	CACHE(0x87, 2, UNIFIED, 1024, 8, 64),
	CACHE(0xd0, 3, UNIFIED, 512, 4, 64),
	CACHE(0xd1, 3, UNIFIED, 1024, 4, 64),
	CACHE(0xd2, 3, UNIFIED, 2048, 4, 64),
	CACHE(0xd6, 3, UNIFIED, 1024, 8, 64),
	CACHE(0xd7, 3, UNIFIED, 2048, 8, 64),
	CACHE(0xd8, 3, UNIFIED, 4096, 8, 64),
	CACHE(0xdc, 3, UNIFIED, 1536, 12, 64),
	CACHE(0xdd, 3, UNIFIED, 3072, 12, 64),
	CACHE(0xde, 3, UNIFIED, 6144, 12, 64),
	CACHE(0xe2, 3, UNIFIED, 2048, 16, 64),
	CACHE(0xe3, 3, UNIFIED, 4096, 16, 64),
	CACHE(0xe4, 3, UNIFIED, 8192, 16, 64),
	CACHE(0xea, 3, UNIFIED, 12288, 24, 64),
	CACHE(0xeb, 3, UNIFIED, 18432, 24, 64),
	CACHE(0xec, 3, UNIFIED, 24576, 24, 64),
	{}
};

#define K4 TP_PAGE_4K
#define M2 TP_PAGE_2M
#define M4 TP_PAGE_4M
#define G1 TP_PAGE_1G

/* A code may have two rows. With 0 ways, the manual does not give them. */
static const struct tlb_descriptor {
	u8 code, level, type, page_sizes;
	u16 entries;
	u8 ways;
} tlb_descriptors[] = {
	{ 0x01, 1, TP_INSTRUCTION, K4, 32, 4 },
	{ 0x02, 1, TP_INSTRUCTION, M4, 2, FULL },
	{ 0x03, 1, TP_DATA, K4, 64, 4 },
	{ 0x04, 1, TP_DATA, M4, 8, 4 },
	{ 0x05, 2, TP_DATA, M4, 32, 4 },
	{ 0x0b, 1, TP_INSTRUCTION, M4, 4, 4 },
	{ 0x4f, 1, TP_INSTRUCTION, K4, 32, 0 },
	{ 0x50, 1, TP_INSTRUCTION, K4 | M2 | M4, 64, 0 },
	{ 0x51, 1, TP_INSTRUCTION, K4 | M2 | M4, 128, 0 },
	{ 0x52, 1, TP_INSTRUCTION, K4 | M2 | M4, 256, 0 },
	{ 0x55, 1, TP_INSTRUCTION, M2 | M4, 7, FULL },
	{ 0x56, 1, TP_DATA, M4, 16, 4 },
	{ 0x57, 1, TP_DATA, K4, 16, 4 },
	{ 0x59, 1, TP_DATA, K4, 16, FULL },
	{ 0x5a, 1, TP_DATA, M2 | M4, 32, 4 },
	{ 0x5b, 1, TP_DATA, K4 | M4, 64, 0 },
	{ 0x5c, 1, TP_DATA, K4 | M4, 128, 0 },
	{ 0x5d, 1, TP_DATA, K4 | M4, 256, 0 },
	{ 0x61, 1, TP_INSTRUCTION, K4, 48, FULL },
	{ 0x63, 1, TP_DATA, M2 | M4, 32, 4 },
	{ 0x63, 1, TP_DATA, G1, 4, 4 },
	{ 0x64, 1, TP_DATA, K4, 512, 4 },
	{ 0x6a, 1, TP_DATA, K4, 64, 8 },
	{ 0x6b, 2, TP_DATA, K4, 256, 8 },
	{ 0x6c, 2, TP_DATA, M2 | M4, 128, 8 },
	{ 0x6d, 2, TP_DATA, G1, 16, FULL },
	{ 0x76, 1, TP_INSTRUCTION, M2 | M4, 8, FULL },
	{ 0xa0, 1, TP_DATA, K4, 32, FULL },
	{ 0xb0, 1, TP_INSTRUCTION, K4, 128, 4 },
	{ 0xb1, 1, TP_INSTRUCTION, M2 | M4, 8, 4 },
	{ 0xb2, 1, TP_INSTRUCTION, K4, 64, 4 },
	{ 0xb3, 1, TP_DATA, K4, 128, 4 },
	{ 0xb4, 2, TP_DATA, K4, 256, 4 },
	{ 0xb5, 1, TP_INSTRUCTION, K4, 64, 8 },
	{ 0xb6, 1, TP_INSTRUCTION, K4, 128, 8 },
	{ 0xba, 2, TP_DATA, K4, 64, 4 },
	{ 0xc0, 1, TP_DATA, K4 | M4, 8, 4 },
	{ 0xc1, 2, TP_UNIFIED, K4 | M2, 1024, 8 },
	{ 0xc2, 1, TP_DATA, K4 | M2, 16, 4 },
	{ 0xc3, 2, TP_UNIFIED, K4 | M2, 1536, 6 },
	{ 0xc3, 2, TP_UNIFIED, G1, 16, 4 },
	{ 0xc4, 1, TP_DATA, M2 | M4, 32, 4 },
	{ 0xca, 2, TP_UNIFIED, K4, 512, 4 },
	{}
};

/* No further cache, prefetch sizes, and "see leaf 0x18" and "see leaf 4". */
static const u8 remarks[] = { 0x40, 0xf0, 0xf1, 0xfe, 0xff };

/* Fills in TP_MAX_DESCRIPTORS bytes, of which at least the last is 0. */
void tp_read_descriptors(const struct tp_cpuid *cpuid, u8 *codes)
{
	struct tp_leaf leaf = tp_leaf(cpuid, 2);
	const u32 registers[] = { leaf.eax, leaf.ebx, leaf.ecx, leaf.edx };
	unsigned int byte;

	memset(codes, 0, TP_MAX_DESCRIPTORS);
	/* Byte 0 is a repeat count, and a register with bit 31 set is reserved. */
	for (byte = 1; byte < sizeof(registers); byte++) {
		u32 value = registers[byte / 4];
		u8 code = value >> (byte % 4 * 8);

		if (code && !(value & BIT(31)))
			*codes++ = code;
	}
}

bool tp_descriptor_is_known(u8 code)
{
	const struct cache_descriptor *cache;
	const struct tlb_descriptor *tlb;

	for (cache = cache_descriptors; cache->code; cache++)
		if (cache->code == code)
			return true;
	for (tlb = tlb_descriptors; tlb->code; tlb++)
		if (tlb->code == code)
			return true;
	return memchr(remarks, code, sizeof(remarks));
}

static void add_cache(const struct tp_cpuid *cpuid, struct tp_cache *caches,
		      const struct cache_descriptor *row)
{
	struct tp_cache cache = { .level = row->level, .type = row->type, .ways = row->ways };

	if (row->code == 0x49 && cpuid->family == 0xf && cpuid->model == 6)
		cache.level = 3;

	if (row->type == TP_TRACE) {
		cache.micro_ops = row->kilo * 1024;
	} else {
		cache.line_size = row->line_size;
		cache.lines = row->kilo * 1024 / row->line_size;
		cache.partitions = row->sectored ? 2 : 1;
	}
	tp_add_cache(caches, &cache);
}

void tp_add_described_caches(const struct tp_cpuid *cpuid, struct tp_cache *caches,
			     bool trace_only)
{
	const struct cache_descriptor *row;
	u8 codes[TP_MAX_DESCRIPTORS], *code;

	/* Cyrix gives the codes other meanings, and VIA names Intel's caches, not its own. */
	if (cpuid->vendor != TP_INTEL)
		return;

	tp_read_descriptors(cpuid, codes);
	for (code = codes; *code; code++)
		for (row = cache_descriptors; row->code; row++)
			if (row->code == *code && (!trace_only || row->type == TP_TRACE))
				add_cache(cpuid, caches, row);
}

static void add_tlb(struct tp_design *design, const struct tlb_descriptor *row)
{
	struct tp_tlb tlb = {
		.level = row->level,
		.type = row->type,
		.page_sizes = row->page_sizes,
		.entries = row->entries,
		.ways = tp_l1_ways(row->ways, row->entries),
	};

	tp_add_tlb(design, &tlb);
}

void tp_add_described_tlbs(const struct tp_cpuid *cpuid, struct tp_design *design)
{
	const struct tlb_descriptor *row;
	u8 codes[TP_MAX_DESCRIPTORS], *code;

	tp_read_descriptors(cpuid, codes);
	for (code = codes; *code; code++)
		for (row = tlb_descriptors; row->code; row++)
			if (row->code == *code)
				add_tlb(design, row);
}
