// SPDX-License-Identifier: GPL-2.0
/* Where results go, and their forms for programs: JSON and CSV. */
#include <inttypes.h>
#include <math.h>

#include "error.h"
#include "sheet.h"

#define RESULT_VERSION 1

static const char *const scope_names[] = { "total", "package", "box", "thread" };

/* An event or a metric in one row. */
struct entry {
	const char *name, *unit;
	struct figure figure;
	const struct tp_count *cell;	/* NULL for a metric */
	double per_second;		/* NaN for a metric */
};

/* Lists what applies to @row, and returns how many. */
static unsigned int list_entries(const struct sheet *sheet, const struct row *row,
				 struct entry entries[TP_MAX_EVENTS + TP_MAX_METRICS])
{
	const struct tp_plan *plan = sheet->plan;
	struct figure figures[TP_MAX_METRICS];
	unsigned int i, count = 0;

	for (i = 0; i < plan->event_count; i++) {
		struct figure figure = cell_figure(&row->cells[i]);

		if (figure.status)
			entries[count++] = (struct entry){
				plan->events[i].name, plan->events[i].unit, figure, &row->cells[i],
				row->time_ns ? figure.value * 1e9 / row->time_ns : NAN,
			};
	}
	sheet_evaluate(sheet, row, figures);
	for (i = 0; i < plan->metric_count; i++)
		if (figures[i].status)
			entries[count++] = (struct entry){
				plan->metrics[i].name, plan->metrics[i].unit, figures[i], NULL, NAN,
			};
	return count;
}

static json_t *json_number(double value)
{
	return isnan(value) ? json_null() : json_real(value);
}

static json_t *json_entry(const struct entry *entry)
{
	bool whole = entry->cell && !isnan(entry->figure.value);

	return json_pack("{so so ss so*}", "value", whole ? json_integer(entry->cell->value) :
							    json_number(entry->figure.value),
			 "unit", cli_json_text(entry->unit),
			 "status", tp_status_name(entry->figure.status),
			 "per_second", entry->cell ? json_number(entry->per_second) : NULL);
}

static json_t *json_row(const struct sheet *sheet, const struct row *row)
{
	struct entry entries[TP_MAX_EVENTS + TP_MAX_METRICS];
	unsigned int i, count = list_entries(sheet, row, entries);
	const struct tp_process *process = row->process;
	json_t *figures = json_object();

	for (i = 0; i < count; i++)
		json_object_set_new(figures, entries[i].name, json_entry(&entries[i]));
	return json_pack("{ss so* so* so* so* ss* so* sf so}", "scope", scope_names[row->scope],
			 "host", process ? cli_json_text(process->host) : NULL,
			 "rank", process ? json_integer(process->rank) : NULL,
			 "pid", process ? json_integer(process->pid) : NULL,
			 row->scope == SCOPE_THREAD ? "thread" : "package",
			 row->scope == SCOPE_TOTAL ? NULL : json_integer(row->number),
			 "box", row->box, "calls", row->calls ? json_integer(row->calls) : NULL,
			 "time_s", row->time_ns / 1e9, "figures", figures);
}

static json_t *json_rows(const struct sheet *sheet, const struct section *section)
{
	json_t *rows = json_array();
	size_t i;

	for (i = 0; i < section->count; i++)
		json_array_append_new(rows, json_row(sheet, section->rows[i]));
	return rows;
}

static void print_json(const struct printer *printer, const struct result *result)
{
	const struct sheet *sheet = &result->regions->sheet;
	json_t *top, *list;
	size_t i;

	top = json_pack("{si ss}", "version", RESULT_VERSION,
			"kind", result->is_interval ? "interval" : "summary");
	if (result->section) {
		json_object_set_new(top, "elapsed_s", json_real(result->elapsed_s));
		json_object_set_new(top, "rows", json_rows(result->sheet, result->section));
	}
	if (!result->is_interval) {
		list = json_array();
		for (i = 0; i < result->regions->count; i++) {
			const struct section *section = result->regions->sections[i];
			json_t *region = json_pack("{soso}", "name", cli_json_text(section->region),
						   "rows", json_rows(sheet, section));

			json_array_append_new(list, region);
		}
		json_object_set_new(top, "regions", list);

		list = json_array();
		for (i = 0; i < result->regions->notes.count; i++)
			json_array_append_new(list, cli_json_text(result->regions->notes.texts[i]));
		json_object_set_new(top, "notes", list);
	}

	if (printer->by_interval)
		cli_json_print_line(printer->stream, top);
	else
		cli_json_print(printer->stream, top);
}

