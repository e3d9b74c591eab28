/* SPDX-License-Identifier: GPL-2.0 */
/* Uncore events opened as perf stat opens them. */
#ifndef SELFTESTS_UNCORE_PERF_H
#define SELFTESTS_UNCORE_PERF_H

#include <stdint.h>

/* @pmu is such as "imc_4". The event is in package 0. */
int perf_open(const char *pmu, uint64_t config, int pinned);
uint64_t perf_read(int fd);

#endif
