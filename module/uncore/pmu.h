/* SPDX-License-Identifier: GPL-2.0 */
/* Finding the PMU that intel_uncore has for a box, and making events on it. */
#ifndef TP_UNCORE_PMU_H
#define TP_UNCORE_PMU_H

#include "box.h"

struct perf_event;

/* @changed is called when a PMU comes or goes. It may take no lock. */
int tp_pmu_init(void (*changed)(void));
void tp_pmu_exit(void);

bool tp_pmu_exists(const struct tp_box *box);
struct perf_event *tp_pmu_create_event(const struct tp_box *box, u32 config, u64 filter);

#endif
