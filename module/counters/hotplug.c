// SPDX-License-Identifier: GPL-2.0
#include <linux/cpu.h>
#include <linux/topology.h>

#include "hotplug.h"
#include "monitor.h"
#include "upkeep.h"

static int (*announce_package)(struct tp_package *package);
static enum cpuhp_state hotplug_state;
static unsigned long pauses;

static bool any_slot(const struct tp_slot *slot, const void *unused)
{
	return true;
}

/* Registers may lose power while a package sleeps, so nothing is held across that. */
static void set_awake(struct tp_package *package, bool has_cpus)
{
	bool awake = has_cpus && !pauses;

	if (awake == package->uncore.awake)
		return;
	if (!awake)
		tp_upkeep_let_go(package, any_slot, NULL);
	package->uncore.awake = awake;
	if (awake)
		tp_upkeep_resume(package);
}

static void add_cpu_to(struct tp_package *package, unsigned int cpu)
{
	struct tp_uncore *uncore = &package->uncore;

	cpumask_set_cpu(cpu, uncore->cpus);
	if (uncore->reader < 0) {
		uncore->reader = tp_housekeeper(uncore->cpus, -1);
		tp_upkeep_soon();
	}
	set_awake(package, true);
}

static struct tp_package *add_package(unsigned int cpu)
{
	/* At load the package's other CPUs are online already, and this one may be isolated. */
	int reader = tp_housekeeper(topology_core_cpumask(cpu), -1);
	struct tp_package *package = tp_package_create(cpu, reader);

	if (!package)
		return NULL;
	cpumask_copy(package->uncore.cpus, topology_core_cpumask(cpu));
	package->uncore.awake = !pauses;
	if (tp_monitor_add(package)) {
		tp_package_destroy(package);
		return NULL;
	}
	tp_package_insert(package);
	tp_monitor_start(package);
	return package;
}

static int cpu_came(unsigned int cpu)
{
	struct tp_package *package, *added = NULL;
	int err = 0;

	mutex_lock(&tp_lock);
	package = tp_package_find(topology_physical_package_id(cpu));
	if (package)
		add_cpu_to(package, cpu);
	else
		added = add_package(cpu);
	mutex_unlock(&tp_lock);

	if (!package)
		err = added ? announce_package(added) : -ENOMEM;
	/* That fails the load, but is no reason to keep a CPU offline later. */
	if (err && hotplug_state) {
		pr_warn("cannot publish the package of CPU %u: error %d\n", cpu, err);
		return 0;
	}
	return err;
}

struct departure {
	int cpu, next_reader;
};

/* perf would migrate its events, leaving a gap that looks like a move. */
static bool depends_on(const struct tp_slot *slot, const void *arg)
{
	const struct departure *departure = arg;

	return (slot->perf && slot->perf_cpu == departure->cpu) ||
	       (!slot->box->pci && departure->next_reader < 0);
}

/* This runs before perf's own callbacks. The poll claims again once they are done. */
static int cpu_leaves(unsigned int cpu)
{
	struct tp_package *package;
	struct tp_uncore *uncore;
	struct departure departure = { .cpu = cpu };

	mutex_lock(&tp_lock);
	package = tp_package_find(topology_physical_package_id(cpu));
	if (package) {
		uncore = &package->uncore;
		departure.next_reader = tp_housekeeper(uncore->cpus, cpu);
		tp_upkeep_let_go(package, depends_on, &departure);
		set_awake(package, cpumask_any_but(uncore->cpus, cpu) < nr_cpu_ids);
		cpumask_clear_cpu(cpu, uncore->cpus);
		uncore->reader = departure.next_reader;
		tp_upkeep_soon();
	}
	mutex_unlock(&tp_lock);
	return 0;
}

void tp_hotplug_pause(enum tp_pause reason, bool pause)
{
	struct tp_package *package;

	cpus_read_lock();
	mutex_lock(&tp_lock);
	__assign_bit(reason, &pauses, pause);
	tp_for_each_package(package)
		set_awake(package, !cpumask_empty(package->uncore.cpus));
	mutex_unlock(&tp_lock);
	cpus_read_unlock();
}

int __init tp_hotplug_init(int (*announce)(struct tp_package *package))
{
	int state;

	announce_package = announce;
	state = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "topoprobe/counters:online", cpu_came,
				  cpu_leaves);
	if (state < 0) {
		tp_hotplug_pause(TP_PAUSE_FOR_GOOD, true);
		return state;
	}
	hotplug_state = state;
	return 0;
}

void tp_hotplug_exit(void)
{
	tp_hotplug_pause(TP_PAUSE_FOR_GOOD, true);
	cpuhp_remove_state_nocalls(hotplug_state);
}
