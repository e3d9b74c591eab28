// SPDX-License-Identifier: LGPL-2.1-or-later
/* Claims and named events, and what to tell a user who is refused one. */
#include <stdlib.h>

#include "device.h"
#include "error.h"
#include "event.h"

static const char *refusal_cause(int error)
{
	switch (-error) {
	case ENODEV:
		return "there is no such box, fixed counter or energy domain";
	case ENXIO:
		return "a box that it needs is offline, removed or hidden by the firmware";
	case ERANGE:
		return "it sets bits that this box reserves, or a filter that is not supported";
	case EDOM:
		return "its state filter is empty, so it would count nothing; set filter_state";
	case ENOSPC:
		return "too many events for one box, or one that needs a match or band register";
	case EADDRINUSE:
		return "the box has one filter, which is set otherwise";
	case EBUSY:
		return "no counter that can count it is free";
	case EPROTO:
		return "intel_uncore does not program this filter for this event";
	case EIO:
		return "the counter did not start";
	default:
		return topoprobe_error();
	}
}

static int explain_refusal(int error, const struct topoprobe_refusal *refusal, const char *name)
{
	char place[64] = "";

	if (refusal->box[0])
		snprintf(place, sizeof(place), " in %s of package %u", refusal->box,
			 refusal->package);
	return tp_fail(error, "cannot count %s%s: %s%s%s", name, place, refusal_cause(error),
		       refusal->holders[0] ? "; held by " : "", refusal->holders);
}

/* Copies a name or label into its field of a request. */
static int set_name(char field[TOPOPROBE_NAME_SIZE], const char *name)
{
	size_t length = strlen(name);

	if (length >= TOPOPROBE_NAME_SIZE || strspn(name, TP_WORD_CHARACTERS "-.") != length)
		return tp_fail(-EINVAL,
			       "bad name '%s': use up to %u letters, digits, '_', '-' and '.'",
			       name, TOPOPROBE_NAME_SIZE - 1);
	memcpy(field, name, length);
	return 0;
}

static int check_count(uint64_t count)
{
	if (count && count <= TOPOPROBE_MAX_CLAIM_EVENTS)
		return 0;
	return tp_fail(count ? -EDQUOT : -EINVAL, "a claim takes 1 to %u events, over all packages",
		       TOPOPROBE_MAX_CLAIM_EVENTS);
}

int tp_claim(struct topoprobe_device *device, const char *label,
	     const struct topoprobe_event *events, const char *const *names, unsigned int count,
	     unsigned int flags)
{
	struct topoprobe_claim request = {
		.size = sizeof(request),
		.flags = flags,
		.count = count,
		.events = (uintptr_t)events,
		.refusal.event = TOPOPROBE_NO_EVENT,
	};
	struct topoprobe_event *copy;
	char number[32];
	int error;

	device->refusal = request.refusal;
	error = check_count(count) ?: set_name(request.label, label ?: "");
	if (error)
		return error;
	copy = calloc(count, sizeof(*copy));
	if (!copy)
		return tp_fail_memory();

	error = tp_device_request(device, TOPOPROBE_CLAIM, &request);
	if (!error) {
		free(device->claimed);
		device->claimed = memcpy(copy, events, count * sizeof(*copy));
		device->claimed_count = count;
		return 0;
	}

	free(copy);
	device->refusal = request.refusal;
	if (request.refusal.event >= count)
		return explain_refusal(error, &request.refusal, "the events");
	snprintf(number, sizeof(number), "event %u", request.refusal.event);
	return explain_refusal(error, &request.refusal,
			       names ? names[request.refusal.event] : number);
}

int topoprobe_claim_events(struct topoprobe_device *device, const char *label,
			   const struct topoprobe_event *events, unsigned int count,
			   unsigned int flags)
{
	return tp_claim(device, label, events, NULL, count, flags);
}

