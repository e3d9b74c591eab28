/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The processor, its caches, and how the online CPUs are grouped.
 *
 * A topology is a picture of one moment, which never changes and which any
 * number of threads may read. It owns everything that its calls point to.
 * Later versions may add members to the end of each struct.
 */
#ifndef LIBTOPOPROBE_TOPOLOGY_H
#define LIBTOPOPROBE_TOPOLOGY_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct topoprobe_topology;

/* The ways in which CPUs are grouped. */
enum topoprobe_kind {
	TOPOPROBE_MACHINE,
	TOPOPROBE_PACKAGE,
	TOPOPROBE_DIE,
	TOPOPROBE_NODE,
	TOPOPROBE_CORE,
	TOPOPROBE_L1D,
	TOPOPROBE_L1I,
	TOPOPROBE_L2,
	TOPOPROBE_L3,
	TOPOPROBE_L4,
};

/* A string is NULL, and a number 0, where the processor does not reveal it. */
struct topoprobe_processor {
	const char *vendor;		/* "GenuineIntel" */
	const char *brand;		/* "Intel(R) Xeon(R) CPU E5-2680 v3 @ 2.50GHz" */
	const char *name;		/* "Intel Haswell-EP" */
	const char *short_name;		/* LIKWID's: "haswellEP" */
	const char *cpu_type;		/* OProfile's: "i386/haswell" */
	uint64_t nominal_hz;
	uint32_t signature;
	unsigned int family, model, stepping;
	unsigned int clflush_size;
	unsigned int general_counters, fixed_counters, counter_bits;
};

/* A string is NULL, and a number 0, where the processor does not reveal it. */
struct topoprobe_cache {
	const char *type;		/* "data", "instruction", "unified" or "trace" */
	const char *write_policy;
	const char *replacement_policy;
	uint64_t size;			/* bytes; a trace cache has micro_ops instead */
	uint64_t lines, sets, ways;
	unsigned int level, line_size, partitions, micro_ops;
	int inclusive;			/* 1, 0, or -1 if not known */
};

/* One package, die, node, core or cache, or the whole machine. */
struct topoprobe_domain {
	enum topoprobe_kind kind;
	unsigned int id;		/* as in sysfs; dies and cores count within a package */
	unsigned int index;		/* among the domains of this kind, with no gaps */
	unsigned int cpu_count;
	const unsigned int *cpus;	/* the kernel's CPU numbers, ascending */
	const struct topoprobe_cache *cache;	/* NULL unless it is a cache */
};

/* One hardware thread. */
struct topoprobe_cpu {
	unsigned int number;		/* the kernel's */
	unsigned int apic_id, package, die;
	int core, thread;		/* -1 where the BIOS hides them */
	int node;			/* -1 if not known */
	const char *core_type;		/* "performance", "efficiency", or NULL */
};

/*
 * Reads the topology from the module. Fails with -ENOENT if that is not
 * loaded, and with -EPROTO if its version does not match the library's.
 */
int topoprobe_topology_load(struct topoprobe_topology **topology);
void topoprobe_topology_free(struct topoprobe_topology *topology);

const struct topoprobe_processor *topoprobe_processor(const struct topoprobe_topology *topology);

/* Whether the processor has a feature, by its name in /proc/cpuinfo: 1, 0 or -EINVAL. */
int topoprobe_has_feature(const struct topoprobe_topology *topology, const char *name);

/*
 * For an OProfile cpu_type: its readable name, or NULL; and its number of
 * general counters, -ENODATA if that depends on the part, or -ENOENT.
 */
const char *topoprobe_cpu_type_name(const char *cpu_type);
int topoprobe_cpu_type_counters(const char *cpu_type);

/* Walks the domains of a kind, by package and ID. Past the last one comes NULL. */
unsigned int topoprobe_domain_count(const struct topoprobe_topology *topology,
				    enum topoprobe_kind kind);
const struct topoprobe_domain *topoprobe_domain(const struct topoprobe_topology *topology,
						enum topoprobe_kind kind, unsigned int index);

/* These return NULL if CPU number @cpu is not online, or is in no such domain. */
const struct topoprobe_cpu *topoprobe_cpu(const struct topoprobe_topology *topology,
					  unsigned int cpu);
const struct topoprobe_domain *topoprobe_domain_of(const struct topoprobe_topology *topology,
						   enum topoprobe_kind kind, unsigned int cpu);

/*
 * The number of the CPU, and the ID of the package, that the caller runs on.
 * -ENODEV means that the CPU came online after the topology was loaded.
 */
int topoprobe_current_cpu(const struct topoprobe_topology *topology);
int topoprobe_current_package(const struct topoprobe_topology *topology);

/* One figure of the cache, TOPOPROBE_L1D to TOPOPROBE_L4, that @cpu uses, or -ENODATA. */
int64_t topoprobe_cache_size(const struct topoprobe_topology *topology,
			     enum topoprobe_kind cache, unsigned int cpu);
int64_t topoprobe_cache_line_size(const struct topoprobe_topology *topology,
				  enum topoprobe_kind cache, unsigned int cpu);
int64_t topoprobe_cache_lines(const struct topoprobe_topology *topology,
			      enum topoprobe_kind cache, unsigned int cpu);
int64_t topoprobe_cache_ways(const struct topoprobe_topology *topology,
			     enum topoprobe_kind cache, unsigned int cpu);

#ifdef __cplusplus
}
#endif

#endif
