// SPDX-License-Identifier: GPL-2.0
/* Loading the topology in a process, beside each way that hwloc has of doing so. */
#include <err.h>
#include <hwloc.h>
#include <libtopoprobe/topology.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "bench.h"
#include "textfile.h"

static void load_ours(void *unused)
{
	struct topoprobe_topology *topology;

	if (topoprobe_topology_load(&topology))
		errx(1, "cannot load the topology");
	topoprobe_topology_free(topology);
}

/* It leaves out devices and instruction caches by default, and here all else that it can. */
static hwloc_topology_t discover(const char *xml_file)
{
	hwloc_topology_t topology;

	if (hwloc_topology_init(&topology) ||
	    hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED |
				     HWLOC_TOPOLOGY_FLAG_NO_DISTANCES |
				     HWLOC_TOPOLOGY_FLAG_NO_MEMATTRS |
				     HWLOC_TOPOLOGY_FLAG_NO_CPUKINDS) ||
	    (xml_file && hwloc_topology_set_xml(topology, xml_file)) ||
	    hwloc_topology_load(topology))
		err(1, "hwloc");
	return topology;
}

static void load_hwloc(void *xml_file)
{
	hwloc_topology_destroy(discover(xml_file));
}

static void compare(const char *peer, const char *components, char *xml_file)
{
	setenv("HWLOC_COMPONENTS", components, 1);
	bench_compare(&(struct bench_row) {
		.work = format("Load the topology of %s CPUs", textfile_read("topology/cpus")),
		.target = 10, .rounds = 21, .calls = 4,
		.ours = { .name = "libtopoprobe", .run = load_ours },
		.peer = { .name = peer, .run = load_hwloc, .arg = xml_file },
	});
}

int main(void)
{
	char *saved = strdup(format("/proc/self/fd/%d", memfd_create("hwloc.xml", 0)));
	hwloc_topology_t topology;

	setenv("HWLOC_PLUGINS_PATH", "", 1);
	/* Its CPUID decoder trips over QEMU's ten-core packages, and goes on. */
	setenv("HWLOC_HIDE_ERRORS", "2", 1);
	topology = discover(NULL);
	if (hwloc_topology_export_xml(topology, saved, 0))
		err(1, "saving hwloc's topology");
	hwloc_topology_destroy(topology);

	compare("hwloc, sysfs alone", "linux,stop", NULL);
	compare("hwloc, CPUID alone", "x86,stop", NULL);
	compare("hwloc, saved as XML", "", saved);
	return 0;
}
