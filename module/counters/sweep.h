/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A sweep reads a set of counters, each once: PCI counters from this CPU, and
 * MSRs in one cross-call to each other package. It allocates nothing, and runs
 * from beginning to end under tp_lock.
 */
#ifndef TP_COUNTERS_SWEEP_H
#define TP_COUNTERS_SWEEP_H

#include "package.h"

/**
 * struct tp_sweep - a set of counters to read
 * @begun_ns: When it began.
 * @max_age_ns: A counter that was read less long ago is left out.
 * @check: Check every counter, however lately that was done.
 * @has_msrs: Some package has something queued.
 * @here: The counters that can be read from any CPU.
 */
struct tp_sweep {
	u64 begun_ns, max_age_ns;
	bool check, has_msrs;
	struct tp_counter *here;
};

void tp_sweep_begin(struct tp_sweep *sweep, u64 max_age_ns, bool check);
void tp_sweep_add(struct tp_sweep *sweep, struct tp_counter *counter);
void tp_sweep_add_tallies(struct tp_sweep *sweep, const struct tp_tally *tallies, unsigned int nr);
void tp_sweep_add_box(struct tp_sweep *sweep, struct tp_box *box);
void tp_sweep_add_package(struct tp_sweep *sweep, struct tp_package *package);
void tp_sweep_add_temperature(struct tp_sweep *sweep, struct tp_package *package);

/* Returns whether it found a counter lost. The package's tallies are then to be settled. */
bool tp_sweep_run(struct tp_sweep *sweep);

#endif
