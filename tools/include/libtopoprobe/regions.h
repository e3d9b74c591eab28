/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Named regions of a program, measured from any thread.
 *
 * TOPOPROBE_GROUP, TOPOPROBE_EVENTS and TOPOPROBE_OUTPUT choose what to count
 * and where to write it. With none of them set, or without the module, every
 * call returns 0 at once. A program may ignore what the calls return: whatever
 * went wrong is also in the file, and in topoprobe_error().
 */
#ifndef LIBTOPOPROBE_REGIONS_H
#define LIBTOPOPROBE_REGIONS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TOPOPROBE_MAX_REGIONS 65536
#define TOPOPROBE_MAX_REGION_NAME 255

/*
 * Regions may nest, overlap and recurse. A thread ends those that it began;
 * ending another fails with -ENOENT. The name is copied.
 */
int topoprobe_region_begin(const char *name);
int topoprobe_region_end(const char *name);

/*
 * The first call does the set-up, and exit() writes the file. These two do so
 * sooner. The start returns 1 if regions are measured; after the finish they
 * are not.
 */
int topoprobe_regions_start(void);
int topoprobe_regions_finish(void);

/* Does now what the calling thread's first begin of @name would have to. */
int topoprobe_region_prepare(const char *name);

/* Forgets the calls that this thread has ended, and what its package counted in them. */
int topoprobe_region_reset(const char *name);

/*
 * The ended calls of this thread so far. Fills in up to @room counts, in the
 * order of the chosen events, and returns how many. An uncore count is the
 * whole package's, and one that is lost or unavailable is NaN.
 */
int topoprobe_region_read(const char *name, uint64_t *calls, double *seconds, double *counts,
			  unsigned int room);

#ifdef __cplusplus
}
#endif

#endif
