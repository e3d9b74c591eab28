// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
/* Access to the leaves that a CPU really has. */
#include "decode.h"

static enum tp_vendor find_vendor(const char *id)
{
	static const struct {
		char id[13];
		enum tp_vendor vendor;
	} vendors[] = {
		{ "GenuineIntel", TP_INTEL },
		{ "AuthenticAMD", TP_AMD },
		{ "HygonGenuine", TP_HYGON },
		{ "CentaurHauls", TP_CENTAUR },
		{ "  Shanghai  ", TP_CENTAUR },	/* Zhaoxin uses both */
	};
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(vendors); i++)
		if (!strcmp(id, vendors[i].id))
			return vendors[i].vendor;
	return TP_OTHER_VENDOR;
}

static void split_signature(struct tp_cpuid *cpuid)
{
	cpuid->stepping = tp_bits(cpuid->signature, 3, 0);
	cpuid->model = tp_bits(cpuid->signature, 7, 4);
	cpuid->family = tp_bits(cpuid->signature, 11, 8);
	if (cpuid->family == 0xf)
		cpuid->family += tp_bits(cpuid->signature, 27, 20);
	if (cpuid->family >= 6)
		cpuid->model |= tp_bits(cpuid->signature, 19, 16) << 4;
}

void tp_cpuid_open(struct tp_cpuid *cpuid, tp_cpuid_reader read, const void *context)
{
	struct tp_leaf leaf = read(context, 0, 0);

	memset(cpuid, 0, sizeof(*cpuid));
	cpuid->read = read;
	cpuid->context = context;
	cpuid->max_basic = leaf.eax;
	memcpy(cpuid->vendor_id, &leaf.ebx, 4);
	memcpy(cpuid->vendor_id + 4, &leaf.edx, 4);
	memcpy(cpuid->vendor_id + 8, &leaf.ecx, 4);
	cpuid->vendor = find_vendor(cpuid->vendor_id);

	/* A CPU with no extended range answers with junk. */
	leaf = read(context, 0x80000000, 0);
	if (tp_bits(leaf.eax, 31, 16) == 0x8000)
		cpuid->max_extended = leaf.eax;

	leaf = tp_leaf(cpuid, 1);
	cpuid->signature = leaf.eax;
	cpuid->hypervisor = leaf.ecx & BIT(31);
	split_signature(cpuid);

	cpuid->topoext = tp_is_amd_like(cpuid) && cpuid->max_extended >= 0x8000001e &&
			 (tp_leaf(cpuid, 0x80000001).ecx & BIT(22));
}

/* Past the end of a range Intel repeats another leaf, so give zeros instead. */
struct tp_leaf tp_subleaf(const struct tp_cpuid *cpuid, u32 leaf, u32 subleaf)
{
	static const struct tp_leaf empty;

	if (leaf > (leaf < 0x80000000 ? cpuid->max_basic : cpuid->max_extended))
		return empty;
	return cpuid->read(cpuid->context, leaf, subleaf);
}

u32 tp_l1_ways(u32 code, u32 entries)
{
	return code == 0xff ? entries : code;
}

u32 tp_l2_ways(u32 code, u32 entries)
{
	/* 7 and 9 point to leaves 4 and 0x8000001d. */
	static const u8 ways[] = { 0, 1, 2, 3, 4, 6, 8, 0, 16, 0, 32, 48, 64, 96, 128 };

	return code < ARRAY_SIZE(ways) ? ways[code] : entries;
}
