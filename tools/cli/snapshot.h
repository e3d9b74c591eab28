/* SPDX-License-Identifier: GPL-2.0 */
/* The standing totals of one moment, and their file format. */
#ifndef CLI_SNAPSHOT_H
#define CLI_SNAPSHOT_H

#include "reading.h"

struct snapshot {
	char host[256];
	char load_id[40];
	char time[32];		/* UTC, as in RFC 3339 */
	uint64_t boottime_ns;
	struct reading reading;
};

/* One of a package's totals that snapshots keep. */
struct total {
	const char *name;	/* in sysfs and in snapshots */
	const char *group;	/* those of a group have one coverage */
	const char *joules;	/* for energy, its name in a difference */
	size_t offset;
};

#define TOTALS 6
extern const struct total snapshot_totals[TOTALS];

static inline struct topoprobe_value *total_in(const struct total *total,
					       const struct topoprobe_package *package)
{
	return (void *)package + total->offset;
}

/* These report their errors, and return an exit status. A @path of "-" is standard input. */
int snapshot_take(struct snapshot *snapshot);
int snapshot_load(struct snapshot *snapshot, const char *path);

#endif
