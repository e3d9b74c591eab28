// SPDX-License-Identifier: LGPL-2.1-or-later
/* Questions about a loaded topology. */
#include <errno.h>
#include <sched.h>

#include "topology.h"

const struct topoprobe_processor *topoprobe_processor(const struct topoprobe_topology *topology)
{
	return &topology->processor;
}

int topoprobe_has_feature(const struct topoprobe_topology *topology, const char *name)
{
	for (unsigned int feature = 0; feature < 32 * TP_FEATURE_WORDS; feature++)
		if (tp_feature_name(feature) && !strcasecmp(tp_feature_name(feature), name))
			return tp_has_feature(&topology->snapshot->processor, feature);
	return -EINVAL;
}

static const struct tp_cpu_type *find_cpu_type(const char *cpu_type)
{
	const struct tp_cpu_type *type;

	for (unsigned int i = 0; (type = tp_cpu_type(i)); i++)
		if (!strcmp(type->cpu_type, cpu_type))
			break;
	return type;
}

const char *topoprobe_cpu_type_name(const char *cpu_type)
{
	const struct tp_cpu_type *type = find_cpu_type(cpu_type);

	return type ? type->name : NULL;
}

int topoprobe_cpu_type_counters(const char *cpu_type)
{
	const struct tp_cpu_type *type = find_cpu_type(cpu_type);

	if (!type)
		return -ENOENT;
	return type->counters ?: -ENODATA;
}

unsigned int topoprobe_domain_count(const struct topoprobe_topology *topology,
				    enum topoprobe_kind kind)
{
	return (unsigned int)kind < TP_GROUP_KINDS ? topology->domain_counts[kind] : 0;
}

const struct topoprobe_domain *topoprobe_domain(const struct topoprobe_topology *topology,
						enum topoprobe_kind kind, unsigned int index)
{
	if (index >= topoprobe_domain_count(topology, kind))
		return NULL;
	return &topology->domains[kind][index];
}

const struct topoprobe_cpu *topoprobe_cpu(const struct topoprobe_topology *topology,
					  unsigned int cpu)
{
	if (cpu >= topology->entry_count || !topology->entries[cpu].facts)
		return NULL;
	return &topology->entries[cpu].cpu;
}

const struct topoprobe_domain *topoprobe_domain_of(const struct topoprobe_topology *topology,
						   enum topoprobe_kind kind, unsigned int cpu)
{
	if (cpu >= topology->entry_count || (unsigned int)kind >= TP_GROUP_KINDS)
		return NULL;
	return topology->entries[cpu].domains[kind];
}

int topoprobe_current_cpu(const struct topoprobe_topology *topology)
{
	int cpu = sched_getcpu();

	if (cpu < 0)
		return -errno;
	return topoprobe_cpu(topology, cpu) ? cpu : -ENODEV;
}

int topoprobe_current_package(const struct topoprobe_topology *topology)
{
	int cpu = topoprobe_current_cpu(topology);

	return cpu < 0 ? cpu : (int)topology->entries[cpu].cpu.package;
}

/* All zeros if there is no such cache. */
static const struct topoprobe_cache *cache_of(const struct topoprobe_topology *topology,
					      enum topoprobe_kind kind, unsigned int cpu)
{
	static const struct topoprobe_cache none;
	const struct topoprobe_domain *domain = topoprobe_domain_of(topology, kind, cpu);

	return domain && domain->cache ? domain->cache : &none;
}

static int64_t figure(int64_t value)
{
	return value ?: -ENODATA;
}

int64_t topoprobe_cache_size(const struct topoprobe_topology *topology,
			     enum topoprobe_kind cache, unsigned int cpu)
{
	return figure(cache_of(topology, cache, cpu)->size);
}

int64_t topoprobe_cache_line_size(const struct topoprobe_topology *topology,
				  enum topoprobe_kind cache, unsigned int cpu)
{
	return figure(cache_of(topology, cache, cpu)->line_size);
}

int64_t topoprobe_cache_lines(const struct topoprobe_topology *topology,
			      enum topoprobe_kind cache, unsigned int cpu)
{
	return figure(cache_of(topology, cache, cpu)->lines);
}

int64_t topoprobe_cache_ways(const struct topoprobe_topology *topology,
			     enum topoprobe_kind cache, unsigned int cpu)
{
	return figure(cache_of(topology, cache, cpu)->ways);
}
