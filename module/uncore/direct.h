/* SPDX-License-Identifier: GPL-2.0 */
/* Claiming a counter by writing its control register, where perf has no PMU. */
#ifndef TP_UNCORE_DIRECT_H
#define TP_UNCORE_DIRECT_H

#include "outsiders.h"
#include "slot.h"

enum tp_fault tp_direct_take(struct tp_slot *slot, const struct tp_outsiders *outsiders);
void tp_direct_release(struct tp_slot *slot);

#endif
