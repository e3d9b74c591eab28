// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
/*
 * Write and replacement policies. CPUID has no field for either, so they come
 * from the vendors' manuals, and a design that those do not cover has none.
 */
#include "decode.h"

#define BACK	TP_WRITE_BACK
#define THROUGH	TP_WRITE_THROUGH

/* By enum tp_cache_slot: L1d, L1i, L2, L3. */
struct policies {
	u8 write[TP_CACHE_SLOTS];
	u8 replacement[TP_CACHE_SLOTS];
};

static const struct policies write_back = { .write = { BACK, 0, BACK, BACK } };

/* Intel's Optimization Reference Manual (248966) has a table of caches for each design. */
static const struct policies *intel_policies(const struct tp_cpuid *cpuid)
{
	/* "Pentium 4 and Intel Xeon Processor Cache Parameters", and the text above it */
	static const struct policies netburst = {
		.write = { THROUGH, 0, BACK, BACK },
		.replacement = { TP_PSEUDO_LRU, TP_PSEUDO_LRU, TP_PSEUDO_LRU, TP_PSEUDO_LRU },
	};

	switch (tp_decode_cpu_type(cpuid)) {
	case TP_TYPE_P4:
	case TP_TYPE_P4_HT:
		return &netburst;
	/* The "Cache Parameters" tables of these designs, under "Update Policy" */
	case TP_TYPE_P6_MOBILE:
	case TP_TYPE_CORE:
	case TP_TYPE_CORE_2:
	case TP_TYPE_CORE_I7:
	case TP_TYPE_WESTMERE:
	case TP_TYPE_SANDYBRIDGE:
	case TP_TYPE_IVYBRIDGE:
	case TP_TYPE_HASWELL:
	case TP_TYPE_BROADWELL:
	case TP_TYPE_SKYLAKE:
		return &write_back;
	default:
		return NULL;
	}
}

/* AMD's Software Optimization Guides describe each cache in their chapter 2. */
static const struct policies *amd_policies(const struct tp_cpuid *cpuid)
{
	static const struct policies bulldozer = {
		.write = { THROUGH, 0, BACK, BACK },
		.replacement = { [TP_L1I] = TP_LRU },
	};
	static const struct policies jaguar = {
		.write = { BACK, 0, BACK },
		.replacement = { [TP_L1I] = TP_LRU },
	};

	switch (cpuid->family) {
	case 0x15:	/* publication 47414 */
		return &bulldozer;
	case 0x16:	/* 52128 */
		return &jaguar;
	case 0x17:	/* 55723 */
	case 0x19:	/* 56665 and 57647 */
	case 0x1a:	/* 58455 */
		return &write_back;
	default:
		return NULL;
	}
}

void tp_decode_policies(const struct tp_cpuid *cpuid, struct tp_cache *caches)
{
	const struct policies *policies = NULL;
	unsigned int slot;

	if (cpuid->vendor == TP_INTEL)
		policies = intel_policies(cpuid);
	else if (cpuid->vendor == TP_AMD)
		policies = amd_policies(cpuid);

	for (slot = 0; policies && slot < TP_CACHE_SLOTS; slot++) {
		if (caches[slot].level) {
			caches[slot].write_policy = policies->write[slot];
			caches[slot].replacement_policy = policies->replacement[slot];
		}
	}
}
