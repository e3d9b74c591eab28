// SPDX-License-Identifier: LGPL-2.1-or-later
/* A package is read when its first thread enters a region, and when its last one leaves. */
#include <sched.h>
#include <stdlib.h>

#include "error.h"
#include "lines.h"
#include "region.h"

/* As often as the module checks its counters by itself. */
#define CHECK_INTERVAL_NS 10000000

/* The most CPUs that Linux supports. */
#define MAX_CPUS 8192

int tp_packages_init(struct tp_session *session)
{
	unsigned int i;

	session->packages = calloc(session->meter.package_count + 1, sizeof(*session->packages));
	session->cpu_packages = calloc(MAX_CPUS, sizeof(*session->cpu_packages));
	if (!session->packages || !session->cpu_packages)
		return tp_fail_memory();

	for (i = 0; i < session->meter.package_count; i++) {
		struct tp_package *package = &session->packages[i];
		unsigned int slots = session->meter.packages[i].slot_count;

		pthread_mutex_init(&package->lock, NULL);
		package->meter = &session->meter.packages[i];
		package->last = calloc(2 * slots + 1, sizeof(*package->last));
		if (!package->last)
			return tp_fail_memory();
		package->fresh = package->last + slots;
	}
	return 0;
}

static int look_up_package(unsigned int cpu)
{
	int index = tp_session->meter.package_count;
	char text[16];

	if (!index || tp_read_attribute(text, sizeof(text),
					"/sys/devices/system/cpu/cpu%u/topology/physical_package_id",
					cpu))
		return -1;
	while (--index >= 0 && tp_session->meter.packages[index].id != strtoul(text, NULL, 10))
		;
	return index;
}

int tp_current_package(void)
{
	unsigned int cpu = sched_getcpu();
	int known;

	if (cpu >= MAX_CPUS)
		return -1;
	known = tp_session->cpu_packages[cpu];
	if (!known) {
		known = look_up_package(cpu) + 2;
		tp_session->cpu_packages[cpu] = known;
	}
	return known - 2;
}

static void zero_counts(struct tp_stay *stay, const struct tp_meter_package *meter)
{
	unsigned int i;

	for (i = 0; i < meter->slot_count; i++)
		stay->counts[i] = (struct tp_count){ .status = TP_EXACT };
}

/* One block, in which no two packages' stays share a cache line. */
static struct tp_region *new_region(const char *name)
{
	const struct tp_meter *meter = &tp_session->meter;
	size_t head, each = 0, line = 64;
	struct tp_region *region;
	unsigned int i;

	for (i = 0; i < meter->package_count; i++)
		each = MAX(each, meter->packages[i].slot_count);
	each = roundup(sizeof(struct tp_stay) +
		       each * (sizeof(struct topoprobe_value) + sizeof(struct tp_count)), line);
	head = roundup(sizeof(*region) + i * sizeof(region->stays[0]) + strlen(name) + 1, line);

	region = aligned_alloc(line, head + i * each);
	if (!region)
		return NULL;
	memset(region, 0, head + i * each);
	region->name = memcpy(&region->stays[i], name, strlen(name));
	for (i = 0; i < meter->package_count; i++) {
		struct tp_stay *stay = (void *)region + head + i * each;

		stay->begin = (void *)(stay + 1);
		stay->counts = (void *)(stay->begin + meter->packages[i].slot_count);
		zero_counts(stay, &meter->packages[i]);
		region->stays[i] = stay;
	}
	return region;
}

static int add_region(struct tp_session *session, const char *name, struct tp_region **result)
{
	struct tp_region *region;

	if (!name[0] || strlen(name) > TOPOPROBE_MAX_REGION_NAME)
		return tp_fail(-EINVAL, "the name of a region has 1 to %u bytes",
			       TOPOPROBE_MAX_REGION_NAME);
	if (session->names.count == TOPOPROBE_MAX_REGIONS)
		return tp_fail(-EDQUOT, "there can be at most %u regions", TOPOPROBE_MAX_REGIONS);

	region = new_region(name);
	if (!region || tp_name_add(&session->names, region->name, region)) {
		free(region);
		return tp_fail_memory();
	}
	if (session->last_region)
		session->last_region->next = region;
	else
		session->regions = region;
	session->last_region = region;
	*result = region;
	return 0;
}

