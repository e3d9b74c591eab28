/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* LIKWID's marker functions, on topoprobe's regions. The rest of its API is not here. */
#ifndef TOPOPROBE_LIKWID_H
#define TOPOPROBE_LIKWID_H

#include <stdint.h>

#include "likwid-marker.h"

#ifdef __cplusplus
extern "C" {
#endif

void likwid_markerInit(void);
void likwid_markerThreadInit(void);
void likwid_markerClose(void);

/* Does nothing: all chosen groups count all the time. */
void likwid_markerNextGroup(void);

/* These return 0 or a negative errno. */
int likwid_markerRegisterRegion(const char *tag);
int likwid_markerStartRegion(const char *tag);
int likwid_markerStopRegion(const char *tag);
int likwid_markerResetRegion(const char *tag);

/* @count is the room in @events on entry, and the number filled in on return. */
void likwid_markerGetRegion(const char *tag, int *count, double *events, double *seconds,
			    int *calls);

/* The caller's CPU. Pinning returns 1 on success and 0 on failure. */
int likwid_getProcessorId(void);
int likwid_pinThread(int cpu);
int likwid_pinProcess(int cpu);

#ifdef __cplusplus
}
#endif

#endif
