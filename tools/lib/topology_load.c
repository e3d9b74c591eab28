// SPDX-License-Identifier: LGPL-2.1-or-later
/* Reads the module's snapshot of the topology. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "topology.h"

#define SYSFS_PAGE	4096
#define MOST_CPUS	(1 << 20)
#define ATTEMPTS	100

static bool header_is_valid(const struct tp_snapshot *snapshot, size_t length)
{
	return length >= sizeof(*snapshot) && snapshot->version == TP_SNAPSHOT_VERSION &&
	       snapshot->cpu_count - 1 < MOST_CPUS && snapshot->design_count - 1 < MOST_CPUS;
}

static bool cpus_are_valid(struct tp_snapshot *snapshot)
{
	const struct tp_cpu *cpus = tp_snapshot_cpus(snapshot);

	for (unsigned int i = 0; i < snapshot->cpu_count; i++)
		if (cpus[i].design >= snapshot->design_count || cpus[i].number >= MOST_CPUS ||
		    (i && cpus[i].number <= cpus[i - 1].number))
			return false;
	return true;
}

/* -EAGAIN means that a CPU came or went meanwhile. The caller frees *@buffer. */
static int read_snapshot(int fd, void **buffer)
{
	struct tp_snapshot *snapshot = *buffer;
	ssize_t got = pread(fd, snapshot, SYSFS_PAGE, 0);
	size_t length = got, size;

	if (got < 0)
		return -errno;
	if (!header_is_valid(snapshot, length))
		return -EPROTO;

	size = tp_snapshot_size(snapshot->design_count, snapshot->cpu_count);
	if (size > SYSFS_PAGE) {
		snapshot = realloc(snapshot, size);
		if (!snapshot)
			return -ENOMEM;
		*buffer = snapshot;
	}

	for (; length < size; length += got) {
		got = pread(fd, *buffer + length, size - length, length);
		if (got <= 0)
			return got ? -errno : -EAGAIN;
	}
	if (memcmp(*buffer + size - sizeof(u64), &snapshot->stamp, sizeof(u64)))
		return -EAGAIN;
	return cpus_are_valid(snapshot) ? 0 : -EPROTO;
}

int topoprobe_topology_load(struct topoprobe_topology **topology)
{
	int fd = open(TP_SYSFS_ROOT "/" TP_SNAPSHOT_FILE, O_RDONLY | O_CLOEXEC), error;
	void *snapshot;

	*topology = NULL;
	if (fd < 0)
		return -errno;

	snapshot = malloc(SYSFS_PAGE);
	error = snapshot ? -EAGAIN : -ENOMEM;
	for (int attempt = 0; error == -EAGAIN && attempt < ATTEMPTS; attempt++)
		error = read_snapshot(fd, &snapshot);
	close(fd);

	if (error) {
		free(snapshot);
		return error;
	}
	return tp_topology_build(snapshot, topology);
}
