// SPDX-License-Identifier: GPL-2.0
/* Rows of counts, and their totals. */
#include <math.h>

#include "sheet.h"

struct row *row_new(const struct tp_plan *plan, enum scope scope)
{
	struct row *row = calloc(1, sizeof(*row) + plan->event_count * sizeof(row->cells[0]));
	unsigned int i;

	cli_allocated(row);
	row->scope = scope;
	for (i = 0; i < plan->event_count; i++)
		if (scope == (plan->events[i].per_thread ? SCOPE_THREAD : SCOPE_PACKAGE))
			row->cells[i].status = TP_UNAVAILABLE;
	return row;
}

void row_accumulate(struct row *sum, const struct row *row, const struct tp_plan *plan)
{
	unsigned int i;

	for (i = 0; i < plan->event_count; i++) {
		const struct tp_count *cell = &row->cells[i];
		struct tp_count *total = &sum->cells[i];

		if (!cell->status)
			continue;
		total->value += cell->value;
		total->status = total->status ? MIN(total->status, cell->status) : cell->status;
	}
}

struct figure cell_figure(const struct tp_count *cell)
{
	bool has_number = cell->status > TP_LOST || (cell->status == TP_LOST && cell->value);

	return (struct figure){ has_number ? (double)cell->value : NAN, cell->status };
}

void section_add(struct section *section, struct row *row)
{
	section->rows = cli_grown(section->rows, section->count, sizeof(*section->rows));
	section->rows[section->count++] = row;
}

static int compare(unsigned int a, unsigned int b)
{
	return (a > b) - (a < b);
}

/* The total, then each host's packages with their boxes, then each rank's threads. */
static int compare_rows(const void *left, const void *right)
{
	const struct row *a = *(struct row *const *)left, *b = *(struct row *const *)right;
	int order = compare(a->scope == SCOPE_THREAD, b->scope == SCOPE_THREAD) ?:
		    compare(a->scope != SCOPE_TOTAL, b->scope != SCOPE_TOTAL);

	if (!order && a->process && a->scope == SCOPE_THREAD)
		order = compare(a->process->rank, b->process->rank) ?:
			compare(a->process->pid, b->process->pid);
	if (!order && a->process)
		order = strverscmp(a->process->host, b->process->host);
	return order ?: compare(a->number, b->number) ?: strverscmp(a->box ?: "", b->box ?: "");
}

/* A sum with an unknown part is unknown. */
static uint64_t add_peak(uint64_t sum, uint64_t peak, bool first)
{
	return peak && (sum || first) ? sum + peak : 0;
}

void section_sum_up(struct section *section, const struct tp_plan *plan, struct row *total)
{
	bool first = true;
	size_t i;

	for (i = 0; i < section->count; i++) {
		const struct row *row = section->rows[i];

		if (row->scope != SCOPE_PACKAGE)
			continue;
		row_accumulate(total, row, plan);
		total->time_ns = first ? row->time_ns : MAX(total->time_ns, row->time_ns);
		total->all_packages_ns += row->time_ns;
		total->memory_peak = add_peak(total->memory_peak, row->memory_peak, first);
		total->qpi_peak = add_peak(total->qpi_peak, row->qpi_peak, first);
		first = false;
	}
	for (i = 0; i < plan->event_count; i++)
		total->cells[i].status = total->cells[i].status ?: TP_UNAVAILABLE;

	section_add(section, total);
	qsort(section->rows, section->count, sizeof(*section->rows), compare_rows);
}

void section_clear(struct section *section)
{
	while (section->count)
		free(section->rows[--section->count]);
	free(section->rows);
	section->rows = NULL;
}
