// SPDX-License-Identifier: LGPL-2.1-or-later
#include <stdlib.h>

#include "device.h"
#include "error.h"
#include "meter.h"

/* Where the slots of one event in one package come from. */
struct layout {
	struct tp_meter *meter;
	struct tp_plan *plan;
	struct tp_meter_package *package;
	const struct topoprobe_package *totals;
	unsigned int event;
	bool per_box;
};

static const struct topoprobe_value *total_at(const struct topoprobe_package *totals, size_t offset)
{
	return (const void *)totals + offset;
}

static int add_slot(struct tp_meter_package *package, struct tp_slot slot)
{
	struct tp_slot *slots = reallocarray(package->slots, package->slot_count + 1, sizeof(slot));
	unsigned int place = slot.claimed ? package->claimed_count : package->slot_count;

	if (!slots)
		return tp_fail_memory();
	memmove(&slots[place + 1], &slots[place], (package->slot_count - place) * sizeof(slot));
	slots[place] = slot;
	package->slots = slots;
	package->slot_count++;
	package->claimed_count += slot.claimed;
	return 0;
}

/* The next box of the package that @event counts in, after @box or from the start. */
static const struct topoprobe_box *next_box(const struct layout *layout,
					    const struct topoprobe_event *event,
					    const struct topoprobe_box *box)
{
	const struct topoprobe_device *device = layout->meter->device;

	for (box = box ? box + 1 : device->boxes; box < device->boxes + device->info.boxes; box++)
		if (box->package == layout->package->id && tp_event_uses_box(event, box))
			return box;
	return NULL;
}

static void note_absent(const struct layout *layout, const struct topoprobe_event *event)
{
	const char *name = layout->plan->events[layout->event].text;

	if (next_box(layout, event, NULL))
		tp_note(&layout->plan->notes,
			"package %u has no sum of %s, as the firmware hides some of its %s boxes",
			layout->package->id, name, topoprobe_box_type_name(event->type));
	else
		tp_note(&layout->plan->notes,
			"package %u cannot count %s; 'topoprobe doctor' says what is missing",
			layout->package->id, name);
}

static int lay_out_claim(const struct layout *layout, struct topoprobe_event event,
			 unsigned int scale, bool with_sum)
{
	struct tp_slot sum = { .event = layout->event, .scale = scale, .claimed = true }, one;
	const struct topoprobe_box *box = NULL;
	bool hidden = false;

	sum.encoding = event;
	sum.encoding.package = layout->package->id;
	while ((box = next_box(layout, &event, box))) {
		hidden |= event.index == TOPOPROBE_ALL_BOXES &&
			  box->flags & TOPOPROBE_BOX_SIBLINGS_HIDDEN;
		one = sum;
		one.box = box;
		one.encoding.index = box->index;
		if (layout->per_box && add_slot(layout->package, one))
			return -ENOMEM;
	}

	if (with_sum && next_box(layout, &event, NULL) && !hidden)
		return add_slot(layout->package, sum);
	if (with_sum)
		note_absent(layout, &event);
	return 0;
}

static int claim_behind(const struct layout *layout, const struct tp_standing *standing,
			bool with_sum)
{
	struct topoprobe_event event;

	return topoprobe_find_event(layout->meter->device, standing->event, &event) ?:
	       lay_out_claim(layout, event, standing->scale, with_sum);
}

static int lay_out_standing(const struct layout *layout, const struct tp_standing *standing)
{
	struct topoprobe_event boxes = { .type = standing->box, .index = TOPOPROBE_ALL_BOXES };
	struct tp_slot sum = { .event = layout->event, .scale = 1, .total = standing->total }, one;
	const struct topoprobe_box *box = NULL;

	if (standing->event && layout->totals->state == TOPOPROBE_STATE_OFF)
		return claim_behind(layout, standing, true);

	layout->package->totals |= standing->flag;
	while ((box = next_box(layout, &boxes, box))) {
		one = sum;
		one.box = box;
		one.total = standing->channels + box->index * sizeof(struct topoprobe_value);
		if (layout->per_box && standing->channels && add_slot(layout->package, one))
			return -ENOMEM;
	}
	if (layout->per_box && !standing->channels && next_box(layout, &boxes, NULL)) {
		int error = claim_behind(layout, standing, false);

		if (error)
			return error;
	}

	if (total_at(layout->totals, standing->total)->validity != TOPOPROBE_VALUE_ABSENT)
		return add_slot(layout->package, sum);
	note_absent(layout, &boxes);
	return 0;
}

static int lay_out_package(struct layout *layout)
{
	int error = 0;

	layout->package->id = layout->totals->package;
	layout->package->memory_peak = layout->totals->memory_peak;
	layout->package->qpi_peak = layout->totals->qpi_peak;

	for (layout->event = 0; layout->event < layout->plan->event_count && !error;
	     layout->event++) {
		const struct tp_plan_event *event = &layout->plan->events[layout->event];

		if (event->encoded && event->encoding.source == TP_STANDING)
			error = lay_out_standing(layout, event->encoding.standing);
		else if (event->encoded && event->encoding.source == TP_UNCORE)
			error = lay_out_claim(layout, event->encoding.uncore, 1, true);
	}
	return error;
}

/* Takes a package's claimed slots away. Returns whether a figure of the whole package went. */
static bool drop_claimed(struct tp_meter_package *package)
{
	bool whole = false;
	unsigned int i;

	if (!package->claimed_count)
		return false;
	for (i = 0; i < package->claimed_count; i++)
		whole |= !package->slots[i].box;
	package->slot_count -= i;
	package->claimed_count = 0;
	memmove(package->slots, package->slots + i, package->slot_count * sizeof(*package->slots));
	return whole;
}

