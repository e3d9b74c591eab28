// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
/* Runs the decoders in turn. */
#include "decode.h"

void tp_decode_processor(tp_cpuid_reader read, const void *context,
			 struct tp_processor *processor)
{
	struct tp_cpuid cpuid;

	memset(processor, 0, sizeof(*processor));
	tp_cpuid_open(&cpuid, read, context);
	tp_decode_identity(&cpuid, processor);
	tp_decode_features(&cpuid, processor);
	tp_decode_names(&cpuid, processor);
	tp_decode_pmu(&cpuid, processor);
	tp_read_descriptors(&cpuid, processor->descriptors);
}

void tp_decode_cpu(tp_cpuid_reader read, const void *context, struct tp_design *design,
		   struct tp_place *place)
{
	struct tp_cpuid cpuid;
	struct tp_apic apic;
	u32 in_package;

	tp_cpuid_open(&cpuid, read, context);
	tp_decode_apic(&cpuid, &apic);

	in_package = apic.id - tp_block_start(apic.id, apic.package_shift);
	memset(place, 0, sizeof(*place));
	place->core_type = tp_decode_core_type(&cpuid);
	place->apic_id = apic.id;
	place->package = apic.id >> apic.package_shift;
	place->die = apic.die;
	place->core = in_package >> apic.core_shift;
	place->thread = in_package - tp_block_start(in_package, apic.core_shift);
	if (apic.cores_hidden) {
		place->core = TP_NO_ID;
		place->thread = TP_NO_ID;
	}

	memset(design, 0, sizeof(*design));
	tp_decode_caches(&cpuid, &apic, design->caches, place->cache_ids);
	tp_decode_policies(&cpuid, design->caches);
	tp_decode_tlbs(&cpuid, design);
}
