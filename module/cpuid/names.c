// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
/* What a processor is called: by people, by LIKWID and by OProfile. */
#include "decode.h"

static const struct tp_cpu_type cpu_types[] = {
	[TP_TYPE_TIMER]		= { "timer", "No counters that OProfile knows", 0 },
	[TP_TYPE_PPRO]		= { "i386/ppro", "Intel Pentium Pro", 2 },
	[TP_TYPE_PII]		= { "i386/pii", "Intel Pentium II", 2 },
	[TP_TYPE_PIII]		= { "i386/piii", "Intel Pentium III", 2 },
	[TP_TYPE_P6_MOBILE]	= { "i386/p6_mobile", "Intel Pentium M", 2 },
	[TP_TYPE_P4]		= { "i386/p4", "Intel Pentium 4", 18 },
	[TP_TYPE_P4_HT]		= { "i386/p4-ht", "Intel Pentium 4 with Hyper-Threading", 18 },
	[TP_TYPE_CORE]		= { "i386/core", "Intel Core Solo and Duo", 2 },
	[TP_TYPE_CORE_2]	= { "i386/core_2", "Intel Core 2", 2 },
	[TP_TYPE_CORE_I7]	= { "i386/core_i7", "Intel Nehalem", 4 },
	[TP_TYPE_NEHALEM]	= { "i386/nehalem", "Intel Nehalem", 4 },
	[TP_TYPE_WESTMERE]	= { "i386/westmere", "Intel Westmere", 4 },
	[TP_TYPE_SANDYBRIDGE]	= { "i386/sandybridge", "Intel Sandy Bridge", 4 },
	[TP_TYPE_IVYBRIDGE]	= { "i386/ivybridge", "Intel Ivy Bridge", 4 },
	[TP_TYPE_HASWELL]	= { "i386/haswell", "Intel Haswell", 4 },
	[TP_TYPE_BROADWELL]	= { "i386/broadwell", "Intel Broadwell", 4 },
	[TP_TYPE_SKYLAKE]	= { "i386/skylake", "Intel Skylake", 4 },
	[TP_TYPE_ATOM]		= { "i386/atom", "Intel Atom", 2 },
	[TP_TYPE_SILVERMONT]	= { "i386/silvermont", "Intel Silvermont", 2 },
	[TP_TYPE_GOLDMONT]	= { "i386/goldmont", "Intel Goldmont", 4 },
	[TP_TYPE_GOLDMONTPLUS]	= { "i386/goldmontplus", "Intel Goldmont Plus", 4 },
	[TP_TYPE_KNL]		= { "i386/knightslanding", "Intel Knights Landing", 2 },
	[TP_TYPE_ARCH]		= { "i386/arch_perfmon", "Intel architectural counters", 0 },
	[TP_TYPE_ATHLON]	= { "i386/athlon", "AMD K7", 4 },
	[TP_TYPE_HAMMER]	= { "x86-64/hammer", "AMD K8", 4 },
	[TP_TYPE_FAMILY10]	= { "x86-64/family10", "AMD K10", 4 },
	[TP_TYPE_FAMILY11]	= { "x86-64/family11h", "AMD Griffin", 4 },
	[TP_TYPE_FAMILY12]	= { "x86-64/family12h", "AMD Llano", 4 },
	[TP_TYPE_FAMILY14]	= { "x86-64/family14h", "AMD Bobcat", 4 },
	[TP_TYPE_FAMILY15]	= { "x86-64/family15h", "AMD Bulldozer", 6 },
	[TP_TYPE_AMD_GENERIC]	= { "x86-64/generic", "AMD family 16h and later", 0 },
};

struct part {
	u8 vendor, family, first_model, first_stepping, cpu_type;
	u8 last_model;			/* 0 for just the first */
	const char *name;
	const char *short_name;		/* NULL where LIKWID has none */
};

