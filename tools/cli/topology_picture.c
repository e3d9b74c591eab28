// SPDX-License-Identifier: GPL-2.0
/*
 * topoprobe topology: each package as a grid, with a column for each core.
 * Above the cores, a bar spans those that share a node, a die or a cache:
 *
 *	L3    [----- l3-0 6 MiB ------]
 *	L2    [256K][256K][256K][256K]
 *	Core     0     1     2     3
 *	CPUs     0     1     2     3
 *	         4     5     6     7
 *
 * A package that is too wide goes on in further bands.
 */
#include "topology_views.h"

#define MARGIN		8
#define WIDE_COLUMN	6
#define MOST_THREADS	8	/* rows; only a broken dump has more in a core */

struct picture {
	const struct topoprobe_topology *topology;
	unsigned int width;		/* of a column */
	unsigned int band_size;		/* the columns that fit side by side */
	bool shown[TP_GROUP_KINDS];
	bool hybrid;
	const struct topoprobe_domain *start, *end;	/* the cores of the package at hand */
};

/* The domain of this kind above @core, or NULL; also if that core is in another package. */
static const struct topoprobe_domain *above(const struct picture *picture, unsigned int kind,
					    const struct topoprobe_domain *core)
{
	if (core < picture->start || core >= picture->end)
		return NULL;
	return topoprobe_domain_of(picture->topology, kind, core->cpus[0]);
}

/* How many cores from @core on, and before @end, are under one domain. */
static unsigned int run_length(const struct picture *picture, unsigned int kind,
			       const struct topoprobe_domain *core,
			       const struct topoprobe_domain *end)
{
	const struct topoprobe_domain *domain = above(picture, kind, core);
	unsigned int length = 1;

	while (core + length < end && above(picture, kind, core + length) == domain)
		length++;
	return length;
}

/* The most telling label that has at most @room characters. */
static void choose_label(char *label, size_t room, const struct topoprobe_domain *domain)
{
	char name[TP_GROUP_NAME_SIZE], *space;
	struct cli_figure size;

	tp_group_name(name, domain->kind, domain->id);
	if (!domain->cache) {
		if ((size_t)sprintf(label, "%s", name) > room)
			sprintf(label, "%u", domain->id);
	} else {
		size = topology_cache_size(domain->cache);
		if ((size_t)sprintf(label, "%s: %s", name, size.text) + 2 > room)
			sprintf(label, "%s", size.text);

		/* "256 KiB" becomes "256K". */
		space = strchr(label, ' ');
		if (strlen(label) > room) {
			space[0] = domain->cache->micro_ops ? '\0' : space[1];
			space[1] = '\0';
		}
	}
	if (strlen(label) > room)
		*label = '\0';
}

static void repeat(char character, unsigned int count)
{
	while (count--)
		putchar_unlocked(character);
}

/* An end is open where the domain goes on in another band. */
static void print_bar(const struct picture *picture, const struct topoprobe_domain *domain,
		      const struct topoprobe_domain *core, unsigned int cores)
{
	unsigned int room = cores * picture->width - 2, spare, gap;
	char label[TP_GROUP_NAME_SIZE + sizeof(struct cli_figure) + 2];

	choose_label(label, room, domain);
	spare = room - strlen(label);
	gap = *label && spare < 4 ? spare : *label ? 2 : 0;

	putchar(above(picture, domain->kind, core - 1) == domain ? '<' : '[');
	repeat('-', (spare - gap) / 2);
	repeat(' ', (gap + 1) / 2);
	fputs(label, stdout);
	repeat(' ', gap / 2);
	repeat('-', (spare - gap + 1) / 2);
	putchar(above(picture, domain->kind, core + cores) == domain ? '>' : ']');
}

static void print_bars(const struct picture *picture, unsigned int kind,
		       const struct topoprobe_domain *core, const struct topoprobe_domain *end)
{
	const char *title = kind == TOPOPROBE_NODE ? "Node" : "Die";
	struct cli_figure cache_title = topology_cache_title(kind);
	unsigned int blank = 0;

	printf("  %-*s", MARGIN - 2, kind >= TOPOPROBE_L1D ? cache_title.text : title);
	for (unsigned int cores; core < end; core += cores) {
		const struct topoprobe_domain *domain = above(picture, kind, core);

		cores = run_length(picture, kind, core, end);
		repeat(' ', domain ? blank : 0);
		blank = domain ? 0 : blank + cores * picture->width;
		if (domain)
			print_bar(picture, domain, core, cores);
	}
	putchar('\n');
}

enum { TYPE_ROW = -2, CORE_ROW = -1 };

/* A row from 0 up has that thread of each core. Returns whether any core has one. */
static bool print_cells(const struct picture *picture, const char *title, int row,
			const struct topoprobe_domain *core, const struct topoprobe_domain *end)
{
	unsigned int indent = picture->width == WIDE_COLUMN ? 2 : 1, lead = 0;

	while (row > 0 && end > core && end[-1].cpu_count <= (unsigned int)row)
		end--;
	if (end == core)
		return false;

	printf("  %-*s", MARGIN - 2, title);
	for (; core < end; core++, lead = indent) {
		const struct topoprobe_cpu *cpu = topoprobe_cpu(picture->topology, core->cpus[0]);
		int width = lead + picture->width - indent;

		if (row == TYPE_ROW)
			printf("%*c", width, cpu->core_type ? toupper(*cpu->core_type) : '-');
		else if (row == CORE_ROW || (unsigned int)row < core->cpu_count)
			printf("%*u", width, row == CORE_ROW ? core->id : core->cpus[row]);
		else
			repeat(' ', width);
	}
	putchar('\n');
	return true;
}

