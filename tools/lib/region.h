/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What the region_*.c files share. A thread's calls of a region are a visit,
 * and the time in which any thread of a package is inside is the package's stay.
 *
 * Locks nest in the order session, thread, then names or a package. Memory is
 * never freed, as threads may still be inside a call when the process exits.
 */
#ifndef TP_REGION_H
#define TP_REGION_H

#include <libtopoprobe/regions.h>
#include <pthread.h>
#include <stdatomic.h>

#include "core_events.h"
#include "meter.h"
#include "name_table.h"
#include "output_name.h"

#define TP_REGION_FORMAT "topoprobe-regions"
#define TP_REGION_VERSION 1

/* The package's lock guards all but the first two members. */
struct tp_stay {
	atomic_uint inside;		/* threads; it leaves and reaches 0 only under the lock */
	atomic_ullong calls;
	uint64_t begin_ns, end_ns, time_ns;
	struct topoprobe_value *begin;	/* by slot of the meter */
	struct tp_count *counts;
};

struct tp_region {
	struct tp_region *_Atomic next;
	char *name;
	struct tp_stay *stays[];	/* by package */
};

struct tp_package {
	pthread_mutex_t lock;
	struct tp_meter_package *meter;
	uint64_t read_ns;		/* when it was last read */
	uint64_t confirmed_ns;		/* when its counters were last checked */
	struct topoprobe_value *last, *fresh;
};

struct tp_visit {
	struct tp_visit *next;
	struct tp_region *region;
	unsigned int depth;
	int package;			/* where it last began, or -1 */
	uint64_t calls, begin_ns, time_ns;
	bool moved, unfinished;
	struct tp_core_value core[];	/* by slot: the sums, then the readings at its begin */
};

struct tp_thread {
	pthread_mutex_t lock;		/* held for each call, against the finish */
	struct tp_thread *next;
	bool exited;
	struct tp_name_table visits;
	struct tp_visit *visit_list;
	char *refusal;			/* why its first begin or end to fail did so */
	struct tp_core_events core;
};

struct tp_session {
	struct tp_plan *plan;
	struct tp_meter meter;
	struct tp_package *packages;	/* as in the meter */
	struct tp_process process;
	char *output;			/* an absolute pattern */
	uint64_t start_ns;
	struct tp_thread *threads;	/* oldest first */

	pthread_mutex_t names_lock;
	struct tp_name_table names;
	struct tp_region *_Atomic regions, *last_region;

	atomic_int *cpu_packages;	/* by CPU: 0 until looked up, then the index plus 2 */
};

/* region_session.c */

enum tp_region_state { TP_REGIONS_UNSTARTED, TP_REGIONS_ON, TP_REGIONS_OFF };

/* Hidden, so that a call with regions off reads its flag directly. */
#pragma GCC visibility push(hidden)
extern atomic_int tp_region_state;
extern struct tp_session *tp_session;
#pragma GCC visibility pop

/* Returns 1 with the caller's record locked, 0 if regions are off, or an error. */
int tp_lock_thread(struct tp_thread **thread);

/* region.c */

/* Ends what a thread is still inside. */
void tp_abandon_visits(struct tp_thread *thread);

/* region_package.c */

int tp_packages_init(struct tp_session *session);

/* The index of the caller's package, or -1 if it is not measured. */
int tp_current_package(void);

/* Finds or adds a region. */
int tp_get_region(const char *name, struct tp_region **region);

void tp_stay_enter(struct tp_region *region, int package);
void tp_stay_leave(struct tp_region *region, int package, uint64_t now_ns);
void tp_stay_reset(struct tp_region *region, int package);

/* Checks the counters for a recent loss, and copies each count to its event's place. */
void tp_stay_counts(struct tp_region *region, int package, struct tp_count *counts);

/* region_file.c */

int tp_write_regions(struct tp_session *session);

#endif
