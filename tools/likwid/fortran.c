// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * The subroutines that likwid.f90 declares. A string comes padded with blanks,
 * and its length after the last argument.
 */
#include <libtopoprobe/regions.h>
#include <string.h>
#include <sys/param.h>

#include "likwid.h"

/* With room for one byte too many, so that a long name is refused and not cut. */
struct name {
	char text[TOPOPROBE_MAX_REGION_NAME + 2];
};

static const char *to_name(struct name *name, const char *tag, unsigned int length)
{
	while (length && tag[length - 1] == ' ')
		length--;
	length = MIN(length, sizeof(name->text) - 1);
	name->text[length] = '\0';
	return memcpy(name->text, tag, length);
}

#define PLAIN(subroutine, function)	\
	void subroutine(void)		\
	{				\
		function();		\
	}

#define TAGGED(subroutine, function)					\
	void subroutine(const char *tag, unsigned int length)		\
	{								\
		struct name name;					\
									\
		function(to_name(&name, tag, length));			\
	}

PLAIN(likwid_markerinit_, likwid_markerInit)
PLAIN(likwid_markerthreadinit_, likwid_markerThreadInit)
PLAIN(likwid_markernextgroup_, likwid_markerNextGroup)
PLAIN(likwid_markerclose_, likwid_markerClose)
TAGGED(likwid_markerregisterregion_, likwid_markerRegisterRegion)
TAGGED(likwid_markerstartregion_, likwid_markerStartRegion)
TAGGED(likwid_markerstopregion_, likwid_markerStopRegion)
TAGGED(likwid_markerresetregion_, likwid_markerResetRegion)

void likwid_markergetregion_(const char *tag, int *count, double *events, double *seconds,
			     int *calls, unsigned int length)
{
	struct name name;

	likwid_markerGetRegion(to_name(&name, tag, length), count, events, seconds, calls);
}
