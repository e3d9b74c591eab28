// SPDX-License-Identifier: GPL-2.0
#include <linux/cpu.h>
#include <linux/mm.h>
#include <linux/slab.h>

#include "owner.h"
#include "uncore/outsiders.h"
#include "upkeep.h"

static LIST_HEAD(owners);
static unsigned int nr_events;
static u64 claim_serial;

static const struct {
	int err;
	const char *outsider;
} refusals[] = {
	[TP_FAULT_WAITING] = { -EIO },
	[TP_FAULT_UNREACHABLE] = { -ENXIO },
	[TP_FAULT_UNREADABLE] = { -EIO },
	[TP_FAULT_OTHER_TOOL] = { -EBUSY, TP_OTHER_TOOL },
	[TP_FAULT_FULL] = { -EBUSY },
	[TP_FAULT_PERF_FULL] = { -EBUSY, "perf" },
	[TP_FAULT_PERF_REFUSED] = { -EIO },
	[TP_FAULT_PERF_FILTER] = { -EPROTO },
};

static struct tp_tally *end_of(const struct tp_owner *owner)
{
	return owner->tallies + owner->nr_tallies;
}

static bool holds_in(const struct tp_tally *tally, const struct tp_box *box)
{
	unsigned int i;

	for (i = 0; i < tally->nr_parts; i++)
		if (tally->parts[i]->slot.box == box)
			return true;
	return false;
}

static bool append_word(char *text, size_t size, size_t *length, const char *word)
{
	bool fits = *length + strlen(word) + sizeof("  ...") <= size;

	*length += scnprintf(text + *length, size - *length, "%s%s", *length ? " " : "",
			     fits ? word : "...");
	return fits;
}

/* Lists a box's owners, then @outsider if given. Owners are told apart by their name's address. */
size_t tp_box_print_owners(struct tp_box *box, const char *except, const char *outsider,
			   char *text, size_t size)
{
	const char *last = NULL;
	struct tp_tally *tally;
	size_t length = 0;

	lockdep_assert_held(&tp_lock);
	list_for_each_entry(tally, &tp_package_of(box)->tallies, node) {
		if (tally->owner == last || tally->owner == except || !holds_in(tally, box))
			continue;
		last = tally->owner;
		if (!append_word(text, size, &length, last))
			return length;
	}
	if (outsider)
		append_word(text, size, &length, outsider);
	return length;
}

static int refuse(const struct tp_owner *owner, int err, struct tp_box *box, const char *outsider,
		  struct topoprobe_refusal *refusal)
{
	if (!box)
		return err;
	refusal->package = box->uncore->id;
	strscpy(refusal->box, box->name, sizeof(refusal->box));
	if (err == -EBUSY || err == -EADDRINUSE)
		tp_box_print_owners(box, owner->name, outsider, refusal->holders,
				    sizeof(refusal->holders));
	return err;
}

/* Whether what this claim wants of a box would fit with nobody else there. */
static bool fits_alone(struct tp_box *box)
{
	struct tp_counter *counter;
	u8 counters[TP_COUNTERS];
	unsigned int nr = 0;

	tp_for_each_counter(counter, box) {
		if (counter->claim != claim_serial)
			continue;
		if (nr == TP_COUNTERS)
			return false;
		counters[nr++] = counter->slot.event.counters;
	}
	return tp_events_place(counters, nr, tp_box_counters(box)) >= 0;
}

static int add_event(struct tp_owner *owner, const struct topoprobe_event *event,
		     struct topoprobe_refusal *refusal)
{
	struct tp_package *package = tp_package_find(event->package);
	struct tp_tally *tally = &owner->tallies[owner->nr_tallies];
	struct tp_box *culprit = NULL;
	unsigned int i;
	int err;

	if (!tp_event_is_known(event))
		return -EOPNOTSUPP;
	if (!package)
		return -ENODEV;

	tp_tally_add(tally, package, owner->name, event);
	owner->nr_tallies++;
	nr_events++;
	err = tp_tally_attach(tally, &culprit);
	if (err)
		return refuse(owner, err, culprit, NULL, refusal);

	for (i = 0; i < tally->nr_parts; i++) {
		tally->parts[i]->claim = claim_serial;
		if (!fits_alone(tally->parts[i]->slot.box))
			return refuse(owner, -ENOSPC, tally->parts[i]->slot.box, NULL, refusal);
	}
	return 0;
}

static int check_taken(struct tp_owner *owner, struct topoprobe_refusal *refusal)
{
	unsigned int i;
	struct tp_tally *tally;

	for (tally = owner->tallies; tally < end_of(owner); tally++) {
		for (i = 0; i < tally->nr_parts; i++) {
			enum tp_fault fault = tally->parts[i]->fault;

			if (!fault)
				continue;
			refusal->event = tally - owner->tallies;
			return refuse(owner, refusals[fault].err, tally->parts[i]->slot.box,
				      refusals[fault].outsider, refusal);
		}
	}
	return 0;
}

static void for_own_packages(const struct tp_owner *owner, void (*fn)(struct tp_package *))
{
	struct tp_package *package;
	struct tp_tally *tally;

	tp_for_each_package(package) {
		for (tally = owner->tallies; tally < end_of(owner); tally++) {
			if (tally->package == package) {
				fn(package);
				break;
			}
		}
	}
}

/* Nothing is written to the hardware until every event has passed the tables. */
static int claim(struct tp_owner *owner, const struct topoprobe_event *events, unsigned int nr,
		 struct topoprobe_refusal *refusal)
{
	unsigned int i;
	int err;

