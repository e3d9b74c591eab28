/* SPDX-License-Identifier: GPL-2.0 */
/* The online CPUs and their groups, kept up to date across hotplug. */
#ifndef TP_TOPOLOGY_H
#define TP_TOPOLOGY_H

#include <linux/cpumask.h>
#include <linux/list.h>

#include "group.h"

struct tp_group {
	struct hlist_node node;
	unsigned int kind;
	u64 key;
	struct tp_cache cache;	/* if it is one */
	void *private;		/* the listener's */
	unsigned long cpus[];
};

/* Nothing in here changes while the CPU is online. */
struct tp_online_cpu {
	struct tp_cpu facts;
	struct tp_design *design;
	struct tp_group *groups[TP_GROUP_KINDS];	/* NULL where it is in none */
	void *private;					/* the listener's */
};

/*
 * Called for one CPU at a time, while it is a member of its groups. The
 * topology's lock is not held, so these may wait for readers of sysfs.
 */
struct tp_topology_listener {
	int (*cpu_added)(struct tp_online_cpu *cpu);
	void (*cpu_leaving)(struct tp_online_cpu *cpu);
};

int tp_topology_init(const struct tp_topology_listener *listener);
void tp_topology_exit(void);

struct tp_processor *tp_topology_processor(void);
unsigned int tp_topology_count(unsigned int kind);
unsigned int tp_topology_cpu_count(void);
unsigned int tp_group_size(const struct tp_group *group);
int tp_group_print_cpus(const struct tp_group *group, char *text, size_t size);

/* Copies a part of what snapshot.h describes. Returns its length, or -ENOMEM. */
ssize_t tp_topology_read_snapshot(char *buffer, loff_t offset, size_t count);

#endif
