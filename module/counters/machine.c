// SPDX-License-Identifier: GPL-2.0
#include <linux/reboot.h>
#include <linux/suspend.h>

#include "hotplug.h"
#include "machine.h"
#include "monitor.h"
#include "uncore/discover.h"
#include "uncore/pmu.h"
#include "upkeep.h"

static bool is_in_box(const struct tp_slot *slot, const void *box)
{
	return slot->box == box;
}

static void follow_function(struct tp_box *box, struct pci_dev *pdev, unsigned long action)
{
	if (action == BUS_NOTIFY_ADD_DEVICE)
		tp_box_reattach(box, pdev);
	if (box->pdev != pdev)
		return;

	/* intel_uncore resets a box when it binds, and frees it with its events when it unbinds. */
	if (action == BUS_NOTIFY_BIND_DRIVER || action == BUS_NOTIFY_UNBIND_DRIVER ||
	    action == BUS_NOTIFY_REMOVED_DEVICE)
		tp_upkeep_let_go(tp_package_of(box), is_in_box, box);
	else
		tp_upkeep_pmus_changed();

	if (action == BUS_NOTIFY_REMOVED_DEVICE) {
		box->pdev = NULL;
		pci_dev_put(pdev);
	}
}

static int pci_notify(struct notifier_block *block, unsigned long action, void *dev)
{
	struct pci_dev *pdev = to_pci_dev(dev);
	struct tp_package *package;
	struct tp_box *box;

	if (pdev->vendor != PCI_VENDOR_ID_INTEL ||
	    (pdev->device & 0xff00) != tp_generation->device_base)
		return NOTIFY_DONE;

	mutex_lock(&tp_lock);
	tp_for_each_package(package)
		tp_for_each_box(box, &package->uncore)
			follow_function(box, pdev, action);
	mutex_unlock(&tp_lock);
	return NOTIFY_OK;
}

static int sleep_notify(struct notifier_block *block, unsigned long action, void *unused)
{
	tp_hotplug_pause(TP_PAUSE_SLEEP, action == PM_SUSPEND_PREPARE ||
			 action == PM_HIBERNATION_PREPARE || action == PM_RESTORE_PREPARE);
	return NOTIFY_OK;
}

/* kexec does not reset the hardware, and the next kernel would find our counters in use. */
static int reboot_notify(struct notifier_block *block, unsigned long action, void *unused)
{
	tp_hotplug_pause(TP_PAUSE_FOR_GOOD, true);
	return NOTIFY_OK;
}

static struct notifier_block pci_notifier = { .notifier_call = pci_notify };
static struct notifier_block sleep_notifier = { .notifier_call = sleep_notify };
static struct notifier_block reboot_notifier = { .notifier_call = reboot_notify };

static int __init follow_uncore(void)
{
	int err;

	if (!tp_generation)
		return 0;
	err = tp_pmu_init(tp_upkeep_pmus_changed);
	if (err)
		return err;
	err = bus_register_notifier(&pci_bus_type, &pci_notifier);
	if (err)
		tp_pmu_exit();
	return err;
}

int __init tp_machine_init(void)
{
	int err;

	tp_generation_init();
	err = tp_upkeep_init();
	if (err)
		return err;
	err = follow_uncore();
	if (err) {
		tp_upkeep_exit();
		return err;
	}
	/* These fail only for a block that is registered already. */
	register_pm_notifier(&sleep_notifier);
	register_reboot_notifier(&reboot_notifier);
	return 0;
}

/*
 * Hotplug has stopped and no file is left, so only the notifiers can still ask
 * for the poll. It finds every package paused, and touches no hardware.
 */
void tp_machine_exit(void)
{
	struct tp_package *package, *next;

	unregister_reboot_notifier(&reboot_notifier);
	unregister_pm_notifier(&sleep_notifier);
	if (tp_generation) {
		bus_unregister_notifier(&pci_bus_type, &pci_notifier);
		tp_pmu_exit();
	}
	tp_upkeep_exit();

	mutex_lock(&tp_lock);
	list_for_each_entry_safe(package, next, &tp_packages, node) {
		tp_monitor_remove(package);
		tp_package_destroy(package);
	}
	mutex_unlock(&tp_lock);
}
