// SPDX-License-Identifier: GPL-2.0
/* The picture, --cpus and --cachegrind, and the tool's manners. */
#include <kselftest_harness.h>

#include "decoded.h"

static int view(const char *machine, const char *options)
{
	return run("topoprobe topology --dump '%s' %s", recording(machine), options);
}

/* Counts how often each number stands in the rows of CPUs, and returns the widest line. */
static size_t read_picture(char *text, int *seen, int cpus)
{
	bool in_cpus = false;
	size_t widest = 0;

	for (char *line, *end; (line = strsep(&text, "\n"));) {
		widest = strlen(line) > widest ? strlen(line) : widest;
		in_cpus = !strncmp(line, "  CPUs", 6) || (in_cpus && !strncmp(line, "      ", 6));
		for (line += in_cpus ? 6 : 0; in_cpus && *line; line = end) {
			long cpu = strtol(line, &end, 10);

			if (end == line || cpu >= cpus)
				return SIZE_MAX;
			seen[cpu]++;
		}
	}
	return widest;
}

TEST(every_picture_fits_80_columns_and_has_each_cpu_once)
{
	NEED_RECORDINGS();
	for (char **dump = all_recordings().gl_pathv; *dump; dump++) {
		int seen[1024] = {}, cpus;

		run("grep -c ^CPU '%s'", *dump);
		cpus = atoi(last.output);
		ASSERT_EQ(0, run("topoprobe topology --dump '%s'", *dump));
		EXPECT_EQ(NULL, strchr(last.output, '\033'));
		EXPECT_GE(80, read_picture(last.output, seen, cpus))
			TH_LOG("%s", *dump);
		for (int cpu = 0; cpu < cpus && !strstr(last.errors, "same APIC ID"); cpu++) {
			ASSERT_EQ(1, seen[cpu])
				TH_LOG("CPU %d of %s", cpu, *dump);
		}
	}
}

TEST(the_picture_shows_who_shares_a_cache)
{
	NEED_RECORDINGS();
	view("core2-extreme-cpu-x9650", "");
	EXPECT_IN(last.output, "Online     1 package, 4 cores, 4 CPUs\n");
	EXPECT_IN(last.output, "L2         6 MiB    24    4096    64          2          2  no\n");
	EXPECT_IN(last.output, "Package 0: CPUs 0-3\n"
			       "  L2    [- 6 MiB --][- 6 MiB --]\n"
			       "  L1i   [ 32K][ 32K][ 32K][ 32K]\n"
			       "  L1d   [ 32K][ 32K][ 32K][ 32K]\n"
			       "  Core     0     1     2     3\n");

	view("zen4-2xepyc-9654", "| wc -l");
	EXPECT_GT(100, atoi(last.output));
}

TEST(cpu_lists_put_physical_cores_first)
{
	NEED_RECORDINGS();
	view("core-i7-4770-cpu", "--cpus machine");
	EXPECT_STREQ("0,2,4,6,1,3,5,7\n", last.output);
	view("zen-2xepyc-7451", "--cpus L3-8");
	EXPECT_STREQ("3,4,5,51,52,53\n", last.output);
	view("haswell-2xxeon-e5-2680v3", "--cpus package1");
	EXPECT_STREQ("1,3,5,7,9,11,13,15,17,19,21,23\n", last.output);

	EXPECT_EQ(2, view("haswell-2xxeon-e5-2680v3", "--cpus l3-1"));
	EXPECT_IN(last.errors, "l3-0 l3-16 l3-32 l3-48\n");
	EXPECT_STREQ("", last.output);
}

TEST(cachegrind_is_told_what_was_changed)
{
	NEED_RECORDINGS();
	view("core-i7-4770-cpu", "--cachegrind");
	EXPECT_STREQ("--I1=32768,8,64 --D1=32768,8,64 --LL=8388608,16,64\n", last.output);
	EXPECT_STREQ("", last.errors);

	view("haswell-2xxeon-e5-2680v3", "--cachegrind");
	EXPECT_IN(last.output, "--LL=15728640,30,64");
	EXPECT_IN(last.errors, "rounded L3 from 15 MiB, 20 ways");

	view("pentium-4-cpu-1700mhz", "--cachegrind");
	EXPECT_IN(last.errors, "trace cache");
	view("core-i7-5775c-cpu", "--cachegrind");
	EXPECT_IN(last.output, "--LL=134217728,16,64");
	view("raptorlake-corei7-1370p", "--cachegrind");
	EXPECT_IN(last.errors, "L1d differs between cores");
}

/* valgrind checks each option by itself, so it is enough that each different one runs once. */
TEST(valgrind_accepts_the_options_of_every_machine)
{
	json_t *accepted = json_object();

	NEED_RECORDINGS();
	for (char **dump = all_recordings().gl_pathv; *dump; dump++) {
		size_t before = json_object_size(accepted);
		char *options;

		ASSERT_EQ(0, run("topoprobe topology --cachegrind --dump '%s'", *dump));
		options = strndupa(last.output, strcspn(last.output, "\n"));
		for (char *rest = strdupa(options); rest;)
			json_object_set(accepted, strsep(&rest, " "), json_true());
		if (json_object_size(accepted) == before)
			continue;

		EXPECT_EQ(0, run("valgrind --tool=cachegrind --cache-sim=yes %s %s true", options,
				 "--cachegrind-out-file=/dev/null --read-inline-info=no"))
			TH_LOG("%s: %s", *dump, last.errors);
	}
}

TEST(mistakes_are_explained)
{
	static const char *const cases[][2] = {
		{ "topolgy", "did you mean 'topology'?" },
		{ "topology --jsno", "did you mean '--json'?" },
		{ "topology -x", "unknown option '-x'" },
		{ "topology --dump", "--dump needs a value" },
		{ "topology --json=yes", "--json takes no value" },
		{ "topology --json --cachegrind", "only one of" },
		{ "topology node17.txt", "goes after --dump" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		EXPECT_EQ(2, run("topoprobe %s", cases[i][0]));
		EXPECT_IN(last.errors, cases[i][1]);
		EXPECT_STREQ("", last.output);
	}

	EXPECT_EQ(0, run("topoprobe topology --help"));
	EXPECT_IN(last.output, "Examples:");
	EXPECT_EQ(1, run("topoprobe --version >/dev/full"));
	EXPECT_IN(last.errors, "No space left");
}

TEST(a_terminal_gets_styles_unless_no_color_is_set)
{
	const char *command = "script -qec 'cpuid -r -1 | topoprobe topology --dump -' /dev/null";

	ASSERT_EQ(0, run("TERM=xterm NO_COLOR= %s", command));
	EXPECT_IN(last.output, "\033[1m");
	ASSERT_EQ(0, run("TERM=xterm NO_COLOR=1 %s", command));
	EXPECT_EQ(NULL, strchr(last.output, '\033'));
}

TEST_HARNESS_MAIN
