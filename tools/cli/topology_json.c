// SPDX-License-Identifier: GPL-2.0
/* topoprobe topology --json: a folder is an object, and a link the name of its target. */
#include "topology/fields.h"
#include "topology_views.h"

static json_t *add_folder(json_t *parent, const char *name)
{
	json_t *folder = json_object();

	json_object_set_new(parent, name, folder);
	return folder;
}

static json_t *add_numbered_folder(json_t *parent, const char *prefix, unsigned int number)
{
	char name[TP_GROUP_NAME_SIZE];

	snprintf(name, sizeof(name), "%s%u", prefix, number);
	return add_folder(parent, name);
}

static void add_fields(json_t *folder, const struct tp_field *fields, const void *object)
{
	char text[TP_FIELD_SIZE];

	for (; fields->name; fields++)
		if (tp_field_print(fields, object, text, sizeof(text)))
			json_object_set_new(folder, fields->name, fields->is_number ?
					    json_integer(atoll(text)) : json_string(text));
}

static void add_count(json_t *folder, const char *name, unsigned int count)
{
	if (count)
		json_object_set_new(folder, name, json_integer(count));
}

static void add_counts(json_t *folder, const struct topoprobe_topology *topology)
{
	add_count(folder, "packages", topology->domain_counts[TOPOPROBE_PACKAGE]);
	add_count(folder, "dies", topology->domain_counts[TOPOPROBE_DIE]);
	add_count(folder, "cores", topology->domain_counts[TOPOPROBE_CORE]);
	add_count(folder, "cpus", topology->snapshot->cpu_count);
	add_count(folder, "nodes", topology->domain_counts[TOPOPROBE_NODE]);
}

static void add_cpu(json_t *cpus, const struct topoprobe_topology *topology,
		    const struct tp_cpu *cpu)
{
	const struct tp_design *design = &topology->snapshot->designs[cpu->design];
	json_t *folder = add_numbered_folder(cpus, "cpu", cpu->number), *tlbs;
	char name[TP_GROUP_NAME_SIZE];

	add_fields(folder, tp_cpu_fields, cpu);
	for (unsigned int kind = TP_GROUP_CACHE; kind < TP_GROUP_KINDS; kind++) {
		const struct topoprobe_domain *cache =
			topoprobe_domain_of(topology, kind, cpu->number);

		if (cache) {
			tp_group_name(name, kind, cache->id);
			json_object_set_new(folder, tp_group_kind_name(kind), json_string(name));
		}
	}

	tlbs = design->tlb_count ? add_folder(folder, "tlbs") : NULL;
	for (unsigned int i = 0; i < design->tlb_count; i++)
		add_fields(add_numbered_folder(tlbs, "tlb", i), tp_tlb_fields, &design->tlbs[i]);
}

static void add_domains(json_t *parent, const struct topoprobe_topology *topology,
			unsigned int kind)
{
	const struct topoprobe_domain *domain;

	for (domain = tp_domains(topology, kind); domain; domain = tp_next(domain)) {
		const struct tp_cpu *cpu = tp_first_cpu(topology, domain);
		const struct tp_design *design = &topology->snapshot->designs[cpu->design];
		char name[TP_GROUP_NAME_SIZE], *list;
		json_t *folder;

		tp_group_name(name, kind, domain->id);
		folder = add_folder(parent, name);
		if (domain->cache)
			add_fields(folder, tp_cache_fields, &design->caches[kind - TP_GROUP_CACHE]);
		if (!tp_sharers_known(cpu, kind))
			continue;

		if (domain->cache)
			add_count(folder, "threads", domain->cpu_count);
		list = topology_cpu_list(domain);
		json_object_set_new(folder, "cpu_list", json_string(list));
		free(list);
	}
}

void topology_print_json(const struct topoprobe_topology *topology)
{
	struct tp_snapshot *snapshot = topology->snapshot;
	json_t *root = json_object(), *folder;

	add_fields(add_folder(root, "processor"), tp_processor_fields, &snapshot->processor);
	add_counts(add_folder(root, "topology"), topology);

	folder = add_folder(root, "cpus");
	for (unsigned int i = 0; i < snapshot->cpu_count; i++)
		add_cpu(folder, topology, &tp_snapshot_cpus(snapshot)[i]);

	folder = add_folder(root, "caches");
	for (unsigned int kind = TP_GROUP_CACHE; kind < TP_GROUP_KINDS; kind++)
		add_domains(folder, topology, kind);

	if (topology->domain_counts[TOPOPROBE_NODE])
		add_domains(add_folder(root, "nodes"), topology, TOPOPROBE_NODE);
	add_domains(add_folder(root, "packages"), topology, TOPOPROBE_PACKAGE);
	cli_json_print(stdout, root);
}
