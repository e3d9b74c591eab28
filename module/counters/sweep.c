// SPDX-License-Identifier: GPL-2.0
#include <linux/smp.h>

#include "sweep.h"
#include "uncore/glance.h"

/* Bounds how much of another tool's counting can get into a total. */
#define LONGEST_UNCHECKED_NS	(10 * NSEC_PER_MSEC)
/* Early enough that only a sweep that was held up passes that bound. */
#define CHECK_INTERVAL_NS	(LONGEST_UNCHECKED_NS - 500 * NSEC_PER_USEC)

/* Under tp_lock. Too large for the stack. */
static struct cpumask readers;

void tp_sweep_begin(struct tp_sweep *sweep, u64 max_age_ns, bool check)
{
	lockdep_assert_held(&tp_lock);
	*sweep = (struct tp_sweep) {
		.begun_ns = tp_now(),
		.max_age_ns = check ? 0 : max_age_ns,
		.check = check,
	};
}

static __always_inline void add(struct tp_sweep *sweep, struct tp_counter *counter)
{
	struct tp_counter **list = &sweep->here;

	if (counter->fault || counter->sweep.queued ||
	    sweep->begun_ns - counter->count.read_ns < sweep->max_age_ns)
		return;

	if (tp_slot_reads_msr(&counter->slot)) {
		list = &tp_package_of(counter->slot.box)->queued;
		sweep->has_msrs = true;
	}
	counter->sweep.queued = true;
	counter->sweep.check = sweep->check ||
			       sweep->begun_ns - counter->checked_ns >= CHECK_INTERVAL_NS;
	counter->sweep.next = *list;
	*list = counter;
}

void tp_sweep_add(struct tp_sweep *sweep, struct tp_counter *counter)
{
	add(sweep, counter);
}

void tp_sweep_add_tallies(struct tp_sweep *sweep, const struct tp_tally *tallies, unsigned int nr)
{
	unsigned int i;

	for (; nr; nr--, tallies++)
		for (i = 0; i < tallies->nr_parts; i++)
			add(sweep, tallies->parts[i]);
}

void tp_sweep_add_box(struct tp_sweep *sweep, struct tp_box *box)
{
	struct tp_counter *counter;

	tp_for_each_counter(counter, box)
		tp_sweep_add(sweep, counter);
}

void tp_sweep_add_package(struct tp_sweep *sweep, struct tp_package *package)
{
	struct tp_box *box;

	tp_for_each_box(box, &package->uncore)
		tp_sweep_add_box(sweep, box);
}

void tp_sweep_add_temperature(struct tp_sweep *sweep, struct tp_package *package)
{
	struct tp_temperature *temperature = &package->temperature;

	if (!package->uncore.tjmax || !package->uncore.awake || package->uncore.reader < 0) {
		temperature->valid = false;
	} else if (!temperature->read_ns ||
		   sweep->begun_ns - temperature->read_ns >= sweep->max_age_ns) {
		temperature->queued = true;
		sweep->has_msrs = true;
	}
}

/* Takes what a glance saw, if the time that has passed proves it whole. */
static bool accept_glance(struct tp_counter *counter, u64 before_ns, u64 after_ns)
{
	u64 value = counter->sweep.value;

	if (!counter->sweep.glanced ||
	    (!counter->sweep.check && after_ns - counter->checked_ns > LONGEST_UNCHECKED_NS))
		return false;
	if (counter->slot.box->pci) {
		if (!tp_count_extend(&counter->count, counter->sweep.value, after_ns, &value) ||
		    (counter->sweep.check && value != counter->sweep.value))
			return false;
	}
	if (tp_count_advance(&counter->count, value, before_ns, after_ns) != TP_STEP_TAKEN)
		return false;
	if (counter->sweep.check)
		counter->checked_ns = before_ns;
	return true;
}

/*
 * A counter that is reset, and passes its old value before the next read, shows
 * nothing. A clock never does that, and a tool that resets it resets the rest.
 */
