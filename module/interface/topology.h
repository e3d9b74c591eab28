/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TP_INTERFACE_TOPOLOGY_H
#define TP_INTERFACE_TOPOLOGY_H

/*
 * Starts following the CPUs, and publishes them. The top-level folders stay,
 * after a failure too, until the root takes them with it.
 */
int tp_topology_sysfs_init(void);
void tp_topology_sysfs_exit(void);

/* topology_cpus.c: starts the topology, with cpus/, caches/ and nodes/ following it. */
int tp_cpu_dirs_init(void);

#endif