int tp_get_region(const char *name, struct tp_region **region)
{
	int error;

	pthread_mutex_lock(&tp_session->names_lock);
	*region = tp_name_find(&tp_session->names, name);
	error = *region ? 0 : add_region(tp_session, name, region);
	pthread_mutex_unlock(&tp_session->names_lock);
	return error;
}

/* Another tool may have had the counter ever since the last check. */
static void doubt_recent_stays(int index, unsigned int slot)
{
	struct tp_region *region;

	for (region = tp_session->regions; region; region = region->next)
		if (region->stays[index]->end_ns > tp_session->packages[index].confirmed_ns)
			region->stays[index]->counts[slot].status = TP_LOST;
}

/* Leaves the new values in @last. */
static void read_package(int index, bool check)
{
	struct tp_package *package = &tp_session->packages[index];
	struct topoprobe_value *fresh = package->fresh;
	unsigned int i;

	package->read_ns = tp_meter_read(&tp_session->meter, package->meter, check, fresh);
	for (i = 0; i < package->meter->slot_count; i++)
		if (package->last[i].validity >= TOPOPROBE_VALUE_GAP &&
		    !topoprobe_exact_between(&package->last[i], &fresh[i]))
			doubt_recent_stays(index, i);

	if (check)
		package->confirmed_ns = package->read_ns;
	package->fresh = package->last;
	package->last = fresh;
}

static bool check_is_due(const struct tp_package *package, uint64_t now_ns)
{
	return now_ns >= package->confirmed_ns + CHECK_INTERVAL_NS;
}

/* Adds @step to the threads inside, if there are at least @least. */
static bool pass(struct tp_stay *stay, unsigned int least, int step)
{
	unsigned int inside = stay->inside;

	while (inside >= least)
		if (atomic_compare_exchange_weak(&stay->inside, &inside, inside + step))
			return true;
	return false;
}

void tp_stay_enter(struct tp_region *region, int index)
{
	struct tp_package *package = &tp_session->packages[index];
	struct tp_stay *stay = region->stays[index];

	if (pass(stay, 1, 1))
		return;

	pthread_mutex_lock(&package->lock);
	if (!stay->inside) {
		read_package(index, check_is_due(package, tp_now_ns()));
		stay->begin_ns = package->read_ns;
		memcpy(stay->begin, package->last,
		       package->meter->slot_count * sizeof(*stay->begin));
	}
	stay->inside++;
	pthread_mutex_unlock(&package->lock);
}

void tp_stay_leave(struct tp_region *region, int index, uint64_t now_ns)
{
	struct tp_package *package = &tp_session->packages[index];
	struct tp_stay *stay = region->stays[index];
	unsigned int i;

	if (pass(stay, 2, -1))
		return;

	pthread_mutex_lock(&package->lock);
	if (!--stay->inside) {
		read_package(index, check_is_due(package, now_ns));
		stay->end_ns = package->read_ns;
		stay->time_ns += stay->end_ns - stay->begin_ns;
		for (i = 0; i < package->meter->slot_count; i++)
			tp_slot_add(&package->meter->slots[i], &stay->begin[i], &package->last[i],
				    &stay->counts[i]);
	}
	pthread_mutex_unlock(&package->lock);
}

void tp_stay_reset(struct tp_region *region, int index)
{
	struct tp_package *package = &tp_session->packages[index];
	struct tp_stay *stay = region->stays[index];

	pthread_mutex_lock(&package->lock);
	stay->calls = 0;
	stay->time_ns = 0;
	stay->end_ns = 0;
	zero_counts(stay, package->meter);
	pthread_mutex_unlock(&package->lock);
}

void tp_stay_counts(struct tp_region *region, int index, struct tp_count *counts)
{
	struct tp_package *package = &tp_session->packages[index];
	unsigned int i;

	pthread_mutex_lock(&package->lock);
	if (package->read_ns != package->confirmed_ns)
		read_package(index, true);
	for (i = 0; i < package->meter->slot_count; i++)
		counts[package->meter->slots[i].event] = region->stays[index]->counts[i];
	pthread_mutex_unlock(&package->lock);
}