static void doubt_box(const struct tp_counter *clock)
{
	struct tp_counter *counter;

	tp_for_each_counter(counter, clock->slot.box) {
		if (counter == clock || counter->fault)
			continue;
		counter->checked_ns = min(counter->checked_ns, clock->checked_ns);
		tp_counter_lose(counter, TP_FAULT_WAITING);
	}
}

static enum tp_fault read_carefully(struct tp_counter *counter)
{
	u64 before_ns = tp_now(), value;
	enum tp_fault fault = tp_slot_read(&counter->slot, &value);

	if (fault)
		return fault;
	switch (tp_count_advance(&counter->count, value, before_ns, tp_now())) {
	case TP_STEP_TAKEN:
		counter->checked_ns = before_ns;
		return TP_FAULT_NONE;
	case TP_STEP_IMPOSSIBLE:
		if (counter->slot.event.config == TOPOPROBE_CONFIG_FIXED)
			doubt_box(counter);
		return TP_FAULT_OTHER_TOOL;
	default:
		return TP_FAULT_WAITING;
	}
}

/* All the reads come first, so that they lie close together and one time covers them. */
static bool read_list(struct tp_counter *first, u64 before_ns)
{
	struct tp_counter *counter;
	bool lost = false;
	u64 after_ns;

	if (!first)
		return false;
	for (counter = first; counter; counter = counter->sweep.next) {
		bool hopeless = counter->slot.box->pci &&
				!tp_count_low_suffices(&counter->count, before_ns);

		counter->sweep.glanced = !hopeless &&
			tp_slot_glance(&counter->slot, counter->sweep.check, &counter->sweep.value);
	}
	after_ns = tp_now();

	for (counter = first; counter; counter = counter->sweep.next) {
		enum tp_fault fault;

		counter->sweep.queued = false;
		if (accept_glance(counter, before_ns, after_ns) || counter->fault)
			continue;
		fault = read_carefully(counter);
		if (fault) {
			tp_counter_lose(counter, fault);
			lost = true;
		}
	}
	return lost;
}

static bool read_msrs(struct tp_package *package)
{
	struct tp_temperature *temperature = &package->temperature;
	u64 before_ns = tp_now();
	bool lost = read_list(package->queued, before_ns);

	package->queued = NULL;
	if (temperature->queued) {
		temperature->valid = !tp_temperature_read(&package->uncore,
							  &temperature->millidegrees);
		temperature->read_ns = before_ns;
		temperature->queued = false;
	}
	return lost;
}

struct msr_reads {
	atomic_t unfinished;
	bool lost;
};

static void read_msrs_here(void *arg)
{
	struct msr_reads *reads = arg;
	int cpu = smp_processor_id();
	struct tp_package *package;

	tp_for_each_package(package)
		if (cpumask_test_cpu(cpu, package->uncore.cpus) && read_msrs(package))
			WRITE_ONCE(reads->lost, true);
	atomic_dec_return_release(&reads->unfinished);
}

/* A reader cannot go offline meanwhile: its hotplug callback waits for tp_lock. */
static void start_msr_reads(struct msr_reads *reads)
{
	struct tp_package *package;
	int cpu = get_cpu();

	cpumask_clear(&readers);
	tp_for_each_package(package) {
		bool here = cpumask_test_cpu(cpu, package->uncore.cpus);

		if (package->queued || package->temperature.queued)
			__cpumask_set_cpu(here ? cpu : package->uncore.reader, &readers);
	}
	atomic_set(&reads->unfinished, cpumask_weight(&readers));
	on_each_cpu_mask(&readers, read_msrs_here, reads, false);
	put_cpu();
}

/* The PCI counters are read while the other packages wake up for their MSRs. */
bool tp_sweep_run(struct tp_sweep *sweep)
{
	struct msr_reads reads = {};
	bool lost;

	if (sweep->has_msrs)
		start_msr_reads(&reads);
	lost = read_list(sweep->here, sweep->begun_ns);
	while (atomic_read_acquire(&reads.unfinished))
		cpu_relax();
	return lost || reads.lost;
}
