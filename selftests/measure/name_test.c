// SPDX-License-Identifier: GPL-2.0
/* Output names. */
#include <kselftest_harness.h>

#include "output_name.h"
#include "util.h"

static const struct tp_process process = {
	.host = "node7", .job = "12/3", .pid = 4711, .threads = 24, .rank = 5, .ranks = 8,
};

static const char *expand(const char *pattern, const struct tp_process *by)
{
	static char name[PATH_MAX];

	return tp_output_name(pattern, by, name) ? "error" : name;
}

TEST(escapes_expand_in_either_case_and_with_a_width)
{
	static const char *const cases[][2] = {
		{ "%H %P %I %R %J", "node7 24 4711 5 12_3" },
		{ "%h %p %i %r %j", "node7 24 4711 5 12_3" },
		{ "%4R %04r %1I %6J", "0005 0005 4711 0012_3" },
		{ "%R %% %%H %%%H", "5 % %H %node7" },
		{ "%R %x %4x %s%n %4", "5 %x %4x %s%n %4" },
		{ "%R%", "5%" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		EXPECT_STREQ(cases[i][1], expand(cases[i][0], &process));
}

TEST(too_long_a_name_is_an_error)
{
	char deep[2 * PATH_MAX] = "";

	EXPECT_EQ(NAME_MAX, strlen(expand("%255R", &process)));
	EXPECT_STREQ("error", expand("%256R", &process));
	EXPECT_STREQ("error", expand("%99999999999999999999999R", &process));
	for (size_t i = 0; i < PATH_MAX; i += 2)
		memcpy(&deep[i], "a/", 2);
	EXPECT_STREQ("error", expand(deep, &process));
}

TEST(processes_never_share_a_file)
{
	struct tp_process other = process;

	EXPECT_STREQ("node7.5", expand("%H", &other));
	EXPECT_STREQ("/dev/null", expand("/dev/null", &other));
	other.ranks = 0;
	EXPECT_STREQ("node7.5", expand("%H", &other));
	other.rank = 0;
	EXPECT_STREQ("node7", expand("%H", &other));
	other.forked = true;
	EXPECT_STREQ("0.4711", expand("%R", &other));
}

TEST(the_rank_comes_from_the_innermost_launcher)
{
	static const char *const variables[] = {
		"SLURM_PROCID", "PMIX_RANK", "PMI_RANK", "OMPI_COMM_WORLD_RANK"
	};
	struct tp_process found = {};

	clearenv();
	tp_identify_process(&found);
	EXPECT_STREQ("0-0", expand("%R-%J", &found));
	for (unsigned int i = 0; i < ARRAY_SIZE(variables); i++) {
		setenv(variables[i], (char []){ '1' + i, 0 }, true);
		tp_identify_process(&found);
		EXPECT_EQ(1 + i, found.rank);
	}
}

TEST_HARNESS_MAIN
