/* SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later */
/*
 * Pure decoders, from CPUID register values to facts. Any values at all are
 * valid input. The same sources run in the module and in libtopoprobe.
 *
 * The structs hold no pointers and no padding, because the topology snapshot
 * is made of them: a change to one needs a new TP_SNAPSHOT_VERSION. A quantity
 * that the processor does not reveal is 0, a string empty and an ID TP_NO_ID.
 */
#ifndef TP_CPUID_H
#define TP_CPUID_H

#ifdef __KERNEL__
#include <linux/bitops.h>
#include <linux/ctype.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/types.h>
#else
#include "kernel_shim.h"
#endif

#define TP_NO_ID		U32_MAX
#define TP_FEATURE_WORDS	10
#define TP_MAX_DESCRIPTORS	16
#define TP_MAX_TLBS		16

struct tp_leaf {
	u32 eax, ebx, ecx, edx;
};

/* Gives what the CPUID instruction gives on the CPU that is being decoded. */
typedef struct tp_leaf (*tp_cpuid_reader)(const void *context, u32 leaf, u32 subleaf);

struct tp_processor {
	u64 nominal_hz;
	u32 signature, family, model, stepping;
	u32 clflush_size;
	u32 general_counters, fixed_counters, counter_bits;
	u32 features[TP_FEATURE_WORDS];
	u8 descriptors[TP_MAX_DESCRIPTORS];	/* of leaf 2, up to the first 0 */
	char vendor[16];
	char brand[56];
	char name[48];
	char short_name[16];
	char cpu_type[24];
};

enum tp_cache_slot { TP_L1D, TP_L1I, TP_L2, TP_L3, TP_L4, TP_CACHE_SLOTS };

/* What a cache or a TLB holds. Up to TP_STORE, these are the codes of CPUID. */
enum tp_content { TP_DATA = 1, TP_INSTRUCTION, TP_UNIFIED, TP_LOAD, TP_STORE, TP_TRACE };

enum tp_inclusion { TP_NOT_INCLUSIVE = 1, TP_INCLUSIVE };
enum tp_write_policy { TP_WRITE_BACK = 1, TP_WRITE_THROUGH };
enum tp_replacement_policy { TP_LRU = 1, TP_PSEUDO_LRU };
enum tp_core_type { TP_PERFORMANCE = 1, TP_EFFICIENCY };

struct tp_cache {
	u64 size;
	u32 lines, sets, ways, line_size, partitions, micro_ops;
	u8 level;		/* 0 if there is no such cache */
	u8 type, inclusion, write_policy, replacement_policy;
	u8 reserved[3];
};

#define TP_PAGE_4K BIT(0)
#define TP_PAGE_2M BIT(1)
#define TP_PAGE_4M BIT(2)
#define TP_PAGE_1G BIT(3)

struct tp_tlb {
	u32 entries, ways;
	u8 level, type, page_sizes;
	u8 reserved;
};

/* What all cores of one kind have in common. A hybrid processor has several. */
struct tp_design {
	struct tp_cache caches[TP_CACHE_SLOTS];
	struct tp_tlb tlbs[TP_MAX_TLBS];
	u32 tlb_count;
	u32 reserved;
};

/*
 * Where one CPU is. Dies and cores count within their package. A cache's ID is
 * the first APIC ID reserved for it, which stays unique where caches of one
 * level differ in width. Where the core is not known, neither is who shares a
 * cache, and the ID stands for all such caches of the package.
 */
struct tp_place {
	u32 apic_id, package, die, core, thread;
	u32 cache_ids[TP_CACHE_SLOTS];
	u8 core_type;
	u8 reserved[3];
};

void tp_decode_processor(tp_cpuid_reader read, const void *context,
			 struct tp_processor *processor);
void tp_decode_cpu(tp_cpuid_reader read, const void *context, struct tp_design *design,
		   struct tp_place *place);

/* Features are numbered below 32 * TP_FEATURE_WORDS. Some numbers have no name. */
const char *tp_feature_name(unsigned int feature);
bool tp_has_feature(const struct tp_processor *processor, unsigned int feature);

bool tp_descriptor_is_known(u8 code);

struct tp_cpu_type {
	const char *cpu_type;
	const char *name;
	u8 counters;		/* general ones; 0 if that depends on the part */
};

/* OProfile's processor types. Past the last one comes NULL. */
const struct tp_cpu_type *tp_cpu_type(unsigned int index);

#endif
