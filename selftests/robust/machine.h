/* SPDX-License-Identifier: GPL-2.0 */
/* What these tests share beyond the helpers of ../uncore. */
#ifndef SELFTESTS_ROBUST_MACHINE_H
#define SELFTESTS_ROBUST_MACHINE_H

#include "../uncore/ledger.h"

/* Plugs in a new machine, with or without intel_uncore. topoprobe is not loaded. */
void machine_start(const char *description, bool perf);

/* Unloads everything. False, with the reason printed, if anything was left or violated. */
bool machine_ends_clean(void);

/* Zeroed, and shared with the processes that are forked later. */
void *shared_memory(size_t size);

/* Returns 0 or an errno. */
int try_unload(const char *module);

#endif
