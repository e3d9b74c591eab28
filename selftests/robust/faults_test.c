// SPDX-License-Identifier: GPL-2.0
/*
 * Repeats an operation while each of its allocations or register accesses fails in turn. It must
 * end in a clean error or in true counts. Of a long operation only every $STRIDE-th one fails.
 */
#include <err.h>
#include <kselftest_harness.h>

#include "chance.h"
#include "injector.h"
#include "machine.h"

#define ALL_STATES_LOOKUP	0x0334
#define STATE_FILTER		0x7c0000
#define NAMED_EVENT		0x0101
#define EVENTS			3
#define TIMEOUT			7200

struct operation {
	void (*prepare)(void);
	int (*attempt)(void);
	/* Also undoes the operation. */
	bool (*ended_well)(int error);
	bool is_long;
};

static struct topoprobe_event events[EVENTS];
static struct topoprobe_value values[EVENTS];
static uint64_t rates[EVENTS];
static uint64_t enabled_before, checksum_before;
static bool with_perf;
static int fd;

static bool holds(bool condition, const char *otherwise)
{
	if (!condition)
		warnx("%s", otherwise);
	return condition;
}

static bool is_clean(int error)
{
	return holds(error == ENOMEM || error == EIO, strerror(error));
}

static void note_controls(void)
{
	enabled_before = xeon_status("enabled");
	checksum_before = xeon_status("checksum");
}

/* perf moves events between counters, and leaves its filters behind. */
static bool controls_are_as_before(void)
{
	return holds(EVENTUALLY(xeon_status("enabled") == enabled_before &&
				(with_perf || xeon_status("checksum") == checksum_before)),
		     "the controls are not as before");
}

/* Of a type that is listed and not marked as partly hidden, every box must be there. */
static bool sums_are_whole(void)
{
	static struct topoprobe_box listed[XEON_MAX_BOXES];
	static struct xeon_box boxes[XEON_MAX_BOXES];
	unsigned int nr_listed = list_boxes(listed), count = xeon_boxes(boxes);

	for (const struct topoprobe_box *box = listed; box < listed + nr_listed; box++) {
		int missing = 0;

		for (unsigned int i = 0; i < count; i++)
			missing += boxes[i].live && boxes[i].package == box->package &&
				   event_in(&boxes[i], 0, 0).type == box->type;
		for (unsigned int i = 0; i < nr_listed; i++)
			missing -= listed[i].package == box->package && listed[i].type == box->type;
		if (missing && !(box->flags & TOPOPROBE_BOX_SIBLINGS_HIDDEN))
			return holds(false, format("%d beside %s are missing", missing, box->name));
	}
	return true;
}

static bool tree_is_truthful(void)
{
	struct ledger before[MAX_PACKAGES] = {};
	bool published[MAX_PACKAGES], right = sums_are_whole();

	for (unsigned int package = 0; package < packages(); package++) {
		published[package] = !package_errno(package, "state");
		if (published[package])
			before[package] = ledger_open(package);
	}
	xeon_step(STEPS);
	for (unsigned int package = 0; package < packages(); package++) {
		if (!published[package])
			continue;
		right &= exact_since(&before[package]);
		if (!before[package].present[READ_BYTES] || !before[package].present[QPI_BYTES])
			right &= holds(state_is(package, "partial"), "a missing total is not told");
	}
	return right;
}

static int load(void)
{
	return module_try_load("topoprobe", "");
}

static bool unloads_cleanly(void)
{
	module_unload("topoprobe");
	return holds(access(TOPOPROBE_TREE, F_OK) && access(DEVICE, F_OK), "files are left") &&
	       holds(!xeon_status("enabled") && !xeon_status("frozen"), "counters are left");
}

static bool load_ended_well(int error)
{
	return (error ? is_clean(error) : tree_is_truthful()) && unloads_cleanly();
}

static void load_without_last_package(void)
{
	if (try_online(packages() - 1, false) || load())
		errx(1, "cannot load with a package offline");
}

static int add_package(void)
{
	return try_online(packages() - 1, true);
}

