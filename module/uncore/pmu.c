// SPDX-License-Identifier: GPL-2.0
#include <linux/cred.h>
#include <linux/perf_event.h>
#include <linux/sched/task.h>

#include "pmu.h"

#define PMU_PREFIX	"uncore_"
#define CPU_TRIES	16

static typeof(((struct device *)NULL)->bus) pmu_bus;
static const struct cred *privileged;
static void (*report_change)(void);

/* Held while a struct pmu found on the bus is in use. Its removal waits for this. */
static DEFINE_MUTEX(lookup_lock);

/* perf checks the caller's rights. Ours were settled when the device was opened. */
static struct perf_event *create_as_kernel(struct perf_event_attr *attr, int cpu)
{
	const struct cred *caller = override_creds(privileged);
	struct perf_event *event;

	attr->size = sizeof(*attr);
	attr->disabled = 1;
	event = perf_event_create_kernel_counter(attr, cpu, NULL, NULL, NULL);
	revert_creds(caller);
	return event;
}

static int type_of(const char *name)
{
	struct device *dev;
	int type = -ENODEV;

	mutex_lock(&lookup_lock);
	dev = bus_find_device_by_name(pmu_bus, NULL, name);
	if (dev) {
		const struct pmu *pmu = dev_get_drvdata(dev);

		type = pmu->type;
		put_device(dev);
	}
	mutex_unlock(&lookup_lock);
	return type;
}

/* perf leaves the number off where it has one box of a type. */
static int find_pmu(const struct tp_box *box, char *name, size_t size)
{
	const char *type_name = tp_box_type_name(box->type);
	int type;

	/* The PMU serves every package, but this one only while its function is bound. */
	if (box->pci && !READ_ONCE(box->pdev->dev.driver))
		return -ENODEV;

	snprintf(name, size, PMU_PREFIX "%s_%u", type_name, box->index);
	type = type_of(name);
	if (type >= 0 || box->index)
		return type;
	snprintf(name, size, PMU_PREFIX "%s", type_name);
	return type_of(name);
}

bool tp_pmu_exists(const struct tp_box *box)
{
	char name[TOPOPROBE_NAME_SIZE];

	return find_pmu(box, name, sizeof(name)) >= 0;
}

static struct perf_event *create_event(const struct tp_box *box, u32 config, u64 filter)
{
	struct perf_event_attr attr = { .config = config, .config1 = filter, .pinned = 1 };
	char name[TOPOPROBE_NAME_SIZE];
	struct perf_event *event;
	int type = find_pmu(box, name, sizeof(name));

	if (type < 0)
		return NULL;
	attr.type = type;
	event = create_as_kernel(&attr, cpumask_first(box->uncore->cpus));
	if (IS_ERR(event)) {
		pr_debug("package %u: %s refused an event: %ld\n", box->uncore->id, name,
			 PTR_ERR(event));
		return NULL;
	}
	/* The number may have passed to another PMU since it was looked up. */
	if (strcmp(event->pmu->name, name)) {
		perf_event_release_kernel(event);
		return NULL;
	}
	return event;
}

/**
 * tp_pmu_create_event - make a pinned event that is not enabled yet
 * @box: A reachable box. The caller holds the CPU hotplug lock.
 * @config: perf's config.
 * @filter: perf's config1.
 *
 * Unbinding a function frees perf's box under its events. The device lock shows
 * that no unbind is under way, and a later one tells our notifier first.
 *
 * Return: The event, or NULL. A PMU appears a little before it can be used.
 */
struct perf_event *tp_pmu_create_event(const struct tp_box *box, u32 config, u64 filter)
{
	struct perf_event *event;

	if (box->pci && !device_trylock(&box->pdev->dev))
		return NULL;
	event = create_event(box, config, filter);
	if (box->pci)
		device_unlock(&box->pdev->dev);
	return event;
}

static int pmu_notify(struct notifier_block *block, unsigned long action, void *dev)
{
	if (action != BUS_NOTIFY_ADD_DEVICE && action != BUS_NOTIFY_REMOVED_DEVICE)
		return NOTIFY_DONE;

	/* A removed PMU can no longer be found. Wait for whoever found it just before. */
	mutex_lock(&lookup_lock);
	mutex_unlock(&lookup_lock);
	if (!strncmp(dev_name(dev), PMU_PREFIX, strlen(PMU_PREFIX)))
		report_change();
	return NOTIFY_OK;
}

static struct notifier_block pmu_notifier = { .notifier_call = pmu_notify };

/* The bus is not exported, but any event leads to it. */
static int __init find_pmu_bus(void)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_DUMMY };
	struct perf_event *event;
	int tries = CPU_TRIES;

	/* This takes the hotplug lock itself, so the CPU can go offline first. */
	do
		event = create_as_kernel(&attr, raw_smp_processor_id());
	while (event == ERR_PTR(-ENODEV) && --tries);
	if (IS_ERR(event))
		return PTR_ERR(event);
	pmu_bus = event->pmu->dev ? event->pmu->dev->bus : NULL;
	perf_event_release_kernel(event);
	return pmu_bus ? 0 : -ENODEV;
}

int __init tp_pmu_init(void (*changed)(void))
{
	int err;

	report_change = changed;
	privileged = prepare_kernel_cred(&init_task);
	if (!privileged)
		return -ENOMEM;
	err = find_pmu_bus() ?: bus_register_notifier(pmu_bus, &pmu_notifier);
	if (err)
		put_cred(privileged);
	return err;
}

void tp_pmu_exit(void)
{
	bus_unregister_notifier(pmu_bus, &pmu_notifier);
	put_cred(privileged);
}
