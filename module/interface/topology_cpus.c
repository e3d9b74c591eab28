// SPDX-License-Identifier: GPL-2.0
/* cpus/, caches/ and nodes/: the folders that come and go with CPUs. */
#include <linux/err.h>

#include "topology.h"
#include "topology/topology.h"
#include "topology_fields.h"

static struct tp_dir *cpus_dir, *caches_dir, *nodes_dir;
static struct tp_field_files cpu_files, cache_files, tlb_files;

static ssize_t cpu_list_show(struct kobject *kobj, struct kobj_attribute *attr, char *page)
{
	return tp_group_print_cpus(tp_dir_object(kobj), page, PAGE_SIZE);
}

static ssize_t threads_show(struct kobject *kobj, struct kobj_attribute *attr, char *page)
{
	return sysfs_emit(page, "%u\n", tp_group_size(tp_dir_object(kobj)));
}

static TP_ATTR(cpu_list, 0444);
static TP_ATTR(threads, 0444);

static struct attribute *node_attrs[] = { &cpu_list_attr.attr, NULL };
static const struct attribute_group node_files = { .attrs = node_attrs };

static struct attribute *sharer_attrs[] = { &cpu_list_attr.attr, &threads_attr.attr, NULL };
static const struct attribute_group sharer_files = { .attrs = sharer_attrs };

/* A group's folder is made for its first CPU, and goes with its last. */
static int publish_group(struct tp_group *group, struct tp_dir *parent,
			 const struct attribute_group *files)
{
	char name[TP_GROUP_NAME_SIZE];
	struct tp_dir *dir;

	if (group->private)
		return 0;

	tp_group_name(name, group->kind, group->key);
	dir = tp_dir_create(parent, files, group, "%s", name);
	if (IS_ERR(dir))
		return PTR_ERR(dir);
	group->private = dir;
	return 0;
}

static int link_cache(struct tp_online_cpu *cpu, struct tp_group *cache)
{
	bool first = !cache->private;
	struct tp_dir *cpu_dir = cpu->private, *dir;
	int error;

	error = publish_group(cache, caches_dir, &cache_files.group);
	if (error)
		return error;

	dir = cache->private;
	if (first && tp_sharers_known(&cpu->facts, cache->kind))
		error = sysfs_create_group(&dir->kobj, &sharer_files);
	return error ?: sysfs_create_link(&cpu_dir->kobj, &dir->kobj,
					  tp_group_kind_name(cache->kind));
}

static int publish_tlbs(struct tp_online_cpu *cpu)
{
	struct tp_dir *tlbs, *dir;
	unsigned int i;

	if (!cpu->design->tlb_count)
		return 0;

	tlbs = tp_dir_create(cpu->private, NULL, NULL, "tlbs");
	for (dir = tlbs, i = 0; !IS_ERR(dir) && i < cpu->design->tlb_count; i++)
		dir = tp_dir_create(tlbs, &tlb_files.group, &cpu->design->tlbs[i], "tlb%u", i);
	return PTR_ERR_OR_ZERO(dir);
}

/* Also undoes a cpu_added() that got only part of the way. */
static void cpu_leaving(struct tp_online_cpu *cpu)
{
	unsigned int kind;

	tp_dir_destroy(cpu->private);
	for (kind = 0; kind < TP_GROUP_KINDS; kind++) {
		struct tp_group *group = cpu->groups[kind];

		if (group && group->private && tp_group_size(group) == 1)
			tp_dir_destroy(group->private);
	}
}

static int cpu_added(struct tp_online_cpu *cpu)
{
	unsigned int kind;
	int error;

	cpu->private = tp_dir_create(cpus_dir, &cpu_files.group, &cpu->facts, "cpu%u",
				     cpu->facts.number);
	if (IS_ERR(cpu->private))
		return PTR_ERR(cpu->private);

	error = publish_tlbs(cpu);
	if (!error && cpu->groups[TP_GROUP_NODE])
		error = publish_group(cpu->groups[TP_GROUP_NODE], nodes_dir, &node_files);
	for (kind = TP_GROUP_CACHE; !error && kind < TP_GROUP_KINDS; kind++)
		if (cpu->groups[kind])
			error = link_cache(cpu, cpu->groups[kind]);
	if (error)
		cpu_leaving(cpu);
	return error;
}

int tp_cpu_dirs_init(void)
{
	static const struct tp_topology_listener listener = {
		.cpu_added = cpu_added,
		.cpu_leaving = cpu_leaving,
	};

	tp_field_files_init(&cpu_files, tp_cpu_fields, 0);
	tp_field_files_init(&cache_files, tp_cache_fields, offsetof(struct tp_group, cache));
	tp_field_files_init(&tlb_files, tp_tlb_fields, 0);

	cpus_dir = tp_dir_create_public(NULL, "cpus");
	caches_dir = tp_dir_create_public(NULL, "caches");
	nodes_dir = tp_dir_create_public(NULL, "nodes");
	return PTR_ERR_OR_ZERO(cpus_dir) ?: PTR_ERR_OR_ZERO(caches_dir) ?:
	       PTR_ERR_OR_ZERO(nodes_dir) ?: tp_topology_init(&listener);
}
