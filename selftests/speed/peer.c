// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "peer.h"
#include "textfile.h"

#define PMUS	"/sys/bus/event_source/devices"

static void add_group(struct peer *peer, uint64_t type, unsigned int package,
		      const uint64_t *configs, unsigned int count)
{
	int cpu = atoi(textfile_read("packages/package%u/cpu_list", package)), leader = -1;

	for (unsigned int i = 0; i < count; i++) {
		struct perf_event_attr attr = {
			.type = type,
			.config = configs[i],
			.read_format = PERF_FORMAT_GROUP,
		};
		int fd = syscall(SYS_perf_event_open, &attr, -1, cpu, leader, PERF_FLAG_FD_CLOEXEC);

		if (fd < 0 || peer->nr_fds == PEER_MAX_FDS)
			err(1, "perf_event_open of type %u, config %#llx", attr.type, attr.config);
		peer->fds[peer->nr_fds++] = fd;
		if (leader < 0)
			leader = fd;
	}
	peer->groups[peer->nr_groups++] = leader;
}

bool peer_add_box(struct peer *peer, const struct topoprobe_box *box, const uint64_t *configs,
		  unsigned int count)
{
	const char *name = topoprobe_box_type_name(box->type);
	uint64_t type;

	if (textfile_try(&type, PMUS "/uncore_%s_%u/type", name, box->index) &&
	    (box->index || textfile_try(&type, PMUS "/uncore_%s/type", name)))
		return false;
	add_group(peer, type, box->package, configs, count);
	return true;
}

bool peer_add_energy(struct peer *peer, const struct topoprobe_package *package)
{
	static const uint64_t power_events[] = {
		[TOPOPROBE_ENERGY_PACKAGE] = 2,
		[TOPOPROBE_ENERGY_DRAM] = 3,
		[TOPOPROBE_ENERGY_CORES] = 1,
	};
	uint64_t type, configs[3];
	unsigned int count = 0;

	for (unsigned int domain = 0; domain < 3; domain++)
		if (package->energy[domain].validity != TOPOPROBE_VALUE_ABSENT)
			configs[count++] = power_events[domain];
	if (!count || textfile_try(&type, PMUS "/power/type"))
		return false;
	add_group(peer, type, package->package, configs, count);
	return true;
}

void peer_read(void *arg)
{
	const struct peer *peer = arg;
	uint64_t values[8];

	for (unsigned int i = 0; i < peer->nr_groups; i++)
		if (read(peer->groups[i], values, sizeof(values)) <= 0)
			err(1, "reading perf's group");
}

void peer_close(struct peer *peer)
{
	while (peer->nr_fds)
		close(peer->fds[--peer->nr_fds]);
	peer->nr_groups = 0;
}