int topoprobe_claim_names(struct topoprobe_device *device, const char *label,
			  const char *const *names, unsigned int count, unsigned int flags)
{
	const struct topoprobe_package *packages;
	struct topoprobe_event *events;
	unsigned int i, total;
	const char **each_name;
	int error;

	error = topoprobe_read_totals(device, 0, UINT64_MAX, &packages);
	if (error < 0)
		return error;
	total = count * error;
	error = check_count((uint64_t)count * error);
	if (error)
		return error;

	events = calloc(total, sizeof(*events));
	each_name = calloc(total, sizeof(*each_name));
	if (!events || !each_name)
		error = tp_fail_memory();
	for (i = 0; i < total && !error; i++) {
		if (i < count)
			error = topoprobe_find_event(device, names[i], &events[i]);
		else
			events[i] = events[i % count];
		events[i].package = packages[i / count].package;
		each_name[i] = names[i % count];
	}
	if (!error)
		error = tp_claim(device, label, events, each_name, total, flags);
	free(events);
	free(each_name);
	return error ?: (int)total;
}

const struct topoprobe_event *topoprobe_claimed(const struct topoprobe_device *device,
						unsigned int index)
{
	return index < device->claimed_count ? &device->claimed[index] : NULL;
}

int topoprobe_read(const struct topoprobe_device *device, unsigned int flags, unsigned int first,
		   unsigned int count, struct topoprobe_value *values)
{
	struct topoprobe_sample request = {
		.size = sizeof(request),
		.flags = flags,
		.first = first,
		.count = count,
		.values = (uintptr_t)values,
	};

	return tp_device_request(device, TOPOPROBE_SAMPLE, &request);
}

static int command(struct topoprobe_device *device, unsigned long number)
{
	struct topoprobe_command request = { .size = sizeof(request) };

	return tp_device_request(device, number, &request);
}

int topoprobe_start(struct topoprobe_device *device)
{
	return command(device, TOPOPROBE_START);
}

int topoprobe_stop(struct topoprobe_device *device)
{
	return command(device, TOPOPROBE_STOP);
}

int topoprobe_reset(struct topoprobe_device *device)
{
	return command(device, TOPOPROBE_RESET);
}

int topoprobe_release(struct topoprobe_device *device)
{
	int error = command(device, TOPOPROBE_RELEASE);

	if (!error)
		device->claimed_count = 0;
	return error;
}

int tp_describe_named(const struct topoprobe_device *device, const char *name, const char *event,
		      struct topoprobe_add_named *request)
{
	int error;

	*request = (struct topoprobe_add_named){ .size = sizeof(*request) };
	error = set_name(request->name, name);
	if (error)
		return error;
	if (!isalnum((unsigned char)name[0]))
		return tp_fail(-EINVAL, "bad name '%s': start it with a letter or a digit", name);
	if (strlen(event) >= sizeof(request->text))
		return tp_fail(-EINVAL, "a named event is spelled in at most %zu characters",
			       sizeof(request->text) - 1);
	memcpy(request->text, event, strlen(event));
	return topoprobe_find_event(device, event, &request->event);
}

int topoprobe_add_named_event(struct topoprobe_device *device, const char *name, const char *event)
{
	struct topoprobe_add_named request;
	int error;

	error = tp_describe_named(device, name, event, &request);
	if (error)
		return error;

	error = tp_device_request(device, TOPOPROBE_ADD_NAMED, &request);
	if (error == -EEXIST)
		return tp_fail(error, "there is a counter named '%s' already", name);
	if (error == -EDQUOT)
		return tp_fail(error, "there can be at most %u named counters",
			       TOPOPROBE_MAX_NAMED_EVENTS);
	return error ? explain_refusal(error, &request.refusal, event) : 0;
}

int topoprobe_remove_named_event(struct topoprobe_device *device, const char *name)
{
	struct topoprobe_remove_named request = { .size = sizeof(request) };
	int error;

	error = set_name(request.name, name) ?:
		tp_device_request(device, TOPOPROBE_REMOVE_NAMED, &request);
	return error == -ENOENT ? tp_fail(error, "there is no counter named '%s'", name) : error;
}

int topoprobe_take_counters_back(struct topoprobe_device *device, unsigned int *revoked,
				 unsigned int *cleared)
{
	struct topoprobe_take_back request = { .size = sizeof(request) };
	int error = tp_device_request(device, TOPOPROBE_TAKE_BACK, &request);

	*revoked = request.revoked;
	*cleared = request.cleared;
	return error;
}
