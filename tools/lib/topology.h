/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The inside of a topology, for the parts of the library and for the command. */
#ifndef TP_LIB_TOPOLOGY_H
#define TP_LIB_TOPOLOGY_H

#include <libtopoprobe/topology.h>

#include "topology/snapshot.h"

struct tp_cpu_entry {
	struct topoprobe_cpu cpu;
	const struct tp_cpu *facts;	/* NULL if the CPU is not online */
	const struct topoprobe_domain *domains[TP_GROUP_KINDS];
};

struct topoprobe_topology {
	struct tp_snapshot *snapshot;
	struct topoprobe_processor processor;
	struct topoprobe_cache *caches;		/* TP_CACHE_SLOTS for each design */
	struct tp_cpu_entry *entries;		/* by CPU number */
	unsigned int entry_count;
	struct topoprobe_domain *domains[TP_GROUP_KINDS];	/* one array, and an empty end */
	unsigned int domain_counts[TP_GROUP_KINDS];
	unsigned int *members;			/* the CPU lists of all domains */
};

/* The first domain of a kind, and the one after @domain; or NULL. */
static inline const struct topoprobe_domain *tp_domains(const struct topoprobe_topology *topology,
							unsigned int kind)
{
	return topoprobe_domain(topology, kind, 0);
}

static inline const struct topoprobe_domain *tp_next(const struct topoprobe_domain *domain)
{
	return domain[1].index ? domain + 1 : NULL;
}

/* Takes over @snapshot, which has a CPU at least, and frees it on failure too. */
int tp_topology_build(struct tp_snapshot *snapshot, struct topoprobe_topology **topology);

static inline const struct tp_cpu *tp_first_cpu(const struct topoprobe_topology *topology,
						const struct topoprobe_domain *domain)
{
	return topology->entries[domain->cpus[0]].facts;
}

#endif
