// SPDX-License-Identifier: LGPL-2.1-or-later
/* Writes a process's regions as JSON Lines. Documentation/regions.md describes them. */
#include <dlfcn.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdlib.h>

#include "error.h"
#include "lazy.h"
#include "region.h"

static struct {
	TP_LAZY_POINTER(json_array);
	TP_LAZY_POINTER(json_array_append_new);
	TP_LAZY_POINTER(json_delete);
	TP_LAZY_POINTER(json_dumpf);
	TP_LAZY_POINTER(json_null);
	TP_LAZY_POINTER(json_pack);
	TP_LAZY_POINTER(json_string);
	TP_LAZY_POINTER(json_vpack_ex);
} json;

struct writer {
	struct tp_session *session;
	FILE *file;
	bool failed;
};

/* A string for any @text. If that is not UTF-8, bytes beyond ASCII are spelled \xNN. */
static json_t *any_text(const char *text)
{
	json_t *value = json.json_string(text);
	char *spelled, *end;

	if (value)
		return value;
	spelled = alloca(4 * strlen(text) + 1);
	for (end = spelled; *text; text++)
		end += sprintf(end, isascii(*text) ? "%c" : "\\x%02x", (unsigned char)*text);
	return json.json_string(spelled);
}

/* Takes the arguments of json_pack(). */
static void put(struct writer *writer, const char *format, ...)
{
	va_list arguments;
	json_t *record;

	va_start(arguments, format);
	record = json.json_vpack_ex(NULL, 0, format, arguments);
	va_end(arguments);

	if (!record || json.json_dumpf(record, writer->file, JSON_COMPACT) ||
	    fputc('\n', writer->file) == EOF)
		writer->failed = true;
	if (record)
		json.json_delete(record);
}

static void put_plan(struct writer *writer, const struct tp_plan *plan)
{
	const struct tp_plan_event *event;
	const struct tp_metric *metric;
	unsigned int i;

	for (i = 0; i < plan->group_count; i++)
		put(writer, "{so}", "define_group", any_text(plan->groups[i].name));
	for (event = plan->events; event < plan->events + plan->event_count; event++)
		put(writer, "{so so ss sb si}", "define_event", any_text(event->name),
		    "event", any_text(event->text), "unit", event->unit,
		    "per_thread", event->per_thread, "group", event->group);
	for (metric = plan->metrics; metric < plan->metrics + plan->metric_count; metric++)
		put(writer, "{ss,so,so,so,si}", "define_metric", metric->name,
		    "unit", any_text(metric->unit), "formula", any_text(metric->formula),
		    "origin", any_text(metric->origin), "group", metric->group);
}

/* In the order of the events, with null for one that was not counted here. */
static json_t *pack_counts(struct writer *writer, const struct tp_count *counts)
{
	const struct tp_count *count, *end = counts + writer->session->plan->event_count;
	json_t *array = json.json_array();

	for (count = counts; count < end; count++) {
		json_t *entry = count->status <= TP_UNAVAILABLE ? json.json_null() :
			json.json_pack("{sI ss}", "value", (json_int_t)count->value,
				       "status", tp_status_name(count->status));

		writer->failed |= json.json_array_append_new(array, entry) != 0;
	}
	return array;
}

static void put_stay(struct writer *writer, struct tp_region *region, unsigned int index)
{
	const struct tp_meter_package *package = &writer->session->meter.packages[index];
	struct tp_count counts[TP_MAX_EVENTS] = {};
	struct tp_stay *stay = region->stays[index];

	if (!stay->calls)
		return;
	tp_stay_counts(region, index, counts);
	put(writer, "{so si sI sI sI sI so}", "region", any_text(region->name),
	    "package", package->id, "calls", (json_int_t)stay->calls,
	    "time_ns", (json_int_t)stay->time_ns, "memory_peak", (json_int_t)package->memory_peak,
	    "qpi_peak", (json_int_t)package->qpi_peak, "counts", pack_counts(writer, counts));
}

static void put_visit(struct writer *writer, const struct tp_thread *thread, unsigned int number,
		      const struct tp_visit *visit)
{
	struct tp_notes *notes = &writer->session->plan->notes;
	struct tp_count counts[TP_MAX_EVENTS] = {};
	const char *name = visit->region->name;
	unsigned int i;

	for (i = 0; i < thread->core.count; i++)
		counts[thread->core.slots[i].event] = tp_core_count(&visit->core[i]);
	put(writer, "{so si sI sI so}", "region", any_text(name), "thread", number,
	    "calls", (json_int_t)visit->calls, "time_ns", (json_int_t)visit->time_ns,
	    "counts", pack_counts(writer, counts));

	if (visit->unfinished)
		tp_note(notes, "region '%s' was not ended, and counts until its thread's exit",
			name);
	if (visit->moved)
		tp_note(notes, "a thread changed packages inside region '%s', %s", name,
			"and only the one where it began was counted; pin the threads");
}

static void put_region(struct writer *writer, struct tp_region *region)
{
	const struct tp_thread *thread = writer->session->threads;
	const struct tp_visit *visit;
	unsigned int i;

	for (i = 0; i < writer->session->meter.package_count; i++)
		put_stay(writer, region, i);
	for (i = 0; thread; i++, thread = thread->next) {
		visit = tp_name_find(&thread->visits, region->name);
		if (visit && visit->calls)
			put_visit(writer, thread, i, visit);
	}
}

static void put_session(struct writer *writer, struct tp_session *session)
{
	const struct tp_process *process = &session->process;
	struct tp_notes *notes = &session->plan->notes;
	struct tp_region *region;
	struct tp_thread *thread;
	unsigned int i;

	put(writer, "{ss,si,so,so,si,si,si,sI}", "format", TP_REGION_FORMAT,
	    "version", TP_REGION_VERSION, "host", any_text(process->host),
	    "job", any_text(process->job), "pid", process->pid, "rank", process->rank,
	    "ranks", process->ranks, "start_ns", (json_int_t)session->start_ns);
	put_plan(writer, session->plan);
	for (region = session->regions; region; region = region->next)
		put_region(writer, region);
	for (thread = session->threads; thread; thread = thread->next)
		if (thread->refusal)
			tp_note(notes, "%s", thread->refusal);
	for (i = 0; i < notes->count; i++)
		put(writer, "{so}", "note", any_text(notes->texts[i]));
	put(writer, "{sb}", "end", true);
}

int tp_write_regions(struct tp_session *session)
{
	static const struct tp_lazy_symbol symbols[] = {
		TP_LAZY_SYMBOL(json, json_array),
		TP_LAZY_SYMBOL(json, json_array_append_new),
		TP_LAZY_SYMBOL(json, json_delete),
		TP_LAZY_SYMBOL(json, json_dumpf),
		TP_LAZY_SYMBOL(json, json_null),
		TP_LAZY_SYMBOL(json, json_pack),
		TP_LAZY_SYMBOL(json, json_string),
		TP_LAZY_SYMBOL(json, json_vpack_ex),
		{}
	};
	struct writer writer = { .session = session };
	char name[PATH_MAX];
	int error;

	if (tp_lazy_load("libjansson.so.4", symbols))
		return tp_fail(-ELIBACC, "writing regions needs jansson: %s", dlerror());
	error = tp_output_name(session->output, &session->process, name);
	if (error)
		return error;

	writer.file = fopen(name, "we");
	if (writer.file)
		put_session(&writer, session);
	if (!writer.file || fclose(writer.file) || writer.failed)
		return tp_fail(-errno ?: -EIO, "cannot write %s: %s", name, strerror(errno));
	return 0;
}
