// SPDX-License-Identifier: LGPL-2.1-or-later
/* The calls on one region, and each thread's record of them. */
#include <math.h>
#include <stdlib.h>

#include "error.h"
#include "region.h"

static int get_visit(struct tp_thread *thread, const char *name, struct tp_visit **result)
{
	struct tp_region *region;
	struct tp_visit *visit;
	int error;

	*result = tp_name_find(&thread->visits, name);
	if (*result)
		return 0;

	error = tp_get_region(name, &region);
	if (error)
		return error;
	visit = calloc(1, sizeof(*visit) + 2 * thread->core.count * sizeof(visit->core[0]));
	if (!visit || tp_name_add(&thread->visits, region->name, visit)) {
		free(visit);
		return tp_fail_memory();
	}
	visit->region = region;
	visit->package = -1;
	visit->next = thread->visit_list;
	thread->visit_list = visit;
	*result = visit;
	return 0;
}

/* Keeps the cause for the file, as few programs look at what a call returns. */
static int refuse(struct tp_thread *thread, int error)
{
	if (!thread->refusal)
		thread->refusal = strdup(topoprobe_error());
	return error;
}

static int prepare(struct tp_thread *thread, const char *name)
{
	struct tp_visit *visit;

	tp_current_package();
	return get_visit(thread, name, &visit);
}

/* The thread's own readings come last here and first in leave(), so as to leave ours out. */
static int begin(struct tp_thread *thread, const char *name)
{
	struct tp_visit *visit;
	int error = get_visit(thread, name, &visit);

	if (error)
		return refuse(thread, error);
	if (visit->depth++)
		return 0;

	visit->package = tp_current_package();
	if (visit->package >= 0)
		tp_stay_enter(visit->region, visit->package);
	visit->begin_ns = tp_now_ns();
	tp_core_read(&thread->core, visit->core + thread->core.count);
	return 0;
}

static void leave(struct tp_thread *thread, struct tp_visit *visit)
{
	struct tp_core_value now[TP_MAX_EVENTS];
	uint64_t now_ns;
	unsigned int i;

	visit->calls++;
	if (visit->package >= 0)
		visit->region->stays[visit->package]->calls++;
	if (--visit->depth)
		return;

	tp_core_read(&thread->core, now);
	now_ns = tp_now_ns();
	visit->time_ns += now_ns - visit->begin_ns;
	if (visit->package >= 0)
		tp_stay_leave(visit->region, visit->package, now_ns);
	for (i = 0; i < thread->core.count; i++)
		tp_core_add(&visit->core[thread->core.count + i], &now[i], &visit->core[i]);
}

static int end(struct tp_thread *thread, const char *name)
{
	struct tp_visit *visit = tp_name_find(&thread->visits, name);

	if (!visit || !visit->depth)
		return refuse(thread, tp_fail(-ENOENT, "region '%.255s' was ended without a begin",
					      name));
	leave(thread, visit);
	visit->moved |= visit->package != tp_current_package();
	return 0;
}

void tp_abandon_visits(struct tp_thread *thread)
{
	struct tp_visit *visit;

	for (visit = thread->visit_list; visit; visit = visit->next) {
		visit->unfinished |= visit->depth;
		while (visit->depth)
			leave(thread, visit);
	}
}

static int not_entered(const char *name)
{
	return tp_fail(-ENOENT, "this thread has not entered region '%.255s'", name);
}

static int reset(struct tp_thread *thread, const char *name)
{
	struct tp_visit *visit = tp_name_find(&thread->visits, name);

	if (!visit)
		return not_entered(name);
	if (visit->depth)
		return tp_fail(-EBUSY, "this thread is inside region '%s'", name);

	visit->calls = 0;
	visit->time_ns = 0;
	visit->moved = false;
	memset(visit->core, 0, thread->core.count * sizeof(visit->core[0]));
	if (visit->package >= 0)
		tp_stay_reset(visit->region, visit->package);
	return 0;
}

/* Never inlined, so that a call with regions off needs no stack frame. */
static __attribute__((__noinline__)) int call(int (*action)(struct tp_thread *, const char *),
					      const char *name)
{
	int program_errno = errno;
	struct tp_thread *thread;
	int result = tp_lock_thread(&thread);

	if (result > 0) {
		result = action(thread, name ?: "");
		pthread_mutex_unlock(&thread->lock);
	}
	errno = program_errno;
	return result;
}

static bool off(void)
{
	return __builtin_expect(tp_region_state == TP_REGIONS_OFF, 1);
}

int topoprobe_region_begin(const char *name)
{
	return off() ? 0 : call(begin, name);
}

int topoprobe_region_end(const char *name)
{
	return off() ? 0 : call(end, name);
}

int topoprobe_region_prepare(const char *name)
{
	return call(prepare, name);
}

int topoprobe_region_reset(const char *name)
{
	return call(reset, name);
}

static int read_visit(struct tp_thread *thread, struct tp_visit *visit, double *values,
		      unsigned int room)
{
	struct tp_count counts[TP_MAX_EVENTS] = {};
	unsigned int i;

	if (visit->package >= 0)
		tp_stay_counts(visit->region, visit->package, counts);
	for (i = 0; i < thread->core.count; i++)
		counts[thread->core.slots[i].event] = tp_core_count(&visit->core[i]);
	for (i = 0; i < MIN(room, tp_session->plan->event_count); i++)
		values[i] = counts[i].status > TP_LOST ? (double)counts[i].value : NAN;
	return i;
}

int topoprobe_region_read(const char *name, uint64_t *calls, double *seconds, double *counts,
			  unsigned int room)
{
	struct tp_thread *thread;
	struct tp_visit *visit;
	int result = tp_lock_thread(&thread);

	*calls = 0;
	*seconds = 0;
	if (result <= 0)
		return result;

	visit = tp_name_find(&thread->visits, name ?: "");
	if (visit) {
		*calls = visit->calls;
		*seconds = visit->time_ns / 1e9;
		result = read_visit(thread, visit, counts, room);
	} else {
		result = not_entered(name ?: "");
	}
	pthread_mutex_unlock(&thread->lock);
	return result;
}
