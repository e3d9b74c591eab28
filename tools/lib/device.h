/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* An open /dev/topoprobe. */
#ifndef TP_DEVICE_H
#define TP_DEVICE_H

#include <libtopoprobe/counters.h>
#include <stdbool.h>

#define TP_DEVICE_PATH "/dev/topoprobe"

struct topoprobe_device {
	int fd;
	struct topoprobe_info info;
	struct topoprobe_box *boxes;
	struct topoprobe_package *packages;
	unsigned int package_room;
	struct topoprobe_event *claimed;
	unsigned int claimed_count;
	struct topoprobe_refusal refusal;	/* of the last claim */
};

/* Returns 0, or a negative errno with a general text for it. */
int tp_device_request(const struct topoprobe_device *device, unsigned long command, void *request);

/* Whether @event counts in @box, leaving the package aside. */
static inline bool tp_event_uses_box(const struct topoprobe_event *event,
				     const struct topoprobe_box *box)
{
	return event->type == box->type &&
	       (event->index == TOPOPROBE_ALL_BOXES || event->index == box->index);
}

/* Checks a named event and fills in its request, without adding it. */
int tp_describe_named(const struct topoprobe_device *device, const char *name, const char *event,
		      struct topoprobe_add_named *request);

/* topoprobe_claim_events(), with the @names that a refusal calls the events by. */
int tp_claim(struct topoprobe_device *device, const char *label,
	     const struct topoprobe_event *events, const char *const *names, unsigned int count,
	     unsigned int flags);

#endif
