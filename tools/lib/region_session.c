// SPDX-License-Identifier: LGPL-2.1-or-later
/* The start and the finish of measuring, and the threads and forks in between. */
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

#include "error.h"
#include "region.h"

#define DEFAULT_OUTPUT "topoprobe-%H-%I.regions"

/* Beyond this many, a new thread goes on with the record of one that has exited. */
#define THREAD_RECORDS 4096

atomic_int tp_region_state;
struct tp_session *tp_session;

/* Error-checking locks refuse a signal handler that interrupts their holder. */
static const pthread_mutex_t new_lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static pthread_mutex_t session_lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static __thread struct tp_thread *this_thread;
static pthread_key_t exit_key;
static bool hooked;

static int lock(pthread_mutex_t *mutex)
{
	if (pthread_mutex_lock(mutex))
		return tp_fail(-EDEADLK, "a signal handler interrupted a call on a region");
	return 0;
}

static void thread_exits(void *record)
{
	struct tp_thread *thread = record;

	if (lock(&session_lock))
		return;
	if (tp_region_state == TP_REGIONS_ON && !lock(&thread->lock)) {
		tp_abandon_visits(thread);
		tp_core_close(&thread->core);
		thread->exited = true;
		pthread_mutex_unlock(&thread->lock);
	}
	this_thread = NULL;
	pthread_mutex_unlock(&session_lock);
}

static int add_thread(struct tp_session *session)
{
	struct tp_thread **place = &session->threads, *thread;

	while (*place && !((*place)->exited && session->process.threads >= THREAD_RECORDS))
		place = &(*place)->next;
	thread = *place ?: calloc(1, sizeof(*thread));
	if (!thread)
		return tp_fail_memory();
	if (!*place) {
		thread->lock = new_lock;
		*place = thread;
		session->process.threads++;
	}

	thread->exited = false;
	tp_core_open(&thread->core, session->plan, false);
	pthread_setspecific(exit_key, thread);
	this_thread = thread;
	return 0;
}

static void close_counters(struct tp_session *session)
{
	struct tp_thread *thread;

	for (thread = session->threads; thread; thread = thread->next)
		tp_core_close(&thread->core);
	tp_meter_close(&session->meter);
}

static void before_fork(void)
{
	pthread_mutex_lock(&session_lock);
}

static void after_fork_in_parent(void)
{
	pthread_mutex_unlock(&session_lock);
}

/* The child lets go of its parent's counters, and starts anew if it has regions. */
static void after_fork_in_child(void)
{
	session_lock = new_lock;
	if (tp_region_state == TP_REGIONS_ON) {
		close_counters(tp_session);
		tp_region_state = TP_REGIONS_UNSTARTED;
	}
	this_thread = NULL;
	pthread_setspecific(exit_key, NULL);
}

static void process_exits(void)
{
	topoprobe_regions_finish();
}

/* Makes the pattern absolute, as the program may change its folder, and tries it. */
static int choose_output(struct tp_session *session, const char *pattern)
{
	char name[PATH_MAX];
	int error;

	if (pattern[0] != '/' && !getcwd(name, sizeof(name)))
		return tp_fail(-errno, "cannot find the current folder: %s", strerror(errno));
	session->output = pattern[0] == '/' ? strdup(pattern) : tp_pattern_in(name, pattern);
	if (!session->output)
		return tp_fail_memory();

	error = tp_output_name(session->output, &session->process, name);
	if (!error && access(name, W_OK) && (errno != ENOENT || access(dirname(name), W_OK)))
		error = tp_fail(-errno, "cannot write to %s: %s", name, strerror(errno));
	return error;
}

static int open_counters(struct tp_session *session, const char *groups, const char *events)
{
	struct topoprobe_device *device;
	int refusal, error;

	/* Without access to the device, threads can still be timed and counted. */
	refusal = topoprobe_open(&device, O_RDONLY);
	if (refusal == -ENOENT)
		return refusal;
	if (refusal)
		tp_note(&session->plan->notes, "%s", topoprobe_error());
	else
		tp_set_text(session->plan->generation, topoprobe_device_info(device)->uncore, "");

	session->meter.device = device;
	error = tp_plan_choose_groups(session->plan, groups) ?:
		tp_plan_choose_events(session->plan, events);
	if (!error && device)
		error = tp_meter_open(&session->meter, device, session->plan, false);
	return error ?: tp_packages_init(session);
}

