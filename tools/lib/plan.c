// SPDX-License-Identifier: LGPL-2.1-or-later
#include <stdarg.h>
#include <stdlib.h>

#include "error.h"
#include "lines.h"
#include "plan.h"

void tp_note(struct tp_notes *notes, const char *format, ...)
{
	va_list arguments;
	char text[1200];
	unsigned int i;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);

	for (i = 0; i < notes->count; i++)
		if (!strcmp(notes->texts[i], text))
			return;
	if (i == TP_MAX_NOTES)
		return;
	notes->texts[i] = strdup(i < TP_MAX_NOTES - 1 ? text : "more notes are left out");
	if (notes->texts[i])
		notes->count++;
}

struct tp_plan *tp_plan_new(const char *generation)
{
	struct tp_plan *plan = calloc(1, sizeof(*plan));

	if (plan)
		snprintf(plan->generation, sizeof(plan->generation), "%s", generation);
	return plan;
}

void tp_plan_free(struct tp_plan *plan)
{
	while (plan && plan->notes.count)
		free(plan->notes.texts[--plan->notes.count]);
	free(plan);
}

int tp_copy_text(char *field, size_t size, const char *text, const char *what)
{
	if (strlen(text) >= size)
		return tp_fail(-EINVAL, "the %s is longer than %zu bytes", what, size - 1);
	memcpy(field, text, strlen(text) + 1);
	return 0;
}

int tp_plan_find_event(const struct tp_plan *plan, const char *name)
{
	int i = plan->event_count;

	while (--i >= 0 && strcmp(plan->events[i].name, name))
		;
	return i;
}

int tp_plan_find_metric(const struct tp_plan *plan, const char *name)
{
	int i = plan->metric_count;

	while (--i >= 0 && strcmp(plan->metrics[i].name, name))
		;
	return i;
}

static int too_many(const char *what, unsigned int limit)
{
	return tp_fail(-E2BIG, "at most %u %s can be chosen at once", limit, what);
}

static int name_taken(const struct tp_plan *plan, const char *name, int group)
{
	return tp_fail(-EEXIST, "'%s' has another meaning %s%s", name,
		       group == TP_NO_GROUP ? "as an event" : "in group ",
		       group == TP_NO_GROUP ? "" : plan->groups[group].name);
}

int tp_plan_add_group(struct tp_plan *plan, const char *name)
{
	unsigned int i;

	for (i = 0; i < plan->group_count; i++)
		if (!strcasecmp(plan->groups[i].name, name))
			return i;
	if (i == TP_MAX_GROUPS)
		return too_many("groups", i);
	return tp_set_text(plan->groups[i].name, name, "group's name") ?: (int)plan->group_count++;
}

int tp_plan_add_event(struct tp_plan *plan, int group, const char *name, const char *text)
{
	int metric = tp_plan_find_metric(plan, name), i = tp_plan_find_event(plan, name);
	struct tp_plan_event *event = &plan->events[plan->event_count];

	if (metric >= 0)
		return name_taken(plan, name, plan->metrics[metric].group);
	if (i >= 0 && strcasecmp(plan->events[i].text, text))
		return name_taken(plan, name, plan->events[i].group);
	if (i >= 0)
		return i;
	if (plan->event_count == TP_MAX_EVENTS)
		return too_many("events", TP_MAX_EVENTS);

	event->group = group;
	return tp_set_text(event->text, text, "event") ?:
	       tp_set_text(event->name, name, "name") ?: (int)plan->event_count++;
}

int tp_plan_add_metric(struct tp_plan *plan, int group, const char *name, const char *unit,
		       const char *formula, const char *origin)
{
	int event = tp_plan_find_event(plan, name), i = tp_plan_find_metric(plan, name);
	struct tp_metric *metric = &plan->metrics[plan->metric_count];

	if (event >= 0)
		return name_taken(plan, name, plan->events[event].group);
	if (i >= 0)
		return name_taken(plan, name, plan->metrics[i].group);
	if (plan->metric_count == TP_MAX_METRICS)
		return too_many("metrics", TP_MAX_METRICS);

	metric->group = group;
	snprintf(metric->origin, sizeof(metric->origin), "%s", origin);
	return tp_set_text(metric->name, name, "name") ?: tp_set_text(metric->unit, unit, "unit") ?:
	       tp_set_text(metric->formula, formula, "formula") ?: (int)plan->metric_count++;
}

int tp_plan_count(struct tp_plan *plan, int group, const char *name, const char *text)
{
	int error, index = tp_plan_add_event(plan, group, name, text);
	struct tp_plan_event *event;

	if (index < 0)
		return index;
	event = &plan->events[index];
	if (group == TP_NO_GROUP)
		event->group = group;

	error = tp_encode(plan->generation, text, &event->encoding);
	if (error == -ENODEV) {
		tp_note(&plan->notes, "%s", topoprobe_error());
		return 0;
	}
	if (error)
		return error;
	event->encoded = true;
	event->per_thread = event->encoding.source == TP_CORE;
	return tp_set_text(event->unit, event->encoding.unit, "unit");
}

static int choose_event(struct tp_plan *plan, const char *text)
{
	return tp_plan_count(plan, TP_NO_GROUP, text, text);
}

static int choose_each(struct tp_plan *plan, const char *list, size_t (*length_of)(const char *),
		       int (*choose)(struct tp_plan *, const char *))
{
	int result = 0;

	while (*list && result >= 0) {
		size_t length = length_of(list);
		char *copy = strndup(list, length), *item;

		if (!copy)
			return tp_fail_memory();
		item = tp_trim(copy);
		if (item[0])
			result = choose(plan, item);
		free(copy);
		list += length + !!list[length];
	}
	return MIN(result, 0);
}

static size_t group_length(const char *list)
{
	return strcspn(list, ",");
}

int tp_plan_choose_groups(struct tp_plan *plan, const char *list)
{
	return choose_each(plan, list, group_length, tp_plan_load_group);
}

int tp_plan_choose_events(struct tp_plan *plan, const char *list)
{
	return choose_each(plan, list, tp_event_length, choose_event);
}
