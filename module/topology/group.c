// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
#include "group.h"

static u32 group_id(const struct tp_cpu *cpu, unsigned int kind)
{
	switch (kind) {
	case TP_GROUP_MACHINE:
		return 0;
	case TP_GROUP_PACKAGE:
		return cpu->place.package;
	case TP_GROUP_DIE:
		return cpu->place.die;
	case TP_GROUP_NODE:
		return cpu->node;
	case TP_GROUP_CORE:
		return cpu->place.core;
	default:
		return cpu->place.cache_ids[kind - TP_GROUP_CACHE];
	}
}

u64 tp_group_key(const struct tp_cpu *cpu, unsigned int kind)
{
	u32 id = group_id(cpu, kind);

	if (id == TP_NO_ID)
		return TP_NO_GROUP;
	if (kind == TP_GROUP_DIE || kind == TP_GROUP_CORE)
		return (u64)cpu->place.package << 32 | id;
	return id;
}

bool tp_sharers_known(const struct tp_cpu *cpu, unsigned int kind)
{
	return kind < TP_GROUP_CACHE || cpu->place.core != TP_NO_ID;
}

const char *tp_group_kind_name(unsigned int kind)
{
	static const char *const names[TP_GROUP_KINDS] = {
		"machine", "package", "die", "node", "core", "l1d", "l1i", "l2", "l3", "l4",
	};

	return names[kind];
}

void tp_group_name(char name[TP_GROUP_NAME_SIZE], unsigned int kind, u32 id)
{
	scnprintf(name, TP_GROUP_NAME_SIZE, "%s%s%u", tp_group_kind_name(kind),
		  kind >= TP_GROUP_CACHE ? "-" : "", id);
}
