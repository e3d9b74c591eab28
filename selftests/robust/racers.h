/* SPDX-License-Identifier: GPL-2.0 */
/* What the processes of a race do, over and over. A result that must not be ends the process. */
#ifndef SELFTESTS_ROBUST_RACERS_H
#define SELFTESTS_ROBUST_RACERS_H

#include <stdbool.h>

struct racer {
	const char *name;
	/* Returns false if the others kept it from doing its part this time. */
	bool (*lap)(void);
	/* The longest pause between two laps. */
	unsigned int pause_ms;
};

/* Call it before the racers are forked. */
void racers_prepare(void);

bool read_tree(void);
bool reread_total(void);
bool claim_and_sample(void);
bool kill_owner(void);
bool name_event(void);
bool take_all_back(void);
bool toggle_monitor(void);
bool use_perf(void);
bool replug_cpus(void);
bool replug_function(void);
bool reload_topoprobe(void);
bool reload_intel_uncore(void);

#endif
