// SPDX-License-Identifier: GPL-2.0
/*
 * Runs CPUID on each CPU as it comes online, and sorts the CPUs into groups.
 * That is the only time a CPU is asked anything: readers get what is kept here.
 */
#include <linux/cpuhotplug.h>
#include <linux/fs.h>
#include <linux/hashtable.h>
#include <linux/mm.h>
#include <linux/mutex.h>
#include <linux/percpu.h>
#include <linux/random.h>
#include <linux/slab.h>
#include <linux/topology.h>

#include "compat.h"
#include "snapshot.h"
#include "topology.h"

struct known_design {
	struct list_head node;
	u32 index;
	struct tp_design design;
};

static const struct tp_topology_listener *listener;
static enum cpuhp_state hotplug_state;
static struct tp_processor processor;

/* Guards all that follows. Only the hotplug callbacks write, one CPU at a time. */
static DEFINE_MUTEX(topology_lock);
static DEFINE_PER_CPU(struct tp_online_cpu *, online_cpu);
static DEFINE_HASHTABLE(groups, 9);
static unsigned int group_counts[TP_GROUP_KINDS];
static unsigned int cpu_count;
static LIST_HEAD(designs);		/* only grows, until the module goes */
static unsigned int design_count;
static struct tp_snapshot *snapshot;	/* made on demand, dropped on each change */

static struct tp_leaf run_cpuid(const void *unused, u32 leaf, u32 subleaf)
{
	struct tp_leaf result;

	cpuid_count(leaf, subleaf, &result.eax, &result.ebx, &result.ecx, &result.edx);
	return result;
}

static struct known_design *find_or_add_design(const struct tp_design *design)
{
	struct known_design *known;

	list_for_each_entry(known, &designs, node)
		if (!memcmp(&known->design, design, sizeof(*design)))
			return known;

	known = kmalloc(sizeof(*known), GFP_KERNEL);
	if (!known)
		return NULL;
	known->design = *design;
	known->index = design_count++;
	list_add_tail(&known->node, &designs);
	return known;
}

static struct tp_group *find_or_add_group(unsigned int kind, u64 key,
					  const struct tp_design *design)
{
	u64 hash = key * TP_GROUP_KINDS + kind;
	struct tp_group *group;

	hash_for_each_possible(groups, group, node, hash)
		if (group->kind == kind && group->key == key)
			return group;

	group = kzalloc(sizeof(*group) + cpumask_size(), GFP_KERNEL);
	if (!group)
		return NULL;
	group->kind = kind;
	group->key = key;
	if (kind >= TP_GROUP_CACHE)
		group->cache = design->caches[kind - TP_GROUP_CACHE];
	hash_add(groups, &group->node, hash);
	group_counts[kind]++;
	return group;
}

static void leave_groups(struct tp_online_cpu *cpu)
{
	unsigned int kind;

	for (kind = 0; kind < TP_GROUP_KINDS; kind++) {
		struct tp_group *group = cpu->groups[kind];

		if (!group)
			continue;
		cpumask_clear_cpu(cpu->facts.number, to_cpumask(group->cpus));
		if (cpumask_empty(to_cpumask(group->cpus))) {
			hash_del(&group->node);
			group_counts[kind]--;
			kfree(group);
		}
	}
}

static int join_groups(struct tp_online_cpu *cpu, const struct tp_design *design)
{
	unsigned int kind;

	for (kind = 0; kind < TP_GROUP_KINDS; kind++) {
		u64 key = tp_group_key(&cpu->facts, kind);

		if (key == TP_NO_GROUP)
			continue;
		cpu->groups[kind] = find_or_add_group(kind, key, design);
		if (!cpu->groups[kind]) {
			leave_groups(cpu);
			return -ENOMEM;
		}
		cpumask_set_cpu(cpu->facts.number, to_cpumask(cpu->groups[kind]->cpus));
	}
	return 0;
}

static void drop_snapshot(void)
{
	kvfree(snapshot);
	snapshot = NULL;
}

static int add_cpu_record(struct tp_online_cpu *cpu, const struct tp_design *design)
{
	struct known_design *known;
	int error;

	mutex_lock(&topology_lock);
	known = find_or_add_design(design);
	error = known ? join_groups(cpu, design) : -ENOMEM;
	if (!error) {
		cpu->design = &known->design;
		cpu->facts.design = known->index;
		per_cpu(online_cpu, cpu->facts.number) = cpu;
		cpu_count++;
		drop_snapshot();
	}
	mutex_unlock(&topology_lock);
	return error;
}

