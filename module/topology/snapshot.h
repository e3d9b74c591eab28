/* SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later */
/*
 * The format of topology.bin, from which libtopoprobe loads the whole topology:
 *
 *	struct tp_snapshot
 *	struct tp_design	[design_count]
 *	struct tp_cpu		[cpu_count], by ascending number
 *	u64			the stamp again
 *
 * sysfs gives out one page per read, and CPUs may come and go between two
 * reads. The stamp is new after each such change, so a copy is whole if its
 * two stamps are equal.
 */
#ifndef TP_TOPOLOGY_SNAPSHOT_H
#define TP_TOPOLOGY_SNAPSHOT_H

#include "group.h"

#define TP_SNAPSHOT_FILE	"topology.bin"
#define TP_SNAPSHOT_VERSION	1

struct tp_snapshot {
	u32 version;
	u32 design_count;
	u32 cpu_count;
	u32 reserved;
	u64 stamp;
	struct tp_processor processor;
	struct tp_design designs[];
};

static inline struct tp_cpu *tp_snapshot_cpus(struct tp_snapshot *snapshot)
{
	return (struct tp_cpu *)(snapshot->designs + snapshot->design_count);
}

static inline size_t tp_snapshot_size(size_t design_count, size_t cpu_count)
{
	return sizeof(struct tp_snapshot) + design_count * sizeof(struct tp_design) +
	       cpu_count * sizeof(struct tp_cpu) + sizeof(u64);
}

#endif