/* With no memory for its topology a CPU stays offline, and comes at the second try. */
static bool came_online(int error)
{
	return holds(!error || (error == ENOMEM && !add_package()), strerror(error));
}

static bool package_ended_well(int error)
{
	return came_online(error) && tree_is_truthful() && unloads_cleanly();
}

/* One event in a PCI box of the monitor's, one with a filter, and one in another package. */
static void choose_events(void)
{
	struct xeon_box boxes[] = { xeon_box(0, "imc0"), xeon_box(0, "cbox0"), xeon_box(1, "pcu") };

	events[0] = event_in(&boxes[0], 0x0201, 0);
	events[1] = event_in(&boxes[1], ALL_STATES_LOOKUP, STATE_FILTER);
	events[2] = event_in(&boxes[2], 0x0004, 0);
	for (int i = 0; i < EVENTS; i++)
		rates[i] = xeon_box_rate(&boxes[i], events[i].config, events[i].filter);
}

static void be_loaded(void)
{
	if (access(TOPOPROBE_TREE, F_OK))
		module_load("topoprobe", "");
	note_controls();
}

static int open_and_claim(void)
{
	fd = open(DEVICE, O_RDWR);
	return fd < 0 ? errno : try_claim(fd, events, EVENTS, "faults");
}

static bool claim_counts(void)
{
	if (try_sample(fd, 0, EVENTS, values))
		return false;
	for (int i = 0; i < EVENTS; i++)
		if (values[i].validity < TOPOPROBE_VALUE_GAP)
			return false;
	return true;
}

static bool claim_counts_exactly(void)
{
	struct topoprobe_value before[EVENTS];
	bool right = holds(EVENTUALLY(claim_counts()), "the claim does not count");

	memcpy(before, values, sizeof(before));
	xeon_step(STEPS);
	right &= claim_counts();
	for (int i = 0; i < EVENTS; i++)
		right &= holds(values[i].count - before[i].count == STEPS * rates[i],
			       format("event %d miscounts", i));
	return right;
}

static bool claim_ended_well(int error)
{
	bool right = error ? is_clean(error) : claim_counts_exactly();

	close(fd);
	return right && controls_are_as_before() && counts_exactly(0);
}

static void be_counting(void)
{
	be_loaded();
	fd = claim(events, EVENTS);
	xeon_step(STEPS);
}

static int take_sample(void)
{
	return try_sample(fd, 0, EVENTS, values);
}

static bool sample_ended_well(int error)
{
	for (int i = 0; !error && i < EVENTS; i++)
		if (values[i].count != STEPS * rates[i] &&
		    (values[i].count || values[i].validity == TOPOPROBE_VALUE_EXACT))
			return holds(false, format("event %d has a wrong count", i));
	return holds(!error, strerror(error)) && claim_ended_well(0);
}

static int release(void)
{
	return try_command(fd, TOPOPROBE_RELEASE);
}

static bool release_ended_well(int error)
{
	return !close(fd) && holds(!error, strerror(error)) && controls_are_as_before();
}

static int cycle_package(void)
{
	return try_online(packages() - 1, false) ?: try_online(packages() - 1, true);
}

static bool cycle_ended_well(int error)
{
	bool right = came_online(error) && claim_counts_exactly() && all_count_exactly();

	/* The monitor may be on other counters now. */
	close(fd);
	return right && holds(EVENTUALLY(xeon_status("enabled") == enabled_before), "one is left");
}

static int add_named(void)
{
	struct topoprobe_add_named request = {
		.size = sizeof(request), .name = "named",
		.event = { TOPOPROBE_ALL_PACKAGES, TOPOPROBE_BOX_HA, 0, NAMED_EVENT },
	};

	return try_call(fd, TOPOPROBE_ADD_NAMED, &request);
}

static void be_open(void)
{
	be_loaded();
	fd = device_open(O_RDWR);
}

static bool named_ended_well(int error)
{
	bool right = !error || is_clean(error);

	close(fd);
	for (unsigned int package = 0; package < packages(); package++) {
		bool counts = !error && EVENTUALLY(!package_errno(package, "events/named/count"));

		right &= holds(counts || package_errno(package, "events/named") == ENOENT,
			       "half an event is left");
	}
	return right && try_remove_named("named") == (error ? ENOENT : 0) &&
	       controls_are_as_before();
}

