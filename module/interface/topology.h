/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TP_INTERFACE_TOPOLOGY_H
#define TP_INTERFACE_TOPOLOGY_H

struct kobject;

/* Starts following the CPUs, and publishes them in @root and @metrics. */
int tp_topology_sysfs_init(struct kobject *root, struct kobject *metrics);
void tp_topology_sysfs_exit(void);

#endif
