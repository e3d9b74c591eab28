// SPDX-License-Identifier: GPL-2.0
/* Energy counters and thermal sensors. A watt is a microjoule per step. */
#include <linux/math64.h>
#include <linux/processor.h>
#include <asm/msr-index.h>

#include "model.h"

#define FIXED_DRAM_UNIT		16
#define SKYLAKE_SERVER		0x55
#define READING_VALID		BIT(31)
#define OTHER_UNITS		0xa0003		/* 1/1024 s and 1/8 W */
#define DESIGN_POWER		(145 * 8)

const char *const xm_domain_names[DOMAINS] = { "package", "dram", "cores" };

static bool haswell_or_broadwell(void)
{
	return xm_generation->id >= XEON_HSW && xm_generation->id <= XEON_DE;
}

static u32 energy_count(const struct package *package, enum domain domain)
{
	bool fixed = domain == DOMAIN_DRAM &&
		     (haswell_or_broadwell() || boot_cpu_data.x86_model == SKYLAKE_SERVER);
	unsigned int unit = fixed ? FIXED_DRAM_UNIT : package->energy_unit;

	if (domain == DOMAIN_CORES && haswell_or_broadwell())
		return 0;
	return package->energy_origin[domain] +
	       mul_u64_u32_div(xm_tally_read(&package->microjoules[domain]), BIT(unit), 1000000);
}

void xm_energy_preset(struct package *package, enum domain domain, u32 raw)
{
	package->energy_origin[domain] += raw - energy_count(package, domain);
}

void xm_power_reset(struct package *package)
{
	static const u8 watts[DOMAINS] = { 83, 13, 52 };
	unsigned int i;

	package->energy_unit = xm_generation->energy_unit;
	package->asleep = false;
	package->celsius = 41 + 3 * package->id;
	for (i = 0; i < DOMAINS; i++) {
		xm_tally_pace(&package->microjoules[i], watts[i] + 3 * package->id, 0);
		xm_tally_set(&package->microjoules[i], 0);
		xm_energy_preset(package, i, 0x10000000 * (i + 1) + package->id);
	}
}

/* Returns false if there is no such register. */
bool xm_power_read(struct package *package, u32 msr, u64 *value)
{
	switch (msr) {
	case MSR_PKG_ENERGY_STATUS:
		*value = energy_count(package, DOMAIN_PACKAGE);
		return true;
	case MSR_DRAM_ENERGY_STATUS:
		*value = energy_count(package, DOMAIN_DRAM);
		return true;
	case MSR_PP0_ENERGY_STATUS:
		*value = energy_count(package, DOMAIN_CORES);
		return true;
	case MSR_RAPL_POWER_UNIT:
		*value = OTHER_UNITS | package->energy_unit << 8;
		return true;
	case MSR_PKG_POWER_INFO:
		*value = DESIGN_POWER;
		return true;
	case MSR_PKG_C6_RESIDENCY:
		*value = xm_tally_read(&package->sleep_ticks);
		return true;
	case MSR_IA32_TEMPERATURE_TARGET:
		*value = TJ_MAX << 16;
		return true;
	case MSR_IA32_THERM_STATUS:
		/* Cores run cooler than the package, so that reading the wrong sensor shows. */
		*value = READING_VALID | (TJ_MAX - package->celsius + 2) << 16;
		return true;
	case MSR_IA32_PACKAGE_THERM_STATUS:
		*value = READING_VALID | (TJ_MAX - package->celsius) << 16;
		return true;
	default:
		return false;
	}
}
