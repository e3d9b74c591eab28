// SPDX-License-Identifier: GPL-2.0
#include <linux/bitfield.h>
#include <linux/processor.h>
#include <linux/smp.h>
#include <asm/cpufeature.h>
#include <asm/msr-index.h>

#include "sensors.h"

#define ENERGY_UNIT		GENMASK_ULL(12, 8)
#define FIXED_DRAM_SHIFT	16
#define DEGREES_TJMAX		GENMASK_ULL(23, 16)
#define DEGREES_BELOW		GENMASK_ULL(22, 16)
#define DEGREES_VALID		BIT_ULL(31)

/* Below this shift a unit would be absurdly large; above it, a wrap could slip past the poll. */
#define FEWEST_SHIFT		8
#define MOST_SHIFT		18

static const struct tp_registers energy_registers = { .counter = { MSR_PKG_ENERGY_STATUS } };

static const struct tp_box_kind energy_kind = {
	.boxes = TP_ENERGY_DOMAINS, .counters = 1, .bits = 32,
	.registers = &energy_registers,
};

static const u16 energy_msrs[TP_ENERGY_DOMAINS] = {
	[TOPOPROBE_ENERGY_PACKAGE] = MSR_PKG_ENERGY_STATUS,
	[TOPOPROBE_ENERGY_DRAM] = MSR_DRAM_ENERGY_STATUS,
	[TOPOPROBE_ENERGY_CORES] = MSR_PP0_ENERGY_STATUS,
};

/* Server parts from Haswell to Ice Lake, and Xeon Phi: DRAM ignores the unit register. */
static const u8 fixed_dram_unit_models[] = { 0x3f, 0x4f, 0x55, 0x56, 0x57, 0x6a, 0x6c, 0x85 };

/* Atoms of the Silvermont line, where the unit register means something else. */
static const u8 other_unit_models[] = { 0x37, 0x4a, 0x4c, 0x5a, 0x5d, 0x75 };

static bool model_among(const u8 *models, size_t nr)
{
	return boot_cpu_data.x86 == 6 && memchr(models, boot_cpu_data.x86_model, nr);
}

static int add_energy(struct tp_uncore *uncore, unsigned int domain, unsigned int shift)
{
	struct tp_box *box = tp_box_create(uncore, &energy_kind, TOPOPROBE_BOX_ENERGY, domain);
	u64 energy;

	if (!box)
		return -ENOMEM;
	box->msr_offset = energy_msrs[domain] - MSR_PKG_ENERGY_STATUS;
	box->energy_shift = shift;
	if (domain == TOPOPROBE_ENERGY_DRAM &&
	    model_among(fixed_dram_unit_models, ARRAY_SIZE(fixed_dram_unit_models)))
		box->energy_shift = FIXED_DRAM_SHIFT;

	/* A domain that the part does not meter stays at 0. */
	if (tp_box_read_counter(box, 0, &energy) || !lower_32_bits(energy)) {
		pr_debug("package %u: energy MSR %#x: rejected: faults or reads 0\n", uncore->id,
			 energy_msrs[domain]);
		tp_box_destroy(box);
	}
	return 0;
}

int tp_sensors_discover(struct tp_uncore *uncore)
{
	unsigned int domain, shift;
	u64 unit, target, status;

	/* With several dies these registers speak for one die, not for the package. */
	if (boot_cpu_data.x86_vendor != X86_VENDOR_INTEL || boot_cpu_has(X86_FEATURE_HYPERVISOR) ||
	    topology_max_dies_per_package() > 1 || uncore->reader < 0)
		return 0;

	if (!tp_msr_read(MSR_IA32_TEMPERATURE_TARGET, &target) && target != U64_MAX &&
	    !tp_msr_read(MSR_IA32_PACKAGE_THERM_STATUS, &status))
		uncore->tjmax = FIELD_GET(DEGREES_TJMAX, target);

	if (model_among(other_unit_models, ARRAY_SIZE(other_unit_models)) ||
	    tp_msr_read(MSR_RAPL_POWER_UNIT, &unit))
		return 0;
	shift = FIELD_GET(ENERGY_UNIT, unit);
	if (shift < FEWEST_SHIFT || shift > MOST_SHIFT)
		return 0;
	for (domain = 0; domain < TP_ENERGY_DOMAINS; domain++)
		if (add_energy(uncore, domain, shift))
			return -ENOMEM;
	return 0;
}

int tp_temperature_read(const struct tp_uncore *uncore, int *millidegrees)
{
	u64 status;

	if (tp_msr_read(MSR_IA32_PACKAGE_THERM_STATUS, &status) || status == U64_MAX ||
	    !(status & DEGREES_VALID))
		return -ENODATA;
	*millidegrees = (uncore->tjmax - (int)FIELD_GET(DEGREES_BELOW, status)) * 1000;
	return 0;
}

static void read_idle_here(void *sum)
{
	u64 c2, c3, c6;

	if (!tp_msr_read(MSR_PKG_C2_RESIDENCY, &c2) && !tp_msr_read(MSR_PKG_C3_RESIDENCY, &c3) &&
	    !tp_msr_read(MSR_PKG_C6_RESIDENCY, &c6))
		*(u64 *)sum = c2 + c3 + c6;
}

/* How long the whole package has slept. Only then does its memory sleep too. */
int tp_idle_read(const struct tp_uncore *uncore, u64 *ticks)
{
	*ticks = U64_MAX;
	if (uncore->awake && uncore->reader >= 0)
		smp_call_function_single(uncore->reader, read_idle_here, ticks, true);
	return *ticks == U64_MAX ? -EIO : 0;
}
