/* SPDX-License-Identifier: GPL-2.0 */
/* Packages follow their CPUs, and rest while the system sleeps or shuts down. */
#ifndef TP_COUNTERS_HOTPLUG_H
#define TP_COUNTERS_HOTPLUG_H

#include "package.h"

enum tp_pause {
	TP_PAUSE_SLEEP,
	TP_PAUSE_FOR_GOOD,
};

/* @announce is called for each package when it is first seen, without tp_lock. */
int tp_hotplug_init(int (*announce)(struct tp_package *package));

/* After this no package appears, and no hardware is held or read. */
void tp_hotplug_exit(void);

void tp_hotplug_pause(enum tp_pause reason, bool pause);

#endif
