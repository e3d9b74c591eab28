/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads the output of `cpuid -r`, and decodes it as the module would. */
#ifndef TP_DUMP_H
#define TP_DUMP_H

#include "topology.h"

#define TP_DUMP_MAX_CPUS 8192

struct tp_dump_report {
	unsigned long line;
	char message[160];	/* why it failed or, after success, why it may be cut short */
	bool one_of_many;	/* made with -1 */
};

/* Returns 0, -ENOMEM, or -EINVAL with a message in @report. */
int tp_dump_decode(FILE *file, struct topoprobe_topology **topology, struct tp_dump_report *report);

#endif
