// SPDX-License-Identifier: GPL-2.0
/* Stands in for the user's program in the manual's examples. */
#include <libtopoprobe.h>
#include <unistd.h>

int main(void)
{
	topoprobe_region_begin("solve");
	usleep(20000);
	topoprobe_region_end("solve");
	return 0;
}
