// SPDX-License-Identifier: GPL-2.0
/* Results for people: a table for each group, and for each event chosen by itself. */
#include <inttypes.h>
#include <math.h>

#include "sheet.h"

struct column {
	const char *heading;
	enum { METRIC, COUNT, RATE } kind;
	unsigned int index;
};

struct view {
	struct printer *printer;
	const struct result *result;
	const struct sheet *sheet;
	struct section *const *sections;
	size_t section_count;
	bool is_regions;
	unsigned int tables;	/* printed so far */
	unsigned int column_count;
	struct column columns[TP_MAX_METRICS + TP_MAX_EVENTS];
};

static struct cli_figure format_time(uint64_t ns)
{
	struct cli_figure figure;

	if (ns >= 999500000)
		snprintf(figure.text, sizeof(figure.text), "%.2f s", ns / 1e9);
	else if (ns >= 999500)
		snprintf(figure.text, sizeof(figure.text), "%.3g ms", ns / 1e6);
	else
		snprintf(figure.text, sizeof(figure.text), "%.3g us", ns / 1e3);
	return figure;
}

static struct cli_figure format_number(double value, const char *unit)
{
	struct cli_figure figure;

	if (!strcmp(unit, "%") && fabs(value) < 1e6)
		snprintf(figure.text, sizeof(figure.text), "%.1f%%", value);
	else if (value >= 999.5 && value < 1e21)
		figure = cli_scaled(value, unit);
	else
		snprintf(figure.text, sizeof(figure.text), "%.3g%s%s", value, unit[0] ? " " : "",
			 unit);
	return figure;
}

static struct figure figure_of(const struct column *column, const struct row *row,
			       const struct figure *metrics)
{
	struct figure figure;

	if (column->kind == METRIC)
		return metrics[column->index];
	figure = cell_figure(&row->cells[column->index]);
	if (column->kind == RATE)
		figure.value = row->time_ns ? figure.value * 1e9 / row->time_ns : NAN;
	return figure;
}

/* Each cell ends in its mark, or in a space. */
static void add_figure(struct view *view, struct table *table, const struct column *column,
		       const struct row *row, struct figure figure)
{
	const char *mark = figure.status == TP_LOST ? "!" :
			   figure.status == TP_MULTIPLEXED ? "~" : " ";
	const struct tp_plan *plan = view->sheet->plan;
	const char *unit = column->kind == METRIC ? plan->metrics[column->index].unit :
						    plan->events[column->index].unit;
	char rate_unit[24];

	view->printer->marks |= 1U << figure.status;
	if (!figure.status) {
		table_add(table, "%s", "");
	} else if (isnan(figure.value)) {
		table_add(table, "%s%s", figure.status == TP_LOST ? "lost" : "-", mark);
	} else if (column->kind == COUNT) {
		table_add(table, "%" PRIu64 "%s%s%s", row->cells[column->index].value,
			  unit[0] ? " " : "", unit, mark);
	} else if (column->kind == METRIC) {
		table_add(table, "%s%s", format_number(figure.value, unit).text, mark);
	} else if (!strcmp(unit, "ns")) {
		table_add(table, "%s%s", format_number(figure.value / 1e7, "%").text, mark);
	} else if (!strcmp(unit, "uJ")) {
		table_add(table, "%s%s", format_number(figure.value / 1e6, "W").text, mark);
	} else {
		snprintf(rate_unit, sizeof(rate_unit), "%s/s", unit);
		table_add(table, "%s%s", format_number(figure.value, rate_unit).text, mark);
	}
}

static void add_place(const struct view *view, struct table *table, const struct row *row)
{
	bool many = view->is_regions && view->result->regions->processes.count > 1;
	const struct tp_process *process = row->process;
	char who[32] = "";

	if (many && process)
		snprintf(who, sizeof(who), process->ranks || process->rank ? "rank %u" : "pid %u",
			 process->ranks || process->rank ? process->rank : process->pid);

	if (row->scope == SCOPE_TOTAL)
		table_add(table, "total");
	else if (row->scope == SCOPE_BOX)
		table_add(table, "  %s", row->box);
	else if (row->scope == SCOPE_THREAD)
		table_add(table, "%s%sthread %u", who, many ? " " : "", row->number);
	else if (many)
		table_add(table, "%s package %u (%s)", process->host, row->number, who);
	else
		table_add(table, "package %u", row->number);
}

/* Returns the best status among the row's figures. */
static enum tp_status add_row(struct view *view, struct table *table, const char *region,
			      const struct row *row)
{
	struct figure metrics[TP_MAX_METRICS];
	enum tp_status best = TP_NOT_APPLICABLE;
	unsigned int i;

	sheet_evaluate(view->sheet, row, metrics);
	for (i = 0; i < view->column_count; i++)
		best = MAX(best, figure_of(&view->columns[i], row, metrics).status);

	/* The first table shows each thread's calls and time, whatever its columns. */
	if (!best && view->column_count && (row->scope != SCOPE_THREAD || view->tables))
		return best;

	view->printer->shown_package |= row->scope == SCOPE_PACKAGE && best > TP_UNAVAILABLE;
	if (view->is_regions)
		table_add(table, "%s", row->scope == SCOPE_TOTAL ? region : "");
	add_place(view, table, row);
	if (view->result->is_interval)
		table_add(table, "%.3f s ", view->result->elapsed_s);
	if (view->is_regions) {
		table_add(table, "%" PRIu64 " ", row->calls);
		table_add(table, "%s ", format_time(row->time_ns).text);
	}
	for (i = 0; i < view->column_count; i++)
		add_figure(view, table, &view->columns[i], row,
			   figure_of(&view->columns[i], row, metrics));
	return best;
}

