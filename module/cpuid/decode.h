/* SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later */
/* What the decoders share among themselves. */
#ifndef TP_CPUID_DECODE_H
#define TP_CPUID_DECODE_H

#include "cpuid.h"

/* No list of subleaves is walked further, whatever the registers say. */
#define TP_MAX_SUBLEAVES 32

enum tp_vendor { TP_OTHER_VENDOR, TP_INTEL, TP_AMD, TP_HYGON, TP_CENTAUR };

enum tp_cpu_type_id {
	TP_TYPE_TIMER, TP_TYPE_PPRO, TP_TYPE_PII, TP_TYPE_PIII, TP_TYPE_P6_MOBILE, TP_TYPE_P4,
	TP_TYPE_P4_HT, TP_TYPE_CORE, TP_TYPE_CORE_2, TP_TYPE_CORE_I7, TP_TYPE_NEHALEM,
	TP_TYPE_WESTMERE, TP_TYPE_SANDYBRIDGE, TP_TYPE_IVYBRIDGE, TP_TYPE_HASWELL,
	TP_TYPE_BROADWELL, TP_TYPE_SKYLAKE, TP_TYPE_ATOM, TP_TYPE_SILVERMONT, TP_TYPE_GOLDMONT,
	TP_TYPE_GOLDMONTPLUS, TP_TYPE_KNL, TP_TYPE_ARCH, TP_TYPE_ATHLON, TP_TYPE_HAMMER,
	TP_TYPE_FAMILY10, TP_TYPE_FAMILY11, TP_TYPE_FAMILY12, TP_TYPE_FAMILY14, TP_TYPE_FAMILY15,
	TP_TYPE_AMD_GENERIC,
};

/* One CPU's CPUID, with the facts that every decoder needs. */
struct tp_cpuid {
	tp_cpuid_reader read;
	const void *context;
	u32 max_basic, max_extended;
	char vendor_id[13];
	enum tp_vendor vendor;
	u32 signature, family, model, stepping;
	bool hypervisor;
	bool topoext;		/* leaves 0x8000001d and 0x8000001e are valid */
};

/*
 * An APIC ID is a row of bit fields: package, die, core and thread. Each shift
 * drops the fields below its own. A level that does not exist has no bits.
 */
struct tp_apic {
	u32 id;
	u32 core_shift, package_shift;
	u32 die;
	u32 die_count, cpus_per_die;	/* only where AMD counts dies apart from the ID */
	bool cores_hidden;
};

static inline u32 tp_bits(u32 value, unsigned int high, unsigned int low)
{
	return (value >> low) & (U32_MAX >> (31 - high + low));
}

/* The first ID of the block of 2^@shift that holds @id. */
static inline u32 tp_block_start(u32 id, u32 shift)
{
	return id >> shift << shift;
}

static inline bool tp_is_amd_like(const struct tp_cpuid *cpuid)
{
	return cpuid->vendor == TP_AMD || cpuid->vendor == TP_HYGON;
}

/* leaf.c */
void tp_cpuid_open(struct tp_cpuid *cpuid, tp_cpuid_reader read, const void *context);
struct tp_leaf tp_subleaf(const struct tp_cpuid *cpuid, u32 leaf, u32 subleaf);

static inline struct tp_leaf tp_leaf(const struct tp_cpuid *cpuid, u32 leaf)
{
	return tp_subleaf(cpuid, leaf, 0);
}

/* The ways that leaves 0x80000005 (L1) and 0x80000006 (L2) mean by @code, or 0. */
u32 tp_l1_ways(u32 code, u32 entries);
u32 tp_l2_ways(u32 code, u32 entries);

void tp_decode_identity(const struct tp_cpuid *cpuid, struct tp_processor *processor);
void tp_decode_features(const struct tp_cpuid *cpuid, struct tp_processor *processor);
void tp_decode_names(const struct tp_cpuid *cpuid, struct tp_processor *processor);
enum tp_cpu_type_id tp_decode_cpu_type(const struct tp_cpuid *cpuid);
void tp_decode_pmu(const struct tp_cpuid *cpuid, struct tp_processor *processor);

void tp_decode_apic(const struct tp_cpuid *cpuid, struct tp_apic *apic);
u8 tp_decode_core_type(const struct tp_cpuid *cpuid);

void tp_decode_caches(const struct tp_cpuid *cpuid, const struct tp_apic *apic,
		      struct tp_cache *caches, u32 *ids);
void tp_decode_policies(const struct tp_cpuid *cpuid, struct tp_cache *caches);
void tp_decode_tlbs(const struct tp_cpuid *cpuid, struct tp_design *design);

/* These take what they are given if it makes sense, and its place is still free. */
struct tp_cache *tp_add_cache(struct tp_cache *caches, const struct tp_cache *cache);
void tp_add_tlb(struct tp_design *design, const struct tp_tlb *tlb);

/* descriptors.c */
void tp_read_descriptors(const struct tp_cpuid *cpuid, u8 *codes);
void tp_add_described_caches(const struct tp_cpuid *cpuid, struct tp_cache *caches,
			     bool trace_only);
void tp_add_described_tlbs(const struct tp_cpuid *cpuid, struct tp_design *design);

#endif
