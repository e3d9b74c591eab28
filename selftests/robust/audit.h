/* SPDX-License-Identifier: GPL-2.0 */
/* Holds counts against the model while other processes disturb both. A wrong one ends the test. */
#ifndef SELFTESTS_ROBUST_AUDIT_H
#define SELFTESTS_ROBUST_AUDIT_H

#include "machine.h"

/* The model's progress. perf freezes a box while it programs it, and nobody counts those steps. */
struct moment {
	uint64_t steps, frozen_steps;
};

struct audits {
	/* How often a total had to grow by just what happened, and how often by nearly that. */
	unsigned long exact, with_gaps;
};

struct moment moment_now(void);

/* Steps the model, and checks every total against its last reading. For one process only. */
void audit_totals(struct audits *audits);

/* @before and @after each hold a moment before and one after: the count's zero, and the sample. */
void audit_claim(const struct topoprobe_value *value, uint64_t rate, const struct moment before[2],
		 const struct moment after[2]);

#endif
