/* SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later */
/* Which CPUs belong together. Pure, and also part of libtopoprobe. */
#ifndef TP_TOPOLOGY_GROUP_H
#define TP_TOPOLOGY_GROUP_H

#include "cpuid/cpuid.h"

/* One online CPU. Part of the snapshot, like the structs of cpuid.h. */
struct tp_cpu {
	u32 number;
	u32 node;
	u32 design;		/* an index among the machine's designs */
	struct tp_place place;
};

/* Groups of different kinds need not nest: hypervisors and firmware see to that. */
enum tp_group_kind {
	TP_GROUP_MACHINE,
	TP_GROUP_PACKAGE,
	TP_GROUP_DIE,
	TP_GROUP_NODE,
	TP_GROUP_CORE,
	TP_GROUP_CACHE,		/* and on, by enum tp_cache_slot */
	TP_GROUP_KINDS = TP_GROUP_CACHE + TP_CACHE_SLOTS
};

#define TP_NO_GROUP U64_MAX
#define TP_GROUP_NAME_SIZE 24

/* Equal for the CPUs of one group, or TP_NO_GROUP. The low half is the group's ID. */
u64 tp_group_key(const struct tp_cpu *cpu, unsigned int kind);

/* False for caches where the BIOS hides which CPUs share them. */
bool tp_sharers_known(const struct tp_cpu *cpu, unsigned int kind);

/* "package", "l2" */
const char *tp_group_kind_name(unsigned int kind);

/* "package1", "l2-8" */
void tp_group_name(char name[TP_GROUP_NAME_SIZE], unsigned int kind, u32 id);

#endif