	claim_serial++;
	for (i = 0; i < nr; i++) {
		err = add_event(owner, &events[i], refusal);
		if (err) {
			refusal->event = i;
			return err;
		}
	}
	for_own_packages(owner, tp_upkeep_repair);
	err = check_taken(owner, refusal);
	if (!err)
		for_own_packages(owner, tp_upkeep_resume);
	return err;
}

static void drop_tallies(struct tp_owner *owner)
{
	struct tp_tally *tally;

	for (tally = owner->tallies; tally < end_of(owner); tally++)
		tp_tally_remove(tally);
	nr_events -= owner->nr_tallies;
	owner->nr_tallies = 0;
	kvfree(owner->tallies);
	owner->tallies = NULL;
}

/* A measurement begins or ends here, so everything is checked. */
static u64 read_for_good(struct tp_owner *owner)
{
	struct tp_sweep sweep;

	tp_sweep_begin(&sweep, 0, true);
	tp_sweep_add_tallies(&sweep, owner->tallies, owner->nr_tallies);
	tp_upkeep_read(&sweep);
	return sweep.begun_ns;
}

static void apply(struct tp_owner *owner, tp_tally_action *action)
{
	struct tp_tally *tally;
	u64 now_ns;

	tp_upkeep_watch();
	now_ns = read_for_good(owner);
	for (tally = owner->tallies; tally < end_of(owner); tally++)
		action(tally, now_ns);
}

/* Gets all the counters or none. The owner must hold nothing. */
int tp_owner_claim(struct tp_owner *owner, const struct topoprobe_event *events, unsigned int nr,
		   bool start, struct topoprobe_refusal *refusal)
{
	struct tp_tally *tallies = kvcalloc(nr, sizeof(*tallies), GFP_KERNEL_ACCOUNT);
	int err;

	if (!tallies)
		return -ENOMEM;

	cpus_read_lock();
	mutex_lock(&tp_lock);
	owner->tallies = tallies;
	err = nr_events + nr > TOPOPROBE_MAX_EVENTS ? -EDQUOT : claim(owner, events, nr, refusal);
	if (err) {
		drop_tallies(owner);
	} else {
		owner->revoked = false;
		list_add_tail(&owner->node, &owners);
		apply(owner, start ? tp_tally_start : tp_tally_reset);
	}
	mutex_unlock(&tp_lock);
	cpus_read_unlock();
	return err;
}

int tp_owner_status(const struct tp_owner *owner)
{
	lockdep_assert_held(&tp_lock);
	if (owner->tallies)
		return 0;
	return owner->revoked ? -ECANCELED : -ENODATA;
}

/* The last read tells whether a counter is still ours to write to. */
static void release(struct tp_owner *owner)
{
	read_for_good(owner);
	drop_tallies(owner);
	list_del(&owner->node);
}

int tp_owner_release(struct tp_owner *owner)
{
	int err;

	mutex_lock(&tp_lock);
	err = tp_owner_status(owner);
	if (!err)
		release(owner);
	owner->revoked = false;
	mutex_unlock(&tp_lock);
	return err == -ECANCELED ? 0 : err;
}

/* Starts, stops or resets all its tallies, at one reading. */
int tp_owner_apply(struct tp_owner *owner, tp_tally_action *action)
{
	int err;

	mutex_lock(&tp_lock);
	err = tp_owner_status(owner);
	if (!err)
		apply(owner, action);
	mutex_unlock(&tp_lock);
	return err;
}

static void sample(const struct tp_tally *tallies, const struct topoprobe_sample *request,
		   struct topoprobe_value *values)
{
	struct tp_sweep sweep;

	tp_sweep_begin(&sweep, request->max_age_ns, request->flags & TOPOPROBE_SAMPLE_CHECK);
	/* An owner's tallies start and stop together. */
	if (tallies->running)
		tp_sweep_add_tallies(&sweep, tallies, request->count);
	tp_upkeep_read(&sweep);
	tp_tallies_get(tallies, request->count, sweep.begun_ns, values);
}

int tp_owner_sample(struct tp_owner *owner, const struct topoprobe_sample *request,
		    struct topoprobe_value *values)
{
	int err;

	mutex_lock(&tp_lock);
	err = tp_owner_status(owner);
	if (!err && (!request->count || (u64)request->first + request->count > owner->nr_tallies))
		err = -EINVAL;
	if (!err)
		sample(owner->tallies + request->first, request, values);
	mutex_unlock(&tp_lock);
	return err;
}

static unsigned int clear_package(struct tp_package *package)
{
	unsigned int cleared = 0;
	struct tp_sweep sweep;
	struct tp_box *box;

	tp_for_each_box(box, &package->uncore) {
		if (tp_box_is_energy(box) || !tp_box_reachable(box))
			continue;
		cleared += tp_outsiders_clear(box);
		tp_box_thaw(box);
	}

	/* Notice now what was overwritten, so that it counts again on return. */
	tp_sweep_begin(&sweep, 0, true);
	tp_sweep_add_package(&sweep, package);
	tp_sweep_run(&sweep);
	tp_upkeep_resume(package);
	return cleared;
}

/* Revokes the claims of open files, and clears what other tools left enabled or frozen. */
void tp_owners_take_back(struct topoprobe_take_back *result)
{
	struct tp_owner *owner, *next;
	struct tp_package *package;

	result->revoked = 0;
	result->cleared = 0;
	cpus_read_lock();
	mutex_lock(&tp_lock);
	list_for_each_entry_safe(owner, next, &owners, node) {
		if (!owner->revocable)
			continue;
		release(owner);
		owner->revoked = true;
		result->revoked++;
	}
	tp_for_each_package(package)
		result->cleared += clear_package(package);
	mutex_unlock(&tp_lock);
	cpus_read_unlock();
}
