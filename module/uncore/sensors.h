/* SPDX-License-Identifier: GPL-2.0 */
/* Energy and temperature. They need no counter, and many Intel parts have them. */
#ifndef TP_UNCORE_SENSORS_H
#define TP_UNCORE_SENSORS_H

#include "box.h"

#define TP_ENERGY_DOMAINS	(TOPOPROBE_ENERGY_CORES + 1)

/* Both run on a CPU of the package. */
int tp_sensors_discover(struct tp_uncore *uncore);
int tp_temperature_read(const struct tp_uncore *uncore, int *millidegrees);

#endif
