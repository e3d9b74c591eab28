/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* LIKWID's marker macros. Without -DLIKWID_PERFMON they leave no code. */
#ifndef TOPOPROBE_LIKWID_MARKER_H
#define TOPOPROBE_LIKWID_MARKER_H

#ifdef LIKWID_PERFMON
#include "likwid.h"
#define TOPOPROBE_MARKER(call) call
#else
#define TOPOPROBE_MARKER(...)
#endif

#define LIKWID_MARKER_INIT		TOPOPROBE_MARKER(likwid_markerInit())
#define LIKWID_MARKER_THREADINIT	TOPOPROBE_MARKER(likwid_markerThreadInit())
#define LIKWID_MARKER_SWITCH		TOPOPROBE_MARKER(likwid_markerNextGroup())
#define LIKWID_MARKER_CLOSE		TOPOPROBE_MARKER(likwid_markerClose())
#define LIKWID_MARKER_REGISTER(tag)	TOPOPROBE_MARKER(likwid_markerRegisterRegion(tag))
#define LIKWID_MARKER_START(tag)	TOPOPROBE_MARKER(likwid_markerStartRegion(tag))
#define LIKWID_MARKER_STOP(tag)		TOPOPROBE_MARKER(likwid_markerStopRegion(tag))
#define LIKWID_MARKER_RESET(tag)	TOPOPROBE_MARKER(likwid_markerResetRegion(tag))
#define LIKWID_MARKER_GET(tag, count, events, seconds, calls) \
	TOPOPROBE_MARKER(likwid_markerGetRegion(tag, count, events, seconds, calls))

#endif
