// SPDX-License-Identifier: LGPL-2.1-or-later
/* Turns a snapshot's flat list of CPUs into domains. */
#include <assert.h>
#include <errno.h>
#include <stdlib.h>

#include "topology.h"
#include "topology/fields.h"

#define SAME_KIND(public, private) static_assert((int)(public) == (int)(private), #public)
SAME_KIND(TOPOPROBE_MACHINE, TP_GROUP_MACHINE);
SAME_KIND(TOPOPROBE_PACKAGE, TP_GROUP_PACKAGE);
SAME_KIND(TOPOPROBE_DIE, TP_GROUP_DIE);
SAME_KIND(TOPOPROBE_NODE, TP_GROUP_NODE);
SAME_KIND(TOPOPROBE_CORE, TP_GROUP_CORE);
SAME_KIND(TOPOPROBE_L1D, TP_GROUP_CACHE);
SAME_KIND(TOPOPROBE_L4, TP_GROUP_KINDS - 1);

struct member {
	u64 key;
	const struct tp_cpu *cpu;
};

static const char *text_or_null(const char *text)
{
	return *text ? text : NULL;
}

static struct topoprobe_processor public_processor(const struct tp_processor *processor)
{
	return (struct topoprobe_processor){
		.vendor = text_or_null(processor->vendor),
		.brand = text_or_null(processor->brand),
		.name = processor->name,
		.short_name = processor->short_name,
		.cpu_type = processor->cpu_type,
		.nominal_hz = processor->nominal_hz,
		.signature = processor->signature,
		.family = processor->family,
		.model = processor->model,
		.stepping = processor->stepping,
		.clflush_size = processor->clflush_size,
		.general_counters = processor->general_counters,
		.fixed_counters = processor->fixed_counters,
		.counter_bits = processor->counter_bits,
	};
}

static struct topoprobe_cache public_cache(const struct tp_cache *cache)
{
	return (struct topoprobe_cache){
		.type = tp_field_choice(tp_cache_fields, "type", cache),
		.write_policy = tp_field_choice(tp_cache_fields, "write_policy", cache),
		.replacement_policy = tp_field_choice(tp_cache_fields, "replacement_policy", cache),
		.size = cache->size,
		.lines = cache->lines,
		.sets = cache->sets,
		.ways = cache->ways,
		.level = cache->level,
		.line_size = cache->line_size,
		.partitions = cache->partitions,
		.micro_ops = cache->micro_ops,
		.inclusive = cache->inclusion ? cache->inclusion == TP_INCLUSIVE : -1,
	};
}

static struct topoprobe_cpu public_cpu(const struct tp_cpu *cpu)
{
	return (struct topoprobe_cpu){
		.number = cpu->number,
		.apic_id = cpu->place.apic_id,
		.package = cpu->place.package,
		.die = cpu->place.die,
		.core = cpu->place.core,
		.thread = cpu->place.thread,
		.node = cpu->node,
		.core_type = tp_field_choice(tp_cpu_fields, "core_type", cpu),
	};
}

static int compare_members(const void *first, const void *second)
{
	const struct member *a = first, *b = second;

	if (a->key != b->key)
		return a->key < b->key ? -1 : 1;
	return a->cpu < b->cpu ? -1 : a->cpu > b->cpu;
}

/* Fills @members with the CPUs that are in a group of this kind, in the order of the groups. */
static unsigned int sort_members(struct tp_snapshot *snapshot, unsigned int kind,
				 struct member *members)
{
	const struct tp_cpu *cpus = tp_snapshot_cpus(snapshot);
	unsigned int count = 0;
	bool sorted = true;

	for (unsigned int i = 0; i < snapshot->cpu_count; i++) {
		u64 key = tp_group_key(&cpus[i], kind);

		if (key == TP_NO_GROUP)
			continue;
		sorted &= !count || members[count - 1].key <= key;
		members[count++] = (struct member){ key, &cpus[i] };
	}
	if (!sorted)
		qsort(members, count, sizeof(*members), compare_members);
	return count;
}

