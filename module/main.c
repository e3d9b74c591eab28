// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

#include "counters/machine.h"
#include "interface/interface.h"
#include "interface/topology.h"

static int __init topoprobe_init(void)
{
	int err;

	err = tp_root_init();
	if (err)
		return err;
	err = tp_topology_sysfs_init();
	if (err)
		goto exit_root;
	err = tp_machine_init();
	if (err)
		goto exit_topology;
	err = tp_packages_sysfs_init();
	if (err)
		goto exit_machine;
	err = tp_device_init();
	if (err)
		goto exit_packages;
	return 0;

exit_packages:
	tp_packages_sysfs_exit();
exit_machine:
	tp_machine_exit();
exit_topology:
	tp_topology_sysfs_exit();
exit_root:
	tp_root_exit();
	return err;
}

static void __exit topoprobe_exit(void)
{
	tp_device_exit();
	tp_packages_sysfs_exit();
	tp_machine_exit();
	tp_topology_sysfs_exit();
	tp_root_exit();
}

module_init(topoprobe_init);
module_exit(topoprobe_exit);

MODULE_DESCRIPTION("Processor topology and Xeon uncore counters");
MODULE_LICENSE("GPL");
MODULE_VERSION(TOPOPROBE_VERSION);
/* So that counters are claimed through perf from the start. */
MODULE_SOFTDEP("pre: intel_uncore");