/* A table with no figure at all is left out, as the notes say why. */
static void print_table(struct view *view, const char *title)
{
	bool is_interval = view->result->is_interval;
	struct table table = {
		.columns = 1 + is_interval + 3 * view->is_regions + view->column_count,
		.text_columns = 1 + view->is_regions,
		.least_width = is_interval ? 11 : 0,
	};
	enum tp_status best = view->column_count ? TP_NOT_APPLICABLE : TP_EXACT;
	size_t section, i;

	table_add(&table, view->is_regions ? "region" : "%s", title);
	if (view->is_regions) {
		table_add(&table, "%s", title);
		table_add(&table, "calls ");
		table_add(&table, "time ");
	}
	if (is_interval)
		table_add(&table, "elapsed ");
	for (i = 0; i < view->column_count; i++)
		table_add(&table, "%s ", view->columns[i].heading);

	for (section = 0; section < view->section_count; section++) {
		const struct section *rows = view->sections[section];

		for (i = 0; i < rows->count; i++) {
			enum tp_status status = add_row(view, &table, rows->region, rows->rows[i]);

			best = MAX(best, status);
		}
	}

	if (best > TP_UNAVAILABLE) {
		fputs(view->printer->started ? "\n" : "", view->printer->stream);
		view->printer->started = true;
		view->tables++;
		table_print(&table, view->printer->stream);
	}
	table_clear(&table);
	view->column_count = 0;
}

static void add_column(struct view *view, const char *heading, int kind, unsigned int index)
{
	view->columns[view->column_count++] = (struct column){ heading, kind, index };
}

/* In the table of group "memory", memory_read is headed "read". */
static const char *heading_in(const char *group, const char *name)
{
	size_t length = strlen(group);

	return !strncmp(name, group, length) && name[length] == '_' ? name + length + 1 : name;
}

static void print_group(struct view *view, int group)
{
	const struct tp_plan *plan = view->sheet->plan;
	const char *name = plan->groups[group].name;
	unsigned int i, metrics;

	for (i = 0; i < plan->metric_count; i++)
		if (plan->metrics[i].group == group)
			add_column(view, heading_in(name, plan->metrics[i].name), METRIC, i);
	metrics = view->column_count;
	for (i = 0; i < plan->event_count && !metrics; i++)
		if (plan->events[i].group == group)
			add_column(view, plan->events[i].name, COUNT, i);
	if (view->column_count)
		print_table(view, name);
}

static void print_view(struct view *view)
{
	const struct tp_plan *plan = view->sheet->plan;
	unsigned int i;

	for (i = 0; i < plan->group_count; i++)
		print_group(view, i);
	for (i = 0; i < plan->event_count; i++) {
		if (plan->events[i].group != TP_NO_GROUP)
			continue;
		add_column(view, "count", COUNT, i);
		add_column(view, "rate", RATE, i);
		print_table(view, plan->events[i].name);
	}
	if (!view->tables && view->is_regions)
		print_table(view, "where");
}

static void print_footer(const struct printer *printer, const struct result *result)
{
	const struct regions *regions = result->regions;
	FILE *stream = printer->stream;
	unsigned int i;

	fputs(printer->started ? "\n" : "", stream);
	if (result->section)
		fprintf(stream, "%s elapsed.\n", format_time(result->elapsed_s * 1e9).text);
	if (printer->shown_package)
		fputs("Uncore and energy figures are package-wide: all that ran there counts.\n",
		      stream);
	if (printer->shown_package && regions->count)
		fputs("A region's total has only the packages where a thread was inside.\n",
		      stream);
	if (regions->count && regions->processes.count > 1)
		fputs("Each package shows the process that was inside longest, never a sum.\n",
		      stream);
	if (printer->marks & 1U << TP_LOST)
		fputs("! lost: its counter did not count all of the time.\n", stream);
	if (printer->marks & 1U << TP_MULTIPLEXED)
		fputs("~ multiplexed: scaled up from the time that it had a counter.\n", stream);
	for (i = 0; i < regions->notes.count; i++) {
		fputs("note: ", stream);
		cli_put_text(stream, regions->notes.texts[i]);
		fputc('\n', stream);
	}
}

void print_tables(struct printer *printer, const struct result *result)
{
	struct view view = { printer, result, result->sheet, .sections = &result->section,
			     .section_count = 1 };

	if (result->section)
		print_view(&view);
	if (result->is_interval)
		return;

	view = (struct view){ printer, result, &result->regions->sheet, result->regions->sections,
			      result->regions->count, .is_regions = true };
	if (view.section_count)
		print_view(&view);
	print_footer(printer, result);
}