/* Returns how many domains it has put at topology->domains[kind]. */
static unsigned int make_domains(struct topoprobe_topology *topology, unsigned int kind,
				 struct member *members)
{
	unsigned int *numbers = topology->members + kind * topology->snapshot->cpu_count;
	unsigned int member_count = sort_members(topology->snapshot, kind, members), count = 0;
	struct topoprobe_domain *domain = NULL;

	for (unsigned int i = 0; i < member_count; i++) {
		const struct tp_cpu *cpu = members[i].cpu;

		if (!i || members[i].key != members[i - 1].key) {
			domain = &topology->domains[kind][count];
			*domain = (struct topoprobe_domain){
				.kind = kind,
				.id = members[i].key,
				.index = count++,
				.cpus = &numbers[i],
			};
			if (kind >= TP_GROUP_CACHE)
				domain->cache = &topology->caches[cpu->design * TP_CACHE_SLOTS +
								  kind - TP_GROUP_CACHE];
		}
		numbers[i] = cpu->number;
		domain->cpu_count++;
		topology->entries[cpu->number].domains[kind] = domain;
	}
	return count;
}

static void fill(struct topoprobe_topology *topology, struct member *members)
{
	struct tp_snapshot *snapshot = topology->snapshot;
	const struct tp_cpu *cpus = tp_snapshot_cpus(snapshot);
	struct topoprobe_domain *end = topology->domains[0];
	struct topoprobe_cache *cache = topology->caches;

	topology->processor = public_processor(&snapshot->processor);
	for (unsigned int design = 0; design < snapshot->design_count; design++)
		for (unsigned int slot = 0; slot < TP_CACHE_SLOTS; slot++)
			*cache++ = public_cache(&snapshot->designs[design].caches[slot]);

	for (unsigned int i = 0; i < snapshot->cpu_count; i++) {
		topology->entries[cpus[i].number].cpu = public_cpu(&cpus[i]);
		topology->entries[cpus[i].number].facts = &cpus[i];
	}

	for (unsigned int kind = 0; kind < TP_GROUP_KINDS; kind++) {
		topology->domains[kind] = end;
		topology->domain_counts[kind] = make_domains(topology, kind, members);
		end += topology->domain_counts[kind];
	}
	*end = (struct topoprobe_domain){};
}

int tp_topology_build(struct tp_snapshot *snapshot, struct topoprobe_topology **result)
{
	struct topoprobe_topology *topology = calloc(1, sizeof(*topology));
	size_t cpus = snapshot->cpu_count;
	struct member *members;

	if (!topology) {
		free(snapshot);
		return -ENOMEM;
	}

	topology->snapshot = snapshot;
	topology->entry_count = tp_snapshot_cpus(snapshot)[cpus - 1].number + 1;
	topology->entries = calloc(topology->entry_count, sizeof(*topology->entries));
	topology->caches = calloc(snapshot->design_count * TP_CACHE_SLOTS,
				  sizeof(*topology->caches));
	topology->domains[0] = malloc((cpus * TP_GROUP_KINDS + 1) * sizeof(*topology->domains[0]));
	topology->members = malloc(cpus * TP_GROUP_KINDS * sizeof(*topology->members));
	members = malloc(cpus * sizeof(*members));
	if (!topology->entries || !topology->caches || !topology->domains[0] ||
	    !topology->members || !members) {
		free(members);
		topoprobe_topology_free(topology);
		return -ENOMEM;
	}

	fill(topology, members);
	free(members);
	*result = topology;
	return 0;
}

void topoprobe_topology_free(struct topoprobe_topology *topology)
{
	if (!topology)
		return;
	free(topology->members);
	free(topology->domains[0]);
	free(topology->caches);
	free(topology->entries);
	free(topology->snapshot);
	free(topology);
}
