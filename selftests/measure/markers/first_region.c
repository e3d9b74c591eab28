// SPDX-License-Identifier: GPL-2.0
/* Ends as soon as its first region is being counted, and fails if it is not. */
#include <likwid-marker.h>
#include <unistd.h>

int main(void)
{
	LIKWID_MARKER_INIT;
	_exit(LIKWID_MARKER_START("first") != 0);
}