#define PART(vendor, family, first, last, stepping, name, short_name, type) \
	{ vendor, family, first, stepping, TP_TYPE_##type, last, name, short_name }
#define INTEL(family, first, last, name, ...) \
	PART(TP_INTEL, family, first, last, 0, "Intel " name, __VA_ARGS__)
#define INTEL6_FROM(model, stepping, name, ...) \
	PART(TP_INTEL, 6, model, 0, stepping, "Intel " name, __VA_ARGS__)
#define INTEL6(model, ...) INTEL6_FROM(model, 0, __VA_ARGS__)
#define AMD(family, first, last, name, ...) \
	PART(TP_AMD, family, first, last, 0, "AMD " name, __VA_ARGS__)
#define HYGON(first, last, name) \
	PART(TP_HYGON, 0x18, first, last, 0, "Hygon " name, NULL, AMD_GENERIC)
#define CENTAUR(family, first, last, stepping, name) \
	PART(TP_CENTAUR, family, first, last, stepping, name, NULL, TIMER)

/* The first row that fits wins, so later steppings and narrower ranges come first. */
static const struct part parts[] = {
	INTEL(5, 0x09, 0x0a, "Quark", NULL, TIMER),
	INTEL(5, 0x00, 0x08, "Pentium", NULL, TIMER),
	INTEL(6, 0x00, 0x02, "Pentium Pro", NULL, PPRO),
	INTEL(6, 0x03, 0x06, "Pentium II", NULL, PII),
	INTEL6(0x07, "Pentium III (Katmai)", NULL, PIII),
	INTEL6(0x08, "Pentium III (Coppermine)", NULL, PIII),
	INTEL6(0x0a, "Pentium III (Cascades)", NULL, PIII),
	INTEL6(0x0b, "Pentium III (Tualatin)", NULL, PIII),
	INTEL6(0x09, "Pentium M (Banias)", "pentiumm", P6_MOBILE),
	INTEL6(0x0d, "Pentium M (Dothan)", "pentiumm", P6_MOBILE),
	INTEL6(0x15, "Pentium M (Tolapai)", "pentiumm", P6_MOBILE),
	INTEL(0xf, 0x00, 0x01, "Pentium 4 (Willamette)", NULL, P4),
	INTEL(0xf, 0x02, 0x02, "Pentium 4 (Northwood)", NULL, P4),
	INTEL(0xf, 0x03, 0x04, "Pentium 4 (Prescott)", NULL, P4),
	INTEL(0xf, 0x06, 0x06, "Pentium 4 (Cedar Mill)", NULL, P4),

	INTEL6(0x0e, "Core (Yonah)", "core2", CORE),
	INTEL6(0x0f, "Core 2 (Merom)", "core2", CORE_2),
	INTEL6(0x16, "Core 2 (Merom-L)", "core2", CORE_2),
	INTEL6(0x17, "Core 2 (Penryn)", "core2", CORE_2),
	INTEL6(0x1d, "Core 2 (Dunnington)", "core2", CORE_2),
	INTEL6(0x1a, "Nehalem-EP", "nehalem", CORE_I7),
	INTEL(6, 0x1e, 0x1f, "Nehalem", "nehalem", CORE_I7),
	INTEL6(0x2e, "Nehalem-EX", "nehalemEX", CORE_I7),
	INTEL6(0x25, "Westmere", "westmere", WESTMERE),
	INTEL6(0x2c, "Westmere-EP", "westmere", WESTMERE),
	INTEL6(0x2f, "Westmere-EX", "westmereEX", WESTMERE),
	INTEL6(0x2a, "Sandy Bridge", "sandybridge", SANDYBRIDGE),
	INTEL6(0x2d, "Sandy Bridge-EP", "sandybridgeEP", SANDYBRIDGE),
	INTEL6(0x3a, "Ivy Bridge", "ivybridge", IVYBRIDGE),
	INTEL6(0x3e, "Ivy Bridge-EP", "ivybridgeEP", IVYBRIDGE),
	INTEL6(0x3c, "Haswell", "haswell", HASWELL),
	INTEL(6, 0x45, 0x46, "Haswell", "haswell", HASWELL),
	INTEL6(0x3f, "Haswell-EP", "haswellEP", HASWELL),
	INTEL6(0x3d, "Broadwell", "broadwell", BROADWELL),
	INTEL6(0x47, "Broadwell", "broadwell", BROADWELL),
	INTEL6(0x4f, "Broadwell-EP", "broadwellEP", BROADWELL),
	INTEL6(0x56, "Broadwell-DE", "broadwellD", BROADWELL),
	INTEL6(0x4e, "Skylake", "skylake", SKYLAKE),
	INTEL6(0x5e, "Skylake", "skylake", SKYLAKE),
	INTEL6_FROM(0x55, 10, "Cooper Lake", "CLX", SKYLAKE),
	INTEL6_FROM(0x55, 5, "Cascade Lake", "CLX", SKYLAKE),
	INTEL6(0x55, "Skylake-SP", "skylakeX", SKYLAKE),
	INTEL6_FROM(0x8e, 12, "Whiskey Lake or Comet Lake", "skylake", SKYLAKE),
	INTEL6_FROM(0x8e, 11, "Whiskey Lake", "skylake", SKYLAKE),
	INTEL6(0x8e, "Kaby Lake", "skylake", SKYLAKE),
	INTEL6_FROM(0x9e, 10, "Coffee Lake", "coffeelake", SKYLAKE),
	INTEL6(0x9e, "Kaby Lake", "coffeelake", SKYLAKE),
	INTEL(6, 0xa5, 0xa6, "Comet Lake", "skylake", SKYLAKE),
	INTEL6(0x66, "Cannon Lake", "cannonlake", ARCH),
	INTEL(6, 0x7d, 0x7e, "Ice Lake", "ICL", ARCH),
	INTEL6(0x9d, "Ice Lake (Spring Hill)", "ICL", ARCH),
	INTEL6(0x6a, "Ice Lake-SP", "ICX", ARCH),
	INTEL6(0x6c, "Ice Lake-D", "ICX", ARCH),
	INTEL(6, 0x8c, 0x8d, "Tiger Lake", "TGL", ARCH),
	INTEL6(0xa7, "Rocket Lake", "RKL", ARCH),
	INTEL6(0x8f, "Sapphire Rapids", "SPR", ARCH),
	INTEL6(0xcf, "Emerald Rapids", "EMR", ARCH),
	INTEL6(0xad, "Granite Rapids", "GNR", ARCH),
	INTEL6(0xae, "Granite Rapids-D", "GNR", ARCH),
	INTEL(19, 0x01, 0x01, "Diamond Rapids", NULL, ARCH),

	INTEL6(0x8a, "Lakefield", NULL, ARCH),
	INTEL6(0x97, "Alder Lake", NULL, ARCH),
	INTEL6(0x9a, "Alder Lake", NULL, ARCH),
	INTEL6(0xb7, "Raptor Lake", NULL, ARCH),
	INTEL6(0xba, "Raptor Lake", NULL, ARCH),
	INTEL6(0xbf, "Raptor Lake", NULL, ARCH),
	INTEL6(0xd7, "Bartlett Lake", NULL, ARCH),
	INTEL6(0xaa, "Meteor Lake", NULL, ARCH),
	INTEL6(0xac, "Meteor Lake", NULL, ARCH),
	INTEL6(0xb5, "Arrow Lake", NULL, ARCH),
	INTEL(6, 0xc5, 0xc6, "Arrow Lake", NULL, ARCH),
	INTEL6(0xbd, "Lunar Lake", NULL, ARCH),
	INTEL6(0xcc, "Panther Lake", NULL, ARCH),
	INTEL6(0xe5, "Panther Lake", NULL, ARCH),
	INTEL6(0xd5, "Wildcat Lake", NULL, ARCH),
	INTEL(18, 0x01, 0x03, "Nova Lake", NULL, ARCH),

	INTEL6(0x1c, "Atom (Bonnell)", "atom", ATOM),
	INTEL6(0x26, "Atom (Bonnell)", "atom", ATOM),
	INTEL6(0x27, "Atom (Saltwell)", "atom", ATOM),
	INTEL(6, 0x35, 0x36, "Atom (Saltwell)", "atom", ATOM),
	INTEL6(0x37, "Atom (Silvermont)", "silvermont", SILVERMONT),
	INTEL6(0x4a, "Atom (Silvermont)", "silvermont", SILVERMONT),
	INTEL6(0x4d, "Atom (Silvermont)", "silvermont", SILVERMONT),
	INTEL6(0x5a, "Atom (Silvermont)", "silvermont", SILVERMONT),
	INTEL6(0x5d, "Atom (Silvermont)", "silvermont", SILVERMONT),
	INTEL6(0x4c, "Atom (Airmont)", "silvermont", SILVERMONT),
	INTEL6(0x75, "Atom (Airmont)", "silvermont", SILVERMONT),
	INTEL6(0x5c, "Atom (Goldmont)", "goldmont", GOLDMONT),
	INTEL6(0x5f, "Atom (Goldmont)", "goldmont", GOLDMONT),
	INTEL6(0x7a, "Atom (Goldmont Plus)", "goldmontplus", GOLDMONTPLUS),
	INTEL6(0x86, "Atom (Tremont)", "goldmontplus", ARCH),
	INTEL6(0x96, "Atom (Tremont)", "goldmontplus", ARCH),
	INTEL6(0x9c, "Atom (Tremont)", "goldmontplus", ARCH),
	INTEL6(0xbe, "Alder Lake-N (Gracemont)", NULL, ARCH),
	INTEL6(0xb6, "Grand Ridge (Crestmont)", NULL, ARCH),
	INTEL6(0xaf, "Sierra Forest (Crestmont)", "SRF", ARCH),
	INTEL6(0xdd, "Clearwater Forest (Darkmont)", NULL, ARCH),

	INTEL(0xb, 0x01, 0x01, "Xeon Phi (Knights Corner)", "phi", TIMER),
	INTEL(0xb, 0x00, 0xff, "Xeon Phi", "phi", TIMER),
	INTEL6(0x57, "Xeon Phi (Knights Landing)", "knl", KNL),
	INTEL6(0x85, "Xeon Phi (Knights Mill)", "knl", KNL),

	AMD(5, 0x00, 0x03, "K5", NULL, TIMER),
	AMD(5, 0x0a, 0x0a, "Geode LX", NULL, TIMER),
	AMD(5, 0x06, 0x0d, "K6", NULL, TIMER),
	AMD(6, 0x00, 0xff, "K7", NULL, ATHLON),
	AMD(0xf, 0x00, 0xff, "K8", "k8", HAMMER),
	AMD(0x10, 0x02, 0x02, "K10 (Barcelona)", "k10", FAMILY10),
	AMD(0x10, 0x04, 0x04, "K10 (Shanghai)", "k10", FAMILY10),
	AMD(0x10, 0x08, 0x08, "K10 (Istanbul)", "k10", FAMILY10),
	AMD(0x10, 0x09, 0x09, "K10 (Magny-Cours)", "k10", FAMILY10),
	AMD(0x10, 0x0a, 0x0a, "K10 (Thuban)", "k10", FAMILY10),
	AMD(0x10, 0x00, 0xff, "K10", "k10", FAMILY10),
	AMD(0x11, 0x00, 0xff, "Griffin", NULL, FAMILY11),
	AMD(0x12, 0x00, 0xff, "Llano", NULL, FAMILY12),
	AMD(0x14, 0x00, 0xff, "Bobcat", NULL, FAMILY14),
	AMD(0x15, 0x00, 0x01, "Bulldozer", "interlagos", FAMILY15),
	AMD(0x15, 0x02, 0x1f, "Piledriver", "interlagos", FAMILY15),
	AMD(0x15, 0x30, 0x3f, "Steamroller", "interlagos", FAMILY15),
	AMD(0x15, 0x60, 0x7f, "Excavator", "interlagos", FAMILY15),
	AMD(0x16, 0x00, 0x2f, "Jaguar", "kabini", AMD_GENERIC),
	AMD(0x16, 0x30, 0x3f, "Puma", "kabini", AMD_GENERIC),
	AMD(0x17, 0x08, 0x08, "Zen+", "zen", AMD_GENERIC),
	AMD(0x17, 0x18, 0x18, "Zen+", "zen", AMD_GENERIC),
	AMD(0x17, 0x00, 0x2f, "Zen", "zen", AMD_GENERIC),
	AMD(0x17, 0x50, 0x5f, "Zen", "zen", AMD_GENERIC),
	AMD(0x17, 0x30, 0xaf, "Zen 2", "zen2", AMD_GENERIC),
	AMD(0x19, 0x10, 0x1f, "Zen 4", "zen4", AMD_GENERIC),
	AMD(0x19, 0x40, 0x4f, "Zen 3+", "zen3", AMD_GENERIC),
	AMD(0x19, 0x00, 0x5f, "Zen 3", "zen3", AMD_GENERIC),
	AMD(0x19, 0x60, 0x9f, "Zen 4", "zen4", AMD_GENERIC),
	AMD(0x19, 0xa0, 0xaf, "Zen 4c", "zen4c", AMD_GENERIC),
	AMD(0x1a, 0x10, 0x1f, "Zen 5c", "zen5", AMD_GENERIC),
	AMD(0x1a, 0x50, 0x5f, "Zen 6", NULL, AMD_GENERIC),
	AMD(0x1a, 0x00, 0x7f, "Zen 5", "zen5", AMD_GENERIC),
	AMD(0x1a, 0xd0, 0xd7, "Zen 5", "zen5", AMD_GENERIC),
	AMD(0x1a, 0x80, 0xef, "Zen 6", NULL, AMD_GENERIC),
	HYGON(0x00, 0x03, "Dhyana"),
	HYGON(0x04, 0x08, "C86-4G"),
	HYGON(0x00, 0xff, "C86"),

	CENTAUR(5, 0x04, 0x09, 0, "IDT WinChip"),
	CENTAUR(6, 0x06, 0x06, 0, "VIA C3 (Samuel)"),
	CENTAUR(6, 0x07, 0x07, 8, "VIA C3 (Ezra)"),
	CENTAUR(6, 0x07, 0x07, 0, "VIA C3 (Samuel 2)"),
	CENTAUR(6, 0x08, 0x08, 0, "VIA C3 (Ezra-T)"),
	CENTAUR(6, 0x09, 0x09, 0, "VIA C3 (Nehemiah)"),
	CENTAUR(6, 0x0a, 0x0d, 0, "VIA C7 (Esther)"),
	CENTAUR(6, 0x0f, 0x0f, 14, "Zhaoxin ZhangJiang"),
	CENTAUR(6, 0x0f, 0x0f, 0, "VIA Nano (Isaiah)"),
	CENTAUR(6, 0x19, 0x19, 0, "Zhaoxin ZhangJiang"),
	CENTAUR(6, 0x47, 0x47, 0, "Centaur CNS"),
	CENTAUR(7, 0x1b, 0x1b, 0, "Zhaoxin WuDaoKou"),
	CENTAUR(7, 0x3b, 0x3b, 0, "Zhaoxin LuJiaZui"),
	CENTAUR(7, 0x5b, 0x5b, 0, "Zhaoxin YongFeng"),
	CENTAUR(7, 0x6b, 0x6b, 0, "Zhaoxin ShiJiDaDao"),
};

const struct tp_cpu_type *tp_cpu_type(unsigned int index)
{
	return index < ARRAY_SIZE(cpu_types) ? &cpu_types[index] : NULL;
}

static const struct part *find_part(const struct tp_cpuid *cpuid)
{
	const struct part *part;

	for (part = parts; part < parts + ARRAY_SIZE(parts); part++)
		if (part->vendor == cpuid->vendor && part->family == cpuid->family &&
		    part->first_model <= cpuid->model && part->first_stepping <= cpuid->stepping &&
		    cpuid->model <= (part->last_model ?: part->first_model))
			return part;
	return NULL;
}

enum tp_cpu_type_id tp_decode_cpu_type(const struct tp_cpuid *cpuid)
{
	const struct part *part = find_part(cpuid);
	struct tp_apic apic;

	if (!part && tp_is_amd_like(cpuid) && cpuid->family >= 0x16)
		return TP_TYPE_AMD_GENERIC;
	if (!part && cpuid->vendor == TP_INTEL && tp_bits(tp_leaf(cpuid, 0xa).eax, 7, 0))
		return TP_TYPE_ARCH;
	if (!part)
		return TP_TYPE_TIMER;
	if (part->cpu_type != TP_TYPE_P4)
		return part->cpu_type;

	tp_decode_apic(cpuid, &apic);
	return apic.core_shift ? TP_TYPE_P4_HT : TP_TYPE_P4;
}

void tp_decode_names(const struct tp_cpuid *cpuid, struct tp_processor *processor)
{
	const struct part *part = find_part(cpuid);

	if (part)
		scnprintf(processor->name, sizeof(processor->name), "%s", part->name);
	else
		scnprintf(processor->name, sizeof(processor->name), "%s family %u model %u",
			  processor->vendor, cpuid->family, cpuid->model);
	scnprintf(processor->short_name, sizeof(processor->short_name), "%s",
		  part && part->short_name ? part->short_name : "unknown");
	scnprintf(processor->cpu_type, sizeof(processor->cpu_type), "%s",
		  cpu_types[tp_decode_cpu_type(cpuid)].cpu_type);
}
