/* SPDX-License-Identifier: GPL-2.0 */
/* A package's memory traffic as perf counts it, with nothing taken from the module. */
#ifndef CLI_DOCTOR_PERF_H
#define CLI_DOCTOR_PERF_H

#include <stdint.h>

/* Events in all channels of up to 8 packages. */
#define PERF_TRAFFIC_EVENTS 64

struct perf_traffic {
	unsigned int count;
	int fds[PERF_TRAFFIC_EVENTS];
	const char *failure;	/* why there are no figures, or NULL */
};

/* Adds @event, "cas_count_read" or "cas_count_write", in each channel of @cpu's package. */
void perf_traffic_add(struct perf_traffic *traffic, const char *event, int cpu);
uint64_t perf_traffic_bytes(struct perf_traffic *traffic);
void perf_traffic_close(struct perf_traffic *traffic);

#endif