static void be_off(void)
{
	be_loaded();
	try_monitor(false);
	note_controls();
}

static int switch_on(void)
{
	return try_monitor(true);
}

static bool switch_ended_well(int error)
{
	bool right = error ? is_clean(error) && state_is(0, "off") : all_count_exactly();

	return right && !try_monitor(false) && controls_are_as_before();
}

FIXTURE(failing) {
};

FIXTURE_VARIANT(failing) {
	const struct injector *injector;
	bool perf;
};

/* intel_uncore ignores failed accesses, so those are tried without it. */
FIXTURE_VARIANT_ADD(failing, accesses) { &access_injector, false };
FIXTURE_VARIANT_ADD(failing, allocations) { &allocation_injector, false };
FIXTURE_VARIANT_ADD(failing, allocations_with_perf) { &allocation_injector, true };

FIXTURE_SETUP(failing)
{
	with_perf = variant->perf;
	chance_start(with_perf);
	machine_start("builtin", with_perf);
	choose_events();
	if (variant->injector->prepare && !variant->injector->prepare())
		SKIP(return, "failing allocations needs kernel=debug");
}

FIXTURE_TEARDOWN_PARENT(failing)
{
	EXPECT_TRUE(machine_ends_clean());
}

/* Returns how many failures there were, or -1 if one ended badly. */
static int fail_each(const struct injector *injector, struct operation operation)
{
	unsigned int stride = operation.is_long ? setting("STRIDE", 1) : 1;
	unsigned int nth = 1 + any_below(stride), refused = 0;

	for (int failures = 0;; failures++, nth += stride) {
		bool failed;
		int error;

		if (operation.prepare)
			operation.prepare();
		injector->fail(nth);
		error = operation.attempt();
		failed = injector->finish();
		refused += !!error;
		if (!operation.ended_well(error) || !holds(failed || !error, strerror(error))) {
			warnx("that was failure number %u", nth);
			return -1;
		}
		if (!failed) {
			ksft_print_msg("%d failures, %u of them reported\n", failures, refused);
			return failures;
		}
	}
}

#define FAIL_EACH(...) fail_each(variant->injector, (struct operation){ __VA_ARGS__ })

TEST_F_TIMEOUT(failing, in_load, TIMEOUT)
{
	EXPECT_LT(0, FAIL_EACH(NULL, load, load_ended_well, true));
}

TEST_F_TIMEOUT(failing, in_a_new_package, TIMEOUT)
{
	EXPECT_LT(0, FAIL_EACH(load_without_last_package, add_package, package_ended_well, true));
}

TEST_F_TIMEOUT(failing, in_hotplug, TIMEOUT)
{
	EXPECT_LT(0, FAIL_EACH(be_counting, cycle_package, cycle_ended_well, true));
}

TEST_F_TIMEOUT(failing, in_a_claim, TIMEOUT)
{
	EXPECT_LT(0, FAIL_EACH(be_loaded, open_and_claim, claim_ended_well));
}

TEST_F_TIMEOUT(failing, in_a_named_event, TIMEOUT)
{
	EXPECT_LT(0, FAIL_EACH(be_open, add_named, named_ended_well));
}

TEST_F_TIMEOUT(failing, in_switching_the_monitor_on, TIMEOUT)
{
	EXPECT_LT(0, FAIL_EACH(be_off, switch_on, switch_ended_well, true));
}

/* These two allocate nothing. */
TEST_F_TIMEOUT(failing, in_a_sample, TIMEOUT)
{
	int failures = FAIL_EACH(be_counting, take_sample, sample_ended_well);

	EXPECT_TRUE(variant->injector == &access_injector ? failures > 0 : !failures);
}

TEST_F_TIMEOUT(failing, in_a_release, TIMEOUT)
{
	int failures = FAIL_EACH(be_counting, release, release_ended_well);

	EXPECT_TRUE(variant->injector == &access_injector ? failures > 0 : !failures);
}

TEST_HARNESS_MAIN
