// SPDX-License-Identifier: GPL-2.0
/* Compiled as C++, to show that the header suits it and the names link. */
#include <libtopoprobe/topology.h>
#include <stdio.h>

int main(void)
{
	struct topoprobe_topology *topology;

	if (topoprobe_topology_load(&topology))
		return 1;
	printf("%s: %u packages\n", topoprobe_processor(topology)->short_name,
	       topoprobe_domain_count(topology, TOPOPROBE_PACKAGE));
	topoprobe_topology_free(topology);
	return 0;
}