static void remove_cpu_record(struct tp_online_cpu *cpu)
{
	mutex_lock(&topology_lock);
	leave_groups(cpu);
	per_cpu(online_cpu, cpu->facts.number) = NULL;
	cpu_count--;
	drop_snapshot();
	mutex_unlock(&topology_lock);
}

/* Runs on the CPU itself. A failure keeps it offline, so the counts are never short. */
static int cpu_arrives(unsigned int number)
{
	struct tp_online_cpu *cpu;
	struct tp_design design;
	int error;

	cpu = kzalloc(sizeof(*cpu), GFP_KERNEL);
	if (!cpu)
		return -ENOMEM;

	if (!cpu_count)
		tp_decode_processor(run_cpuid, NULL, &processor);
	tp_decode_cpu(run_cpuid, NULL, &design, &cpu->facts.place);
	cpu->facts.number = number;
	cpu->facts.node = cpu_to_node(number);
	/* The counters are keyed by the kernel's ID, so it wins where the two differ. */
	cpu->facts.place.package = topology_physical_package_id(number);

	error = add_cpu_record(cpu, &design);
	if (error)
		goto err_free;
	error = listener->cpu_added(cpu);
	if (error)
		goto err_remove;
	return 0;

err_remove:
	remove_cpu_record(cpu);
err_free:
	kfree(cpu);
	return error;
}

static int cpu_leaves(unsigned int number)
{
	struct tp_online_cpu *cpu = per_cpu(online_cpu, number);

	listener->cpu_leaving(cpu);
	remove_cpu_record(cpu);
	kfree(cpu);
	return 0;
}

static void free_designs(void)
{
	struct known_design *known, *next;

	list_for_each_entry_safe(known, next, &designs, node)
		kfree(known);
}

int tp_topology_init(const struct tp_topology_listener *new_listener)
{
	int state;

	listener = new_listener;
	state = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "topoprobe/topology:online", cpu_arrives,
				  cpu_leaves);
	if (state < 0) {
		free_designs();
		return state;
	}
	hotplug_state = state;
	return 0;
}

/* The caller has already stopped reading the snapshot. */
void tp_topology_exit(void)
{
	cpuhp_remove_state(hotplug_state);
	free_designs();
}

struct tp_processor *tp_topology_processor(void)
{
	return &processor;
}

static unsigned int read_locked(const unsigned int *count)
{
	unsigned int value;

	mutex_lock(&topology_lock);
	value = *count;
	mutex_unlock(&topology_lock);
	return value;
}

unsigned int tp_topology_count(unsigned int kind)
{
	return read_locked(&group_counts[kind]);
}

unsigned int tp_topology_cpu_count(void)
{
	return read_locked(&cpu_count);
}

unsigned int tp_group_size(const struct tp_group *group)
{
	unsigned int size;

	mutex_lock(&topology_lock);
	size = cpumask_weight(to_cpumask(group->cpus));
	mutex_unlock(&topology_lock);
	return size;
}

int tp_group_print_cpus(const struct tp_group *group, char *text, size_t size)
{
	int length;

	mutex_lock(&topology_lock);
	length = snprintf(text, size, "%*pbl\n", cpumask_pr_args(to_cpumask(group->cpus)));
	mutex_unlock(&topology_lock);
	return length < size ? length : -EFBIG;
}

static struct tp_snapshot *take_snapshot(void)
{
	struct tp_snapshot *taken;
	struct known_design *known;
	struct tp_cpu *record;
	unsigned int number;

	lockdep_assert_held(&topology_lock);
	taken = kvzalloc(tp_snapshot_size(design_count, cpu_count), GFP_KERNEL);
	if (!taken)
		return NULL;

	taken->version = TP_SNAPSHOT_VERSION;
	taken->design_count = design_count;
	taken->cpu_count = cpu_count;
	taken->stamp = get_random_u64();
	taken->processor = processor;
	list_for_each_entry(known, &designs, node)
		taken->designs[known->index] = known->design;

	record = tp_snapshot_cpus(taken);
	for_each_possible_cpu(number)
		if (per_cpu(online_cpu, number))
			*record++ = per_cpu(online_cpu, number)->facts;
	memcpy(record, &taken->stamp, sizeof(taken->stamp));
	return taken;
}

ssize_t tp_topology_read_snapshot(char *buffer, loff_t offset, size_t count)
{
	ssize_t length = -ENOMEM;

	mutex_lock(&topology_lock);
	if (!snapshot)
		snapshot = take_snapshot();
	if (snapshot)
		length = memory_read_from_buffer(buffer, count, &offset, snapshot,
						 tp_snapshot_size(snapshot->design_count,
								  snapshot->cpu_count));
	mutex_unlock(&topology_lock);
	return length;
}
