/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Who this process is within a job, and file names that say so. */
#ifndef TP_OUTPUT_NAME_H
#define TP_OUTPUT_NAME_H

#include <limits.h>
#include <stdbool.h>

struct tp_process {
	char host[HOST_NAME_MAX + 1];
	char job[128];			/* "0" outside a job */
	unsigned int pid, threads;
	unsigned int rank, ranks;	/* 0 where no launcher says */
	bool forked;			/* from a process that measures too */
};

/* Fills in all but @threads and @forked. */
void tp_identify_process(struct tp_process *process);

/*
 * Expands the escapes of @pattern. Where several processes would get one name,
 * all but the first have their rank or process ID appended.
 */
int tp_output_name(const char *pattern, const struct tp_process *process, char name[PATH_MAX]);

/* @pattern within @folder, whose percent signs stay as they are. To be freed; may be NULL. */
char *tp_pattern_in(const char *folder, const char *pattern);

#endif
