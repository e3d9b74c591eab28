// SPDX-License-Identifier: GPL-2.0
/* Everything at once for $DURATION seconds, with the totals held against the model throughout. */
#include <err.h>
#include <kselftest_harness.h>
#include <stdatomic.h>

#include "audit.h"
#include "chance.h"
#include "racers.h"

#define TIMEOUT		7200
#define MOST_RACERS	16
#define FEWEST_AUDITS	20
#define OVERTIME_NS	(300 * 1000000000ULL)

static const struct racer with_perf_users[] = {
	{ "tree readers", read_tree, 500 },
	{ "total readers", reread_total, 100 },
	{ "claims", claim_and_sample, 100 },
	{ "other claims", claim_and_sample, 300 },
	{ "killed owners", kill_owner, 800 },
	{ "named events", name_event, 800 },
	{ "take-backs", take_all_back, 5000 },
	{ "monitor toggles", toggle_monitor, 3000 },
	{ "perf users", use_perf, 500 },
	{ "CPU hotplugs", replug_cpus, 4000 },
	{ "topoprobe reloads", reload_topoprobe, 10000 },
	{ "intel_uncore reloads", reload_intel_uncore, 10000 },
	{}
};

/* intel_uncore frees a removed box under its users' events, so here it has no user but us. */
static const struct racer with_pci_removal[] = {
	{ "tree readers", read_tree, 500 },
	{ "total readers", reread_total, 100 },
	{ "claims", claim_and_sample, 100 },
	{ "killed owners", kill_owner, 800 },
	{ "named events", name_event, 800 },
	{ "monitor toggles", toggle_monitor, 3000 },
	{ "PCI removals", replug_function, 500 },
	{ "topoprobe reloads", reload_topoprobe, 4000 },
	{ "intel_uncore reloads", reload_intel_uncore, 3000 },
	{}
};

static struct {
	atomic_bool over;
	atomic_ulong laps[MOST_RACERS];
} *board;

FIXTURE(race) {
};

FIXTURE_VARIANT(race) {
	const struct racer *racers;
};

FIXTURE_VARIANT_ADD(race, perf_users) { with_perf_users };
FIXTURE_VARIANT_ADD(race, pci_removal) { with_pci_removal };

FIXTURE_SETUP(race)
{
	machine_start("builtin", true);
	module_load("topoprobe", "");
	board = shared_memory(sizeof(*board));
	racers_prepare();
}

FIXTURE_TEARDOWN_PARENT(race)
{
	EXPECT_TRUE(machine_ends_clean());
}

static void start(const struct racer *racer, int number)
{
	/* Laps take far longer on the debug kernel, and would leave no time without a gap. */
	uint64_t pause_ms = racer->pause_ms * (strcmp(getenv("TEST_KERNEL"), "debug") ? 1 : 5);
	pid_t pid = fork();

	if (pid < 0)
		err(1, "fork");
	if (pid)
		return;
	program_invocation_short_name = (char *)racer->name;
	for (chance_start(1 + number); !board->over;) {
		uint64_t due_ns = now_ns() + any_below(pause_ms) * 1000000;

		while (!board->over && now_ns() < due_ns)
			usleep(racer->pause_ms * 50);
		board->laps[number] += racer->lap();
	}
	_exit(0);
}

/* On a slow machine the race goes on until it has shown something. */
static bool all_had_a_turn(const struct racer *racers, const struct audits *audits)
{
	for (int i = 0; racers[i].name; i++)
		if (!board->laps[i])
			return false;
	return audits->exact >= FEWEST_AUDITS && audits->with_gaps;
}

static void end_race(void)
{
	board->over = true;
}

TEST_F_TIMEOUT(race, leaves_every_count_true, TIMEOUT)
{
	uint64_t end_ns = now_ns() + setting("DURATION", 60) * 1000000000;
	const struct racer *racers = variant->racers;
	struct audits audits = {};
	int status = 0;

	for (int i = 0; racers[i].name; i++)
		start(&racers[i], i);
	atexit(end_race);
	chance_start(0);
	while (now_ns() < end_ns + (all_had_a_turn(racers, &audits) ? 0 : OVERTIME_NS) &&
	       !waitpid(-1, &status, WNOHANG))
		audit_totals(&audits);
	end_race();
	do {
		EXPECT_EQ(0, status);
	} while (wait(&status) > 0);

	for (int i = 0; racers[i].name; i++)
		ksft_print_msg("%lu %s\n", board->laps[i], racers[i].name);
	ksft_print_msg("%lu totals exact, %lu within their gaps\n", audits.exact, audits.with_gaps);
	EXPECT_TRUE(all_had_a_turn(racers, &audits));

	/* intel_uncore takes no event in a function that came back, until it is reloaded. */
	if (racers == with_pci_removal) {
		module_unload("topoprobe");
		module_unload("intel_uncore");
		module_load("topoprobe", "");
	}
	EXPECT_TRUE(all_count_exactly());
}

TEST_HARNESS_MAIN
