// SPDX-License-Identifier: LGPL-2.1-or-later
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core_events.h"
#include "error.h"
#include "lines.h"

/*
 * A group is read in one system call, but counts only while all of it fits. A
 * hardware thread has four counters, and the kernel's watchdog may hold one.
 */
#define GROUP_SIZE 3

static void explain(struct tp_plan *plan, const struct tp_plan_event *event, int error)
{
	char level[16];

	if (error == EACCES || error == EPERM) {
		tp_read_attribute(level, sizeof(level), "/proc/sys/kernel/perf_event_paranoid");
		tp_note(&plan->notes,
			"perf refuses %s: kernel.perf_event_paranoid is %s, and it takes %d or less",
			event->text, level[0] ? level : "unknown",
			event->encoding.core.exclude_kernel ? 2 : 1);
	} else if (error == ENOENT || error == EOPNOTSUPP || error == ENODEV) {
		tp_note(&plan->notes, "perf has no core counter for %s on this machine",
			event->text);
	} else {
		tp_note(&plan->notes, "perf cannot count %s: %s", event->text, strerror(error));
	}
}

static int open_event(const struct tp_core_event *event, bool for_children, int leader)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = event->type,
		.config = event->config,
		.config1 = event->config1,
		.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED |
			       PERF_FORMAT_TOTAL_TIME_RUNNING,
		.exclude_user = event->exclude_user,
		.exclude_kernel = event->exclude_kernel,
		.exclude_hv = true,
		.inherit = for_children,
		.disabled = leader < 0,
		.enable_on_exec = for_children && leader < 0,
	};

	return syscall(SYS_perf_event_open, &attr, 0, -1, leader, PERF_FLAG_FD_CLOEXEC);
}

static bool is_software(const struct tp_plan_event *event)
{
	return event->encoding.core.type == PERF_TYPE_SOFTWARE;
}

void tp_core_open(struct tp_core_events *events, struct tp_plan *plan, bool for_children)
{
	struct tp_core_slot *slot = events->slots, *leader = NULL;
	unsigned int i;

	for (i = 0; i < plan->event_count; i++) {
		const struct tp_plan_event *event = &plan->events[i];

		if (!event->per_thread)
			continue;

		slot->event = i;
		slot->members = 0;
		slot->fd = -1;
		if (leader && leader->members < GROUP_SIZE &&
		    is_software(event) == is_software(&plan->events[leader->event]))
			slot->fd = open_event(&event->encoding.core, for_children, leader->fd);
		if (slot->fd < 0) {
			slot->fd = open_event(&event->encoding.core, for_children, -1);
			leader = slot->fd < 0 ? NULL : slot;
		}
		if (leader)
			leader->members++;
		else
			explain(plan, event, errno);
		slot++;
	}
	events->count = slot - events->slots;

	/* A member that joins a running group may not count until the next task switch. */
	for (i = 0; i < events->count && !for_children; i++)
		if (events->slots[i].members)
			ioctl(events->slots[i].fd, PERF_EVENT_IOC_ENABLE, 0);
}

void tp_core_close(struct tp_core_events *events)
{
	unsigned int i;

	for (i = 0; i < events->count; i++) {
		if (events->slots[i].fd >= 0)
			close(events->slots[i].fd);
		events->slots[i].fd = -1;
		events->slots[i].members = 0;
	}
}

void tp_core_read(const struct tp_core_events *events, struct tp_core_value *values)
{
	struct {
		uint64_t members, enabled_ns, running_ns, counts[GROUP_SIZE];
	} group;
	unsigned int i = 0, member;

	while (i < events->count) {
		if (!events->slots[i].members ||
		    read(events->slots[i].fd, &group, sizeof(group)) <= 0 ||
		    group.members != events->slots[i].members) {
			values[i++] = (struct tp_core_value){ .missing = true };
			continue;
		}
		for (member = 0; member < group.members; member++)
			values[i++] = (struct tp_core_value){
				.count = group.counts[member],
				.enabled_ns = group.enabled_ns,
				.running_ns = group.running_ns,
			};
	}
}

void tp_core_add(const struct tp_core_value *before, const struct tp_core_value *after,
		 struct tp_core_value *sum)
{
	sum->missing |= before->missing || after->missing;
	sum->count += after->count - before->count;
	sum->enabled_ns += after->enabled_ns - before->enabled_ns;
	sum->running_ns += after->running_ns - before->running_ns;
}

struct tp_count tp_core_count(const struct tp_core_value *sum)
{
	if (sum->missing)
		return (struct tp_count){ .status = TP_UNAVAILABLE };
	if (sum->running_ns >= sum->enabled_ns)
		return (struct tp_count){ .value = sum->count, .status = TP_EXACT };
	if (!sum->running_ns)
		return (struct tp_count){ .status = TP_LOST };
	return (struct tp_count){
		.value = (double)sum->count * sum->enabled_ns / sum->running_ns,
		.status = TP_MULTIPLEXED,
	};
}
