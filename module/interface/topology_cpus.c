// SPDX-License-Identifier: GPL-2.0
/* cpus/, caches/ and nodes/: the folders that come and go with CPUs. */
#include <linux/err.h>
#include <linux/slab.h>

#include "topology_cpus.h"
#include "topology_folder.h"

struct cpu_folders {
	struct tp_folder *cpu;
	struct kobject *tlbs;
	struct tp_folder *tlb[TP_MAX_TLBS];
};

static struct kobject *cpus_folder, *caches_folder, *nodes_folder;

/* A group's folder is made for its first CPU, and goes with its last. */
static int publish_group(struct tp_online_cpu *cpu, unsigned int kind)
{
	struct tp_group *group = cpu->groups[kind];
	char name[TP_GROUP_NAME_SIZE];
	struct tp_folder *folder;

	if (!group || group->private)
		return 0;

	tp_group_name(name, kind, group->key);
	if (kind == TP_GROUP_NODE)
		folder = tp_folder_create(nodes_folder, name, NULL, NULL);
	else
		folder = tp_folder_create(caches_folder, name, tp_cache_fields,
					  &cpu->design->caches[kind - TP_GROUP_CACHE]);
	if (IS_ERR(folder))
		return PTR_ERR(folder);

	group->private = folder;
	return tp_sharers_known(&cpu->facts, kind) ? tp_folder_add_group(folder, group) : 0;
}

static int link_caches(struct tp_online_cpu *cpu, struct tp_folder *cpu_folder)
{
	unsigned int kind;

	for (kind = TP_GROUP_CACHE; kind < TP_GROUP_KINDS; kind++) {
		struct tp_folder *cache;
		int error;

		if (!cpu->groups[kind])
			continue;
		error = publish_group(cpu, kind);
		if (error)
			return error;

		cache = cpu->groups[kind]->private;
		error = sysfs_create_link(&cpu_folder->kobj, &cache->kobj,
					  tp_group_kind_name(kind));
		if (error)
			return error;
	}
	return 0;
}

static int publish_tlbs(const struct tp_design *design, struct cpu_folders *folders)
{
	char name[sizeof("tlb4294967295")];
	unsigned int i;

	if (!design->tlb_count)
		return 0;

	folders->tlbs = kobject_create_and_add("tlbs", &folders->cpu->kobj);
	if (!folders->tlbs)
		return -ENOMEM;

	for (i = 0; i < design->tlb_count; i++) {
		snprintf(name, sizeof(name), "tlb%u", i);
		folders->tlb[i] = tp_folder_create(folders->tlbs, name, tp_tlb_fields,
						   &design->tlbs[i]);
		if (IS_ERR(folders->tlb[i]))
			return PTR_ERR(folders->tlb[i]);
	}
	return 0;
}

static void remove_kobject(struct kobject *kobj)
{
	kobject_del(kobj);
	kobject_put(kobj);
}

/* Also undoes a cpu_added() that got only part of the way. */
static void cpu_leaving(struct tp_online_cpu *cpu)
{
	struct cpu_folders *folders = cpu->private;
	unsigned int i;

	for (i = 0; i < TP_MAX_TLBS; i++)
		tp_folder_remove(folders->tlb[i]);
	remove_kobject(folders->tlbs);
	tp_folder_remove(folders->cpu);
	kfree(folders);

	for (i = 0; i < TP_GROUP_KINDS; i++)
		if (cpu->groups[i] && tp_group_size(cpu->groups[i]) == 1)
			tp_folder_remove(cpu->groups[i]->private);
}

static int cpu_added(struct tp_online_cpu *cpu)
{
	struct cpu_folders *folders = kzalloc(sizeof(*folders), GFP_KERNEL);
	char name[sizeof("cpu4294967295")];
	int error;

	if (!folders)
		return -ENOMEM;
	cpu->private = folders;

	snprintf(name, sizeof(name), "cpu%u", cpu->facts.number);
	folders->cpu = tp_folder_create(cpus_folder, name, tp_cpu_fields, &cpu->facts);
	error = PTR_ERR_OR_ZERO(folders->cpu) ?:
		link_caches(cpu, folders->cpu) ?:
		publish_tlbs(cpu->design, folders) ?:
		publish_group(cpu, TP_GROUP_NODE);
	if (error)
		cpu_leaving(cpu);
	return error;
}

static void remove_top_folders(void)
{
	remove_kobject(nodes_folder);
	remove_kobject(caches_folder);
	remove_kobject(cpus_folder);
}

int tp_cpu_folders_init(struct kobject *root)
{
	static const struct tp_topology_listener listener = {
		.cpu_added = cpu_added,
		.cpu_leaving = cpu_leaving,
	};
	int error = -ENOMEM;

	cpus_folder = kobject_create_and_add("cpus", root);
	caches_folder = kobject_create_and_add("caches", root);
	nodes_folder = kobject_create_and_add("nodes", root);
	if (cpus_folder && caches_folder && nodes_folder)
		error = tp_topology_init(&listener);
	if (error)
		remove_top_folders();
	return error;
}

void tp_cpu_folders_exit(void)
{
	tp_topology_exit();
	remove_top_folders();
}
