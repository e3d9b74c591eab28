// SPDX-License-Identifier: GPL-2.0
#include <linux/slab.h>
#include <linux/topology.h>

#include "package.h"
#include "uncore/discover.h"

LIST_HEAD(tp_packages);

void tp_package_insert(struct tp_package *package)
{
	struct tp_package *next;

	tp_for_each_package(next)
		if (next->uncore.id > package->uncore.id)
			break;
	list_add_tail_rcu(&package->node, &next->node);
}

/* Runs bound to @cpu, the package's first. */
struct tp_package *tp_package_create(unsigned int cpu, int reader)
{
	struct tp_package *package = kzalloc(sizeof(*package), GFP_KERNEL);

	if (!package)
		return NULL;
	INIT_LIST_HEAD(&package->node);
	INIT_LIST_HEAD(&package->tallies);
	package->uncore.id = topology_physical_package_id(cpu);
	package->uncore.reader = reader;
	if (!zalloc_cpumask_var(&package->uncore.cpus, GFP_KERNEL))
		goto free_package;
	if (tp_uncore_discover(&package->uncore))
		goto free_cpus;
	return package;

free_cpus:
	free_cpumask_var(package->uncore.cpus);
free_package:
	kfree(package);
	return NULL;
}

/* Its tallies are gone. Only counters that waited for another tool to leave can remain. */
void tp_package_destroy(struct tp_package *package)
{
	struct tp_counter *counter, *next;
	struct tp_box *box;

	WARN_ON(!list_empty(&package->tallies));
	tp_for_each_box(box, &package->uncore)
		list_for_each_entry_safe(counter, next, &box->slots, slot.node)
			tp_counter_free(counter);
	list_del(&package->node);
	tp_uncore_forget(&package->uncore);
	free_cpumask_var(package->uncore.cpus);
	kfree(package);
}

struct tp_package *tp_package_find(u32 id)
{
	struct tp_package *package;

	tp_for_each_package(package)
		if (package->uncore.id == id)
			return package;
	return NULL;
}

unsigned int tp_packages_count(void)
{
	struct tp_package *package;
	unsigned int nr = 0;

	tp_for_each_package(package)
		nr++;
	return nr;
}
