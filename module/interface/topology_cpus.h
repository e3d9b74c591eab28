/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TP_INTERFACE_TOPOLOGY_CPUS_H
#define TP_INTERFACE_TOPOLOGY_CPUS_H

struct kobject;

/* Starts the topology, with cpus/, caches/ and nodes/ following it. */
int tp_cpu_folders_init(struct kobject *root);
void tp_cpu_folders_exit(void);

#endif
