// SPDX-License-Identifier: GPL-2.0
#include <linux/cache.h>
#include <linux/processor.h>
#include <asm/cpufeature.h>

#include "tables.h"

const struct tp_generation *tp_generation __ro_after_init;

static const struct tp_generation *generation_of(unsigned int model)
{
	switch (model) {
	case 0x2d:
		return &tp_sandybridge;
	case 0x3e:
		return &tp_ivybridge;
	case 0x3f:
		return &tp_haswell;
	case 0x4f:
		return &tp_broadwell;
	case 0x56:
		return &tp_broadwell_de;
	default:
		return NULL;
	}
}

void __init tp_generation_init(void)
{
	/* A guest shows the host's model, and its registers fault or read as zero. */
	if (boot_cpu_has(X86_FEATURE_HYPERVISOR))
		return;
	if (boot_cpu_data.x86_vendor == X86_VENDOR_INTEL && boot_cpu_data.x86 == 6)
		tp_generation = generation_of(boot_cpu_data.x86_model);
}
