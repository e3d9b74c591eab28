/* SPDX-License-Identifier: GPL-2.0 */
/* perf at its best: descriptors kept open, and one group, so one read, for each box. */
#ifndef SPEED_PEER_H
#define SPEED_PEER_H

#include <libtopoprobe.h>
#include <stdbool.h>

#define PEER_MAX_FDS	4096

struct peer {
	unsigned int nr_groups, nr_fds;
	int groups[PEER_MAX_FDS], fds[PEER_MAX_FDS];
};

/* These return false if perf has no PMU for it. */
bool peer_add_box(struct peer *peer, const struct topoprobe_box *box, const uint64_t *configs,
		  unsigned int count);
bool peer_add_energy(struct peer *peer, const struct topoprobe_package *package);

void peer_read(void *peer);
void peer_close(struct peer *peer);

#endif