static int claim_slots(struct tp_meter *meter, const struct tp_plan *plan)
{
	struct tp_meter_package *package, *end = meter->packages + meter->package_count;
	struct topoprobe_event *events;
	unsigned int i, count = 0;
	const char **names;
	int error;

	for (package = meter->packages; package < end; package++) {
		package->first_claimed = count;
		count += package->claimed_count;
	}
	if (!count)
		return 0;

	events = calloc(count, sizeof(*events));
	names = calloc(count, sizeof(*names));
	error = events && names ? 0 : tp_fail_memory();
	for (package = meter->packages; package < end && !error; package++) {
		for (i = 0; i < package->claimed_count; i++) {
			const struct tp_slot *slot = &package->slots[i];

			events[package->first_claimed + i] = slot->encoding;
			names[package->first_claimed + i] = plan->events[slot->event].text;
		}
	}
	if (!error && !meter->claimer) {
		error = topoprobe_open(&meter->claimer, O_RDWR);
		if (error)
			tp_fail(error, "cannot count %s%s: %s", names[0],
				events[0].index == TOPOPROBE_ALL_BOXES ? "" : " per box",
				topoprobe_error());
	}
	if (!error)
		error = tp_claim(meter->claimer, NULL, events, names, count, TOPOPROBE_CLAIM_START);
	free(events);
	free(names);
	return error;
}

/* A package that is out of reach is left out. Any other refusal ends all claims. */
static void claim(struct tp_meter *meter, struct tp_plan *plan)
{
	unsigned int i, refused;
	int error;

	while ((error = claim_slots(meter, plan))) {
		tp_note(&plan->notes, "%s", topoprobe_error());
		refused = error == -ENXIO ? meter->claimer->refusal.event : TOPOPROBE_NO_EVENT;

		for (i = 0; i < meter->package_count; i++) {
			struct tp_meter_package *package = &meter->packages[i];

			if (refused == TOPOPROBE_NO_EVENT) {
				if (drop_claimed(package))
					meter->refusal = error;
			} else if (refused - package->first_claimed < package->claimed_count) {
				drop_claimed(package);
			}
		}
	}
}

int tp_meter_open(struct tp_meter *meter, struct topoprobe_device *device, struct tp_plan *plan,
		  bool per_box)
{
	struct layout layout = { .meter = meter, .plan = plan, .per_box = per_box };
	const struct topoprobe_package *totals;
	unsigned int i, flags = 0;
	int count, error = 0;

	*meter = (struct tp_meter){ .device = device };
	for (i = 0; i < plan->event_count; i++)
		if (plan->events[i].encoded && plan->events[i].encoding.source == TP_STANDING)
			flags |= plan->events[i].encoding.standing->flag;

	/* Only to learn what exists, so values of any age will do. */
	count = topoprobe_read_totals(device, flags, UINT64_MAX, &totals);
	if (count < 0)
		return count;
	meter->packages = calloc(count, sizeof(*meter->packages));
	if (!meter->packages)
		return tp_fail_memory();
	meter->package_count = count;

	for (i = 0; i < meter->package_count && !error; i++) {
		layout.package = &meter->packages[i];
		layout.totals = &totals[i];
		error = lay_out_package(&layout);
	}
	if (!error)
		claim(meter, plan);
	return error;
}

void tp_meter_close(struct tp_meter *meter)
{
	while (meter->package_count)
		free(meter->packages[--meter->package_count].slots);
	free(meter->packages);
	topoprobe_close(meter->claimer);
	topoprobe_close(meter->device);
	*meter = (struct tp_meter){};
}

uint64_t tp_meter_read(const struct tp_meter *meter, struct tp_meter_package *package, bool check,
		       struct topoprobe_value *values)
{
	unsigned int i = package->claimed_count;
	struct topoprobe_package totals;

	/* A call that fails leaves its values absent, which no difference is taken from. */
	if (i && topoprobe_read(meter->claimer, check ? TOPOPROBE_SAMPLE_CHECK : 0,
				package->first_claimed, i, values))
		memset(values, 0, i * sizeof(*values));

	if (i < package->slot_count) {
		/* The boxes and the peak come with the checks, and so in every reading of stat. */
		unsigned int flags = check ? TOPOPROBE_TOTALS_CHECK : TOPOPROBE_TOTALS_BRIEF;

		totals.memory_peak = 0;
		if (topoprobe_read_package(meter->device, package->totals | flags, package->id,
					   &totals))
			memset(&totals, 0, sizeof(totals));
		for (; i < package->slot_count; i++)
			values[i] = *total_at(&totals, package->slots[i].total);
		package->memory_peak = totals.memory_peak ?: package->memory_peak;
	}

	for (i = 0; i < package->slot_count; i++)
		if (values[i].validity >= TOPOPROBE_VALUE_GAP)
			return values[i].time_ns;
	return tp_now_ns();
}

void tp_slot_add(const struct tp_slot *slot, const struct topoprobe_value *before,
		 const struct topoprobe_value *after, struct tp_count *count)
{
	if (before->validity != TOPOPROBE_VALUE_ABSENT && after->validity != TOPOPROBE_VALUE_ABSENT)
		count->value += (after->count - before->count) * slot->scale;
	if (!topoprobe_exact_between(before, after))
		count->status = TP_LOST;
}
