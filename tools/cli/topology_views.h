/* SPDX-License-Identifier: GPL-2.0 */
/* The views of `topoprobe topology`. Each prints to standard output. */
#ifndef CLI_TOPOLOGY_VIEWS_H
#define CLI_TOPOLOGY_VIEWS_H

#include "cli.h"
#include "topology.h"

void topology_print_summary(const struct topoprobe_topology *topology);
void topology_print_picture(const struct topoprobe_topology *topology);
void topology_print_json(const struct topoprobe_topology *topology);
void topology_print_cachegrind(const struct topoprobe_topology *topology);

/* Returns the exit status. */
int topology_print_cpus(const struct topoprobe_topology *topology, const char *domain_name);

/* The CPUs of @domain in the kernel's list format, to be freed. */
char *topology_cpu_list(const struct topoprobe_domain *domain);

/* "L1d" */
struct cli_figure topology_cache_title(unsigned int kind);

/* "32 KiB", or "12K uops" for a trace cache. */
struct cli_figure topology_cache_size(const struct topoprobe_cache *cache);

#endif
