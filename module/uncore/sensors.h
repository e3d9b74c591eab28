/* SPDX-License-Identifier: GPL-2.0 */
/* Energy, temperature and idle time. They need no counter, and many Intel parts have them. */
#ifndef TP_UNCORE_SENSORS_H
#define TP_UNCORE_SENSORS_H

#include "box.h"

#define TP_ENERGY_DOMAINS	(TOPOPROBE_ENERGY_CORES + 1)

/* Both run on a CPU of the package. */
int tp_sensors_discover(struct tp_uncore *uncore);
int tp_temperature_read(const struct tp_uncore *uncore, int *millidegrees);

/* Runs anywhere, and interrupts the package's reader. */
int tp_idle_read(const struct tp_uncore *uncore, u64 *ticks);

#endif
