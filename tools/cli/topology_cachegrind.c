// SPDX-License-Identifier: GPL-2.0
/* topoprobe topology --cachegrind: the nearest caches that valgrind will simulate. */
#include <inttypes.h>

#include "topology_views.h"

/* valgrind wants a line to hold an AVX register, and sizes to fit an int. */
#define LEAST_LINE	32
#define MOST_BYTES	(1 << 30)

struct geometry {
	uint64_t size, ways, line_size;
};

static uint64_t round_down_to_power_of_2(uint64_t value)
{
	return UINT64_C(1) << (63 - __builtin_clzll(value));
}

/* The line size and the number of sets must be powers of two; more ways keep the size. */
static struct geometry simulable(struct geometry real)
{
	uint64_t line_size = round_down_to_power_of_2(MAX(real.line_size, LEAST_LINE));
	uint64_t lines = MAX(MIN(real.size, MOST_BYTES) / line_size, 2);
	uint64_t sets = round_down_to_power_of_2(MAX(lines / real.ways, 1));
	uint64_t ways = (lines + sets / 2) / sets;

	return (struct geometry){ sets * ways * line_size, ways, line_size };
}

static bool differs_between_cpus(const struct topoprobe_topology *topology, unsigned int kind,
				 const struct topoprobe_cache *cache)
{
	const struct topoprobe_domain *other;

	for (other = tp_domains(topology, kind); other; other = tp_next(other))
		if (other->cache->size != cache->size || other->cache->ways != cache->ways)
			return true;
	return false;
}

/* @stand_in is for what the processor does not tell. */
static void print_option(const struct topoprobe_topology *topology, const char *option,
			 unsigned int kind, struct geometry stand_in, char end)
{
	unsigned int cpu = tp_snapshot_cpus(topology->snapshot)->number;
	const struct topoprobe_domain *domain = topoprobe_domain_of(topology, kind, cpu);
	const struct topoprobe_cache *cache = domain ? domain->cache : NULL;
	struct cli_figure title = topology_cache_title(kind);
	struct geometry real = stand_in, used;

	if (cache && cache->size) {
		real = (struct geometry){ cache->size, cache->ways ?: real.ways, cache->line_size };
		if (!cache->ways)
			cli_note("%s: the ways of %s are not known; substituted %" PRIu64, option,
				 title.text, real.ways);
		if (differs_between_cpus(topology, kind, cache))
			cli_note("%s: %s differs between cores; took that of CPU %u", option,
				 title.text, cpu);
	} else {
		cli_note("%s: %s %s; substituted a cache of %s", option, title.text,
			 cache ? "is a trace cache, with no size in bytes" : "is absent or hidden",
			 cli_size(real.size).text);
	}

	used = simulable(real);
	if (memcmp(&used, &real, sizeof(used)))
		cli_note("%s: rounded %s from %s, %" PRIu64 " ways, %" PRIu64 " B lines to %s, %"
			 PRIu64 " ways, %" PRIu64 " B lines, which valgrind can simulate", option,
			 title.text, cli_size(real.size).text, real.ways, real.line_size,
			 cli_size(used.size).text, used.ways, used.line_size);
	printf("%s=%" PRIu64 ",%" PRIu64 ",%" PRIu64 "%c", option, used.size, used.ways,
	       used.line_size, end);
}

void topology_print_cachegrind(const struct topoprobe_topology *topology)
{
	static const struct geometry first_level = { 32 << 10, 8, 64 };
	static const struct geometry last_level = { 256 << 10, 8, 64 };
	unsigned int cpu = tp_snapshot_cpus(topology->snapshot)->number, last = TOPOPROBE_L4;

	while (last > TOPOPROBE_L2 && !topoprobe_domain_of(topology, last, cpu))
		last--;

	print_option(topology, "--I1", TOPOPROBE_L1I, first_level, ' ');
	print_option(topology, "--D1", TOPOPROBE_L1D, first_level, ' ');
	print_option(topology, "--LL", last, last_level, '\n');
}
