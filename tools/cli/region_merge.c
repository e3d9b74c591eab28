// SPDX-License-Identifier: GPL-2.0
/*
 * Merges the regions of many processes. Each of them saw all of its package's
 * traffic, so a package takes the one that was inside longest, never a sum.
 */
#include <inttypes.h>

#include "error.h"
#include "sheet.h"

struct merged_region {
	struct section section;
	struct row *total;		/* of the threads so far */
	struct tp_name_table packages;	/* their rows, by host and ID */
};

static void add_name(struct tp_name_table *table, const char *name, void *value)
{
	cli_allocated(tp_name_add(table, cli_allocated(strdup(name)), value) ? NULL : table);
}

int regions_add_process(struct regions *regions, struct tp_process *process, uint64_t start_ns)
{
	char key[128];

	snprintf(key, sizeof(key), "%s %u %" PRIu64, process->host, process->pid, start_ns);
	if (tp_name_find(&regions->processes, key))
		return tp_fail(-EEXIST, "this process is in an earlier file too");
	add_name(&regions->processes, key, process);

	regions->expected_ranks = MAX(regions->expected_ranks, process->ranks);
	snprintf(key, sizeof(key), "%u", process->rank);
	if (!tp_name_find(&regions->ranks, key))
		add_name(&regions->ranks, key, process);
	else if (!regions->one_run)
		tp_note(&regions->notes, "several processes have one rank; %s",
			"make sure that the files are from one run");
	return 0;
}

static struct merged_region *get_region(struct regions *regions, const char *name)
{
	struct merged_region *region = tp_name_find(&regions->names, name);

	if (region)
		return region;

	region = cli_allocated(calloc(1, sizeof(*region)));
	region->section.region = cli_allocated(strdup(name));
	region->total = row_new(regions->sheet.plan, SCOPE_TOTAL);
	add_name(&regions->names, name, region);
	regions->sections = cli_grown(regions->sections, regions->count, sizeof(struct section *));
	regions->sections[regions->count++] = &region->section;
	return region;
}

static void add_package(struct merged_region *region, struct row *row, const struct tp_plan *plan)
{
	struct row *longest;
	char key[128];

	snprintf(key, sizeof(key), "%s %u", row->process->host, row->number);
	longest = tp_name_find(&region->packages, key);
	if (!longest) {
		add_name(&region->packages, key, row);
		section_add(&region->section, row);
		return;
	}
	if (row->time_ns > longest->time_ns)
		memcpy(longest, row, sizeof(*row) + plan->event_count * sizeof(row->cells[0]));
	free(row);
}

void regions_add_row(struct regions *regions, const char *name, struct row *row)
{
	struct merged_region *region = get_region(regions, name);

	if (row->scope == SCOPE_PACKAGE) {
		add_package(region, row, regions->sheet.plan);
		return;
	}

	row_accumulate(region->total, row, regions->sheet.plan);
	region->total->calls += row->calls;
	region->total->time_ns = MAX(region->total->time_ns, row->time_ns);
	if (regions->per_thread)
		section_add(&region->section, row);
	else
		free(row);
}

void regions_merge(struct regions *regions)
{
	size_t i;

	for (i = 0; i < regions->count; i++)
		section_sum_up(regions->sections[i], regions->sheet.plan,
			       get_region(regions, regions->sections[i]->region)->total);
	if (regions->ranks.count < regions->expected_ranks)
		tp_note(&regions->notes, "only %zu of %u ranks are here", regions->ranks.count,
			regions->expected_ranks);
}
