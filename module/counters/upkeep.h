/* SPDX-License-Identifier: GPL-2.0 */
/* Keeping counters counting: the poll, and taking back what was lost or let go. */
#ifndef TP_COUNTERS_UPKEEP_H
#define TP_COUNTERS_UPKEEP_H

#include "sweep.h"

int tp_upkeep_init(void);
void tp_upkeep_exit(void);
int tp_housekeeper(const struct cpumask *cpus, int except);

/* These take no lock, and have the poll run now. */
void tp_upkeep_soon(void);
void tp_upkeep_pmus_changed(void);

/* Under tp_lock. */
void tp_upkeep_watch(void);
void tp_upkeep_read(struct tp_sweep *sweep);
void tp_upkeep_let_go(struct tp_package *package,
		      bool (*which)(const struct tp_slot *slot, const void *arg), const void *arg);

/* Under the CPU hotplug lock and tp_lock. */
void tp_upkeep_repair(struct tp_package *package);
void tp_upkeep_resume(struct tp_package *package);

#endif
