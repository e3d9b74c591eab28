// SPDX-License-Identifier: GPL-2.0
/* Reads the files that lib/region_file.c writes. */
#include "error.h"
#include "lines.h"
#include "region.h"
#include "sheet.h"

struct reader {
	struct regions *regions;
	struct tp_process *process;	/* NULL outside a process's records */
	struct tp_plan *plan;		/* NULL once its rows have begun */
	unsigned int last_line;
};

/* Takes the arguments of json_unpack(). */
static int unpack(json_t *record, const char *format, ...)
{
	json_error_t error;
	va_list arguments;
	int result;

	va_start(arguments, format);
	result = json_vunpack_ex(record, &error, 0, format, arguments);
	va_end(arguments);
	return result ? tp_fail(-EINVAL, "bad record: %s", error.text) : 0;
}

static int check_range(json_int_t least, json_int_t value, json_int_t most)
{
	if (value >= least && value <= most)
		return 0;
	return tp_fail(-EINVAL, "bad record: %" JSON_INTEGER_FORMAT " is out of range", value);
}

static int get_numbers(json_t *record, const char *const *keys, uint64_t *numbers, json_int_t most)
{
	json_int_t value;

	for (; *keys; keys++) {
		if (unpack(record, "{sI}", *keys, &value) || check_range(0, value, most))
			return tp_fail(-EINVAL, "%s, at '%s'", topoprobe_error(), *keys);
		*numbers++ = value;
	}
	return 0;
}

static int read_header(struct reader *reader, json_t *record)
{
	static const char *const keys[] = { "pid", "rank", "ranks", NULL };
	const char *format = json_string_value(json_object_get(record, "format")), *host;
	json_int_t start_ns;
	uint64_t numbers[3];
	int version;

	if (!format || strcmp(format, TP_REGION_FORMAT))
		return tp_fail(-EINVAL, "this is not a region file");
	if (unpack(record, "{si}", "version", &version))
		return tp_fail(-EINVAL, "%s, at 'version'", topoprobe_error());
	if (version != TP_REGION_VERSION)
		return tp_fail(-EINVAL, "the file has version %d, and this tool reads %d", version,
			       TP_REGION_VERSION);
	if (unpack(record, "{ss sI}", "host", &host, "start_ns", &start_ns) ||
	    get_numbers(record, keys, numbers, INT_MAX))
		return -EINVAL;

	reader->plan = cli_allocated(tp_plan_new(""));
	reader->process = cli_allocated(calloc(1, sizeof(*reader->process)));
	reader->process->pid = numbers[0];
	reader->process->rank = numbers[1];
	reader->process->ranks = numbers[2];
	return tp_set_text(reader->process->host, host, "host") ?:
	       regions_add_process(reader->regions, reader->process, start_ns);
}

static int read_group(struct reader *reader, json_t *record)
{
	const char *name;

	return unpack(record, "{ss}", "define_group", &name) ?:
	       tp_plan_add_group(reader->plan, name);
}

static int read_event(struct reader *reader, json_t *record)
{
	const char *name, *text, *unit;
	int per_thread, group, index;

	if (unpack(record, "{ss,ss,ss,sb,si}", "define_event", &name, "event", &text, "unit", &unit,
		   "per_thread", &per_thread, "group", &group) ||
	    check_range(TP_NO_GROUP, group, (int)reader->plan->group_count - 1))
		return -EINVAL;

	index = tp_plan_add_event(reader->plan, group, name, text);
	if (index < 0)
		return index;
	reader->plan->events[index].per_thread = per_thread;
	return tp_set_text(reader->plan->events[index].unit, unit, "unit");
}

static int read_metric(struct reader *reader, json_t *record)
{
	const char *name, *unit, *formula, *origin;
	int group;

	return unpack(record, "{ss,ss,ss,ss,si}", "define_metric", &name, "unit", &unit,
		      "formula", &formula, "origin", &origin, "group", &group) ?:
	       check_range(0, group, (int)reader->plan->group_count - 1) ?:
	       tp_plan_add_metric(reader->plan, group, name, unit, formula, origin);
}

static bool same_events(const struct tp_plan *a, const struct tp_plan *b)
{
	unsigned int i;

	for (i = 0; i < a->event_count; i++)
		if (strcmp(a->events[i].name, b->events[i].name) ||
		    strcasecmp(a->events[i].text, b->events[i].text) ||
		    a->events[i].per_thread != b->events[i].per_thread)
			return false;
	return a->event_count == b->event_count;
}

/* The first file that has a region gives its formulas to all. */
static int agree_on_plan(struct reader *reader)
{
	struct sheet *sheet = &reader->regions->sheet;
	struct tp_plan *plan = reader->plan;
	bool same;

	reader->plan = NULL;
	if (!sheet->plan)
		return sheet_init(sheet, plan);
	same = same_events(sheet->plan, plan);
	tp_plan_free(plan);
	return same ? 0 : tp_fail(-EINVAL, "earlier files have other events; report them apart");
}

