// SPDX-License-Identifier: GPL-2.0
/* The loaded module's tree, in a guest of any shape. */
#include <kselftest_harness.h>

#include "decoded.h"
#include "live.h"

#define TOPOLOGY_FILES "processor topology cpus caches nodes topology.bin metrics/topology.prom"

TEST(it_agrees_with_the_kernel)
{
	EXPECT_EQ(0, differences_from_kernel());
}

TEST(the_tools_json_mirrors_it)
{
	EXPECT_EQ(0, differences_from_tool());
}

TEST(it_equals_the_decoding_of_this_machines_dump)
{
	EXPECT_EQ(0, differences_from_dump());
}

TEST(identity_and_apic_ids_agree_with_cpuinfo)
{
	static const char *const files[][2] = {
		{ "vendor_id", "processor/vendor" }, { "cpu family", "processor/family" },
		{ "model", "processor/model" }, { "stepping", "processor/stepping" },
		{ "model name", "processor/brand" }, { "clflush size", "processor/clflush_size" },
		{ "apicid", "cpus/cpu%d/apic_id" },
	};
	char *rest = strdup(textfile_read("/proc/cpuinfo"));
	unsigned int compared = 0;
	int cpu = 0;

	for (char *line; (line = strsep(&rest, "\n"));) {
		const char *value = strstr(line, ": "), *key = strsep(&line, "\t");

		if (!strcmp(key, "processor"))
			cpu = atoi(value + 2);
		for (size_t i = 0; i < ARRAY_SIZE(files); i++) {
			if (strcmp(key, files[i][0]))
				continue;
			EXPECT_STREQ(value + 2, textfile_read(files[i][1], cpu));
			compared++;
		}
	}
	EXPECT_EQ(possible_cpus() * ARRAY_SIZE(files), compared);
}

TEST(everyone_may_read_it_and_nobody_write)
{
	EXPECT_EQ(0, run("cd " TOPOPROBE_TREE " && find " TOPOLOGY_FILES " -type f ! -perm 444"));
	EXPECT_STREQ("", last.output);
}

TEST(the_metrics_have_the_counts_and_the_brand)
{
	const char *metrics = strdup(textfile_read("metrics/topology.prom"));
	json_t *brand = json_string(textfile_read("processor/brand"));

	EXPECT_IN(metrics, format("\ntopoprobe_online_cpus %u\n", possible_cpus()));
	/* Printable ASCII is quoted as in JSON. */
	EXPECT_IN(metrics, format("brand=%s,", json_dumps(brand, JSON_ENCODE_ANY)));
}

TEST_HARNESS_MAIN