/* Prints a comma and a field. A spreadsheet takes what follows an apostrophe as text. */
static void put_text(FILE *stream, const char *text)
{
	char *printable = cli_printable(text ?: "");
	bool quoted = strpbrk(printable, ",;\"");
	const char *c = printable;

	fprintf(stream, ",%s%s", quoted ? "\"" : "", *c && strchr("=+-@", *c) ? "'" : "");
	for (; *c; c++)
		fprintf(stream, *c == '"' ? "\"%c" : "%c", *c);
	fputs(quoted ? "\"" : "", stream);
	free(printable);
}

static void put_integer(FILE *stream, bool present, uint64_t value)
{
	fprintf(stream, present ? ",%" PRIu64 : ",", value);
}

static void put_number(FILE *stream, double value)
{
	fprintf(stream, isnan(value) ? "," : ",%.15g", value);
}

static void print_csv_line(FILE *stream, const struct result *result, const char *region,
			   const struct row *row, const struct entry *entry)
{
	fputs(result->is_interval ? "interval" : region ? "region" : "summary", stream);
	put_number(stream, region ? NAN : result->elapsed_s);
	put_text(stream, region);
	put_text(stream, scope_names[row->scope]);
	put_text(stream, row->process ? row->process->host : NULL);
	put_integer(stream, row->process, row->process ? row->process->rank : 0);
	put_integer(stream, row->scope == SCOPE_PACKAGE || row->scope == SCOPE_BOX, row->number);
	put_text(stream, row->box);
	put_integer(stream, row->scope == SCOPE_THREAD, row->number);
	put_integer(stream, row->calls, row->calls);
	put_number(stream, row->time_ns / 1e9);
	put_text(stream, entry->name);
	if (entry->cell)
		put_integer(stream, !isnan(entry->figure.value), entry->cell->value);
	else
		put_number(stream, entry->figure.value);
	put_text(stream, entry->unit);
	put_number(stream, entry->per_second);
	put_text(stream, tp_status_name(entry->figure.status));
	fputc('\n', stream);
}

static void print_csv_section(FILE *stream, const struct result *result, const struct sheet *sheet,
			      const struct section *section)
{
	struct entry entries[TP_MAX_EVENTS + TP_MAX_METRICS];
	unsigned int entry, count;
	size_t i;

	for (i = 0; i < section->count; i++) {
		count = list_entries(sheet, section->rows[i], entries);

		/* A region's row has calls and time even if it has nothing else. */
		if (!count && section->region)
			entries[count++] = (struct entry){ .figure.value = NAN, .per_second = NAN };
		for (entry = 0; entry < count; entry++)
			print_csv_line(stream, result, section->region, section->rows[i],
				       &entries[entry]);
	}
}

static void print_csv(const struct printer *printer, const struct result *result)
{
	size_t i;

	if (!printer->started)
		fprintf(printer->stream, "%s,%s\n",
			"kind,elapsed_s,region,scope,host,rank,package,box,thread,calls,time_s",
			"name,value,unit,per_second,status");
	if (result->section)
		print_csv_section(printer->stream, result, result->sheet, result->section);
	if (result->is_interval)
		return;

	for (i = 0; i < result->regions->count; i++)
		print_csv_section(printer->stream, result, &result->regions->sheet,
				  result->regions->sections[i]);
	for (i = 0; i < result->regions->notes.count; i++) {
		fputs("note,,,,,,,,,,", printer->stream);
		put_text(printer->stream, result->regions->notes.texts[i]);
		fputs(",,,,\n", printer->stream);
	}
}

void print_result(struct printer *printer, const struct result *result)
{
	if (printer->format == FORMAT_JSON)
		print_json(printer, result);
	else if (printer->format == FORMAT_CSV)
		print_csv(printer, result);
	else
		print_tables(printer, result);
	printer->started = true;
	fflush(printer->stream);
}

void printer_choose(struct printer *printer, enum format format)
{
	if (printer->format != FORMAT_TEXT && printer->format != format)
		exit(cli_usage_error("choose one of --json and --csv"));
	printer->format = format;
}

int printer_open(struct printer *printer, const char *pattern)
{
	struct tp_process process = { .threads = 1 };
	char name[PATH_MAX];

	printer->stream = stdout;
	if (!strcmp(pattern, "-"))
		return EXIT_SUCCESS;

	tp_identify_process(&process);
	if (tp_output_name(pattern, &process, name))
		return cli_error("%s", topoprobe_error());
	printer->stream = fopen(name, "we");
	return printer->stream ? EXIT_SUCCESS : cli_error("%s: %s", name, strerror(errno));
}

int printer_close(struct printer *printer)
{
	if (printer->stream == stdout || printer->stream == stderr)
		return EXIT_SUCCESS;
	if (ferror(printer->stream) | fclose(printer->stream))
		return cli_error("cannot write all of the results");
	return EXIT_SUCCESS;
}
