/* SPDX-License-Identifier: GPL-2.0 */
/* Compares the loaded module's tree with other views. Each prints and counts the differences. */
#ifndef TOPOLOGY_LIVE_H
#define TOPOLOGY_LIVE_H

#include <stdbool.h>

#define SYSTEM "/sys/devices/system"

unsigned int possible_cpus(void);

/* With /sys/devices/system. */
int differences_from_kernel(void);

/* With `topoprobe topology --json`, and with its decoding of this machine's `cpuid -r`. */
int differences_from_tool(void);
int differences_from_dump(void);

#endif