static int hook(void)
{
	if (hooked)
		return 0;
	if (pthread_key_create(&exit_key, thread_exits) || atexit(process_exits) ||
	    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child))
		return tp_fail_memory();
	hooked = true;
	return 0;
}

/* The file is the only way to tell the user why nothing was measured. */
static int give_up(struct tp_session *session, int error)
{
	char *cause = strdupa(topoprobe_error());

	tp_meter_close(&session->meter);
	tp_note(&session->plan->notes, "nothing was measured: %s", cause);
	tp_write_regions(session);
	return tp_fail(error == -ENOENT ? 0 : error, "%s", cause);
}

/* Returns 1 if there is something to measure. */
static int start(void)
{
	const char *groups = secure_getenv("TOPOPROBE_GROUP") ?: "";
	const char *events = secure_getenv("TOPOPROBE_EVENTS") ?: "";
	const char *output = secure_getenv("TOPOPROBE_OUTPUT") ?: "";
	struct tp_session *session;
	int error;

	if (!groups[0] && !events[0] && !output[0])
		return 0;

	session = calloc(1, sizeof(*session));
	if (!session)
		return tp_fail_memory();
	session->process.forked = hooked;
	session->start_ns = tp_now_ns();
	session->plan = tp_plan_new("");
	tp_session = session;
	if (!session->plan)
		return tp_fail_memory();
	pthread_mutex_init(&session->names_lock, NULL);
	tp_identify_process(&session->process);

	error = choose_output(session, output[0] ? output : DEFAULT_OUTPUT);
	if (error)
		return error;
	error = open_counters(session, groups, events) ?: hook();
	return error ? give_up(session, error) : 1;
}

static int join(void)
{
	int result = lock(&session_lock);

	if (result)
		return result;
	if (tp_region_state == TP_REGIONS_UNSTARTED) {
		result = start();
		tp_region_state = result > 0 ? TP_REGIONS_ON : TP_REGIONS_OFF;
	}
	if (tp_region_state == TP_REGIONS_ON)
		result = add_thread(tp_session) ?: 1;
	pthread_mutex_unlock(&session_lock);
	return result;
}

int tp_lock_thread(struct tp_thread **thread)
{
	int result = this_thread ? 1 : tp_region_state == TP_REGIONS_OFF ? 0 : join();

	if (result <= 0)
		return result;

	*thread = this_thread;
	result = lock(&(*thread)->lock);
	if (result || tp_region_state == TP_REGIONS_ON)
		return result ?: 1;
	pthread_mutex_unlock(&(*thread)->lock);
	return 0;
}

int topoprobe_regions_start(void)
{
	return this_thread || tp_region_state == TP_REGIONS_OFF ? tp_region_state == TP_REGIONS_ON :
								  join();
}

/* Once each thread's lock has been taken with regions off, no call is under way. */
static int finish(struct tp_session *session)
{
	struct tp_thread *thread;
	int error;

	tp_region_state = TP_REGIONS_OFF;
	for (thread = session->threads; thread; thread = thread->next) {
		pthread_mutex_lock(&thread->lock);
		tp_abandon_visits(thread);
		pthread_mutex_unlock(&thread->lock);
	}
	error = tp_write_regions(session);
	close_counters(session);
	return error;
}

int topoprobe_regions_finish(void)
{
	int error = this_thread ? lock(&this_thread->lock) : 0;

	if (this_thread && !error)
		pthread_mutex_unlock(&this_thread->lock);
	error = error ?: lock(&session_lock);
	if (error)
		return error;
	if (tp_region_state == TP_REGIONS_ON)
		error = finish(tp_session);
	tp_region_state = TP_REGIONS_OFF;
	pthread_mutex_unlock(&session_lock);
	return error;
}