static void print_band(const struct picture *picture, const struct topoprobe_domain *core,
		       const struct topoprobe_domain *end)
{
	static const unsigned int kinds[] = {
		TOPOPROBE_NODE, TOPOPROBE_DIE, TOPOPROBE_L4, TOPOPROBE_L3, TOPOPROBE_L2,
		TOPOPROBE_L1I, TOPOPROBE_L1D,
	};

	for (unsigned int i = 0; i < ARRAY_SIZE(kinds); i++)
		if (picture->shown[kinds[i]])
			print_bars(picture, kinds[i], core, end);

	if (picture->hybrid)
		print_cells(picture, "Type", TYPE_ROW, core, end);
	print_cells(picture, "Core", CORE_ROW, core, end);
	for (int row = 0; row < MOST_THREADS; row++)
		if (!print_cells(picture, row ? "" : "CPUs", row, core, end))
			break;
}

/* Ends a band between two L3s or L2s where it can, and keeps the bands of a wider one even. */
static unsigned int band_length(const struct picture *picture, const struct topoprobe_domain *core)
{
	unsigned int length = 0, run, bands, even;

	for (; core + length < picture->end; length += run) {
		run = run_length(picture, TOPOPROBE_L3, core + length, picture->end);
		if (length + run > picture->band_size)
			break;
	}
	if (length)
		return length;

	run = run_length(picture, TOPOPROBE_L3, core, picture->end);
	bands = howmany(run, picture->band_size);
	even = howmany(run, bands);
	for (length = even; length <= picture->band_size; length++)
		if (above(picture, TOPOPROBE_L2, core + length - 1) !=
		    above(picture, TOPOPROBE_L2, core + length))
			return length;
	return even;
}

static void print_package(struct picture *picture, const struct topoprobe_domain *package)
{
	char *list = topology_cpu_list(package);
	unsigned int length;

	printf("\n%sPackage %u%s", cli_style(stdout, CLI_BOLD), package->id,
	       cli_style(stdout, CLI_PLAIN));
	if (strlen(list) <= 50 || picture->start == picture->end)
		printf(": CPU%s %s", package->cpu_count == 1 ? "" : "s", list);
	putchar('\n');
	free(list);

	for (const struct topoprobe_domain *core = picture->start; core < picture->end;
	     core += length) {
		length = band_length(picture, core);
		if (core > picture->start)
			putchar('\n');
		print_band(picture, core, core + length);
	}
}

/* Cores are sorted by package, so those of the next one follow. */
static void next_package(struct picture *picture, const struct topoprobe_domain *package)
{
	const struct topoprobe_topology *topology = picture->topology;
	const struct topoprobe_domain *cores = topology->domains[TOPOPROBE_CORE];

	picture->start = package->index ? picture->end : cores;
	picture->end = picture->start;
	while (picture->end < cores + topology->domain_counts[TOPOPROBE_CORE] &&
	       topoprobe_domain_of(topology, TOPOPROBE_PACKAGE, picture->end->cpus[0]) == package)
		picture->end++;
}

/* A small machine gets wide columns and all its caches, a large one only the shared ones. */
static void lay_out(struct picture *picture)
{
	const struct topoprobe_domain *core;
	const struct topoprobe_domain *package;
	const struct topoprobe_topology *topology = picture->topology;
	const unsigned int *counts = topology->domain_counts;
	unsigned int room = MAX(cli_columns(stdout), 40) - MARGIN, most_cores = 0, highest = 100;
	bool small;

	for (package = tp_domains(topology, TOPOPROBE_PACKAGE); package;
	     package = tp_next(package)) {
		next_package(picture, package);
		most_cores = MAX(most_cores, picture->end - picture->start);
	}
	for (core = tp_domains(topology, TOPOPROBE_CORE); core; core = tp_next(core)) {
		highest = MAX(highest, MAX(core->id, core->cpus[core->cpu_count - 1]));
		picture->hybrid |= tp_first_cpu(topology, core)->place.core_type !=
				   tp_snapshot_cpus(topology->snapshot)->place.core_type;
	}

	small = most_cores * WIDE_COLUMN <= room && counts[TOPOPROBE_PACKAGE] <= 4 &&
		highest < 1000;
	picture->width = small ? WIDE_COLUMN : snprintf(NULL, 0, " %u", highest);
	picture->band_size = room / picture->width;

	picture->shown[TOPOPROBE_NODE] = counts[TOPOPROBE_NODE] > 1;
	picture->shown[TOPOPROBE_DIE] = counts[TOPOPROBE_DIE] > counts[TOPOPROBE_PACKAGE];
	for (unsigned int kind = TOPOPROBE_L1D; kind <= TOPOPROBE_L4; kind++)
		picture->shown[kind] = counts[kind] &&
				       (small || counts[kind] < counts[TOPOPROBE_CORE]);
}

void topology_print_picture(const struct topoprobe_topology *topology)
{
	const struct topoprobe_domain *package;
	struct picture picture = { .topology = topology };

	lay_out(&picture);
	for (package = tp_domains(topology, TOPOPROBE_PACKAGE); package;
	     package = tp_next(package)) {
		next_package(&picture, package);
		print_package(&picture, package);
	}
}
