// SPDX-License-Identifier: GPL-2.0
/* Every recorded machine, against the answers of hwloc and libcpuid. */
#include <kselftest_harness.h>

#include "decoded.h"

static const char *value_for(char *key)
{
	char *field = strchr(key, '.');

	if (!field)
		return folder_at("topology/%s", key) ? at("topology/%s", key) :
						       at("processor/%s", key);
	return at("cpus/cpu0/%.*s/%s", (int)(field - key), key,
		  strcmp(field, ".line") ? field + 1 : "line_size");
}

TEST(all_expected_values_match)
{
	unsigned int compared = 0;
	glob_t dumps;

	NEED_RECORDINGS();
	dumps = all_recordings();
	for (char **dump = dumps.gl_pathv; *dump; dump++) {
		int stem = strlen(*dump) - strlen("cpuid");
		char *answers = strdup(textfile_read("%.*sexpect", stem, *dump)), *rest = answers;

		ASSERT_EQ(0, run("topoprobe topology --json --dump '%s'", *dump))
			TH_LOG("%s", last.errors);
		EXPECT_EQ(NULL, strstr(last.errors, "descriptor"))
			TH_LOG("%s", last.errors);
		EXPECT_EQ(NULL, strstr(at("processor/name"), " family "))
			TH_LOG("%s has no name", *dump);

		while (rest) {
			char *expected = strsep(&rest, "\n"), *key = strsep(&expected, "=");

			if (!strcmp(key, "source") || !strcmp(key, "codename"))
				continue;
			EXPECT_STREQ(expected, value_for(key))
				TH_LOG("%s of %s", key, *dump);
			compared++;
		}
		free(answers);
	}
	TH_LOG("%u values of %zu machines", compared, dumps.gl_pathc);
	EXPECT_LT(dumps.gl_pathc, compared);
}

TEST_HARNESS_MAIN