static int read_count(json_t *entry, struct row *row, unsigned int event)
{
	struct tp_count count;
	const char *status;
	json_int_t value;

	if (json_is_null(entry))
		return 0;
	if (unpack(entry, "{sI ss}", "value", &value, "status", &status) ||
	    check_range(0, value, INT64_MAX))
		return -EINVAL;
	if (!row->cells[event].status)
		return tp_fail(-EINVAL, "bad record: count %u does not belong here", event);

	count.value = value;
	for (count.status = TP_LOST; count.status <= TP_EXACT; count.status++) {
		if (!strcmp(status, tp_status_name(count.status))) {
			row->cells[event] = count;
			return 0;
		}
	}
	return tp_fail(-EINVAL, "bad record: unknown status '%s'", status);
}

static int fill_row(struct row *row, json_t *record, const struct tp_plan *plan)
{
	static const char *const thread_keys[] = { "thread", "calls", "time_ns", NULL };
	static const char *const package_keys[] = {
		"package", "calls", "time_ns", "memory_peak", "qpi_peak", NULL
	};
	json_t *counts = json_object_get(record, "counts");
	uint64_t numbers[5] = {};
	unsigned int i;

	if (get_numbers(record, row->scope == SCOPE_THREAD ? thread_keys : package_keys, numbers,
			INT64_MAX) || check_range(0, numbers[0], INT_MAX))
		return -EINVAL;
	row->number = numbers[0];
	row->calls = numbers[1];
	row->time_ns = numbers[2];
	row->memory_peak = numbers[3];
	row->qpi_peak = numbers[4];

	if (!json_is_array(counts) || json_array_size(counts) != plan->event_count)
		return tp_fail(-EINVAL, "bad record: it needs %u counts", plan->event_count);
	for (i = 0; i < plan->event_count; i++)
		if (read_count(json_array_get(counts, i), row, i))
			return -EINVAL;
	return 0;
}

static int read_row(struct reader *reader, json_t *record)
{
	enum scope scope = json_object_get(record, "thread") ? SCOPE_THREAD : SCOPE_PACKAGE;
	const struct sheet *sheet = &reader->regions->sheet;
	const char *name;
	struct row *row;

	if (unpack(record, "{ss}", "region", &name) || (reader->plan && agree_on_plan(reader)))
		return -EINVAL;

	row = row_new(sheet->plan, scope);
	row->process = reader->process;
	if (fill_row(row, record, sheet->plan)) {
		free(row);
		return -EINVAL;
	}
	regions_add_row(reader->regions, name, row);
	return 0;
}

static int read_note(struct reader *reader, json_t *record)
{
	const char *text;

	if (unpack(record, "{ss}", "note", &text))
		return -EINVAL;
	if (reader->process->ranks > 1)
		tp_note(&reader->regions->notes, "%s: %s", reader->process->host, text);
	else
		tp_note(&reader->regions->notes, "%s", text);
	return 0;
}

static int read_record(struct reader *reader, json_t *record)
{
	if (!reader->process)
		return read_header(reader, record);
	if (json_object_get(record, "region"))
		return read_row(reader, record);
	if (json_object_get(record, "note"))
		return read_note(reader, record);
	if (reader->plan && json_object_get(record, "define_group"))
		return read_group(reader, record);
	if (reader->plan && json_object_get(record, "define_event"))
		return read_event(reader, record);
	if (reader->plan && json_object_get(record, "define_metric"))
		return read_metric(reader, record);
	if (!json_object_get(record, "end"))
		return tp_fail(-EINVAL, "this record does not belong here");

	/* Another process may follow, in files that were joined. */
	tp_plan_free(reader->plan);
	reader->plan = NULL;
	reader->process = NULL;
	return 0;
}

static int read_line(void *context, struct tp_line *line)
{
	struct reader *reader = context;
	json_error_t error;
	json_t *record;
	int result;

	reader->last_line = line->number;
	record = json_loads(line->text, JSON_REJECT_DUPLICATES, &error);
	if (!record && !reader->process)
		return tp_fail(-EINVAL, "this is not a region file: %s", error.text);
	if (!record)
		return tp_fail(-EINVAL, "%s", error.text);
	result = read_record(reader, record);
	json_decref(record);
	return MIN(result, 0);
}

int regions_read(struct regions *regions, const char *path)
{
	struct reader reader = { .regions = regions };
	int error = tp_each_line(fopen(path, "re"), path, read_line, &reader);

	tp_plan_free(reader.plan);
	if (!error && (reader.process || !reader.last_line))
		return tp_fail(-EINVAL, "%s:%u: the file is cut short", path,
			       reader.last_line ?: 1);
	return error;
}
