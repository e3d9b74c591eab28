// SPDX-License-Identifier: GPL-2.0
/* Dumps as people really save them, and files that are no dumps. */
#include <kselftest_harness.h>

#include "decoded.h"

#define JSON " | topoprobe topology --json --dump -"

/* Two CPUs of 11 lines each, with every leaf listed. */
static const char *sample(void)
{
	for (uint32_t id = 0; id < 2; id++) {
		made_cpu(INTEL, 4, 0x106a5, id << 24 | 0x020800, 0, 1 << 28 | 1 << 26);
		made_leaf(2, 0, 0x55035a01, 0, 0, 0);
		made_leaf(3, 0, 0, 0, 0, 0);
		made_leaf(4, 0, 0x4121, 0x01c0003f, 63, 0);
		made_leaf(4, 1, 0x4143, 0x01c0003f, 511, 0);
		made_brand("Sample CPU @ 2.67GHz");
	}
	return made_file();
}

TEST(other_spellings_decode_the_same)
{
	static const char *const filters[] = {
		"sed 's/$/\\r/'",
		"tr '\\n' '\\r'",
		"{ printf '\\357\\273\\277'; cat; }",
		"sed G",
		"tr a-z A-Z",
		"tr A-Z a-z",
		"sed 's/^ *//'",
		"sed 's/^ */\\t/; s/ /  /g; s/$/ /'",
		"sed 's/ /\\xc2\\xa0/g'",
		"head -c -1",
		"{ echo 'root@node17:~# cpuid -r'; cat; }",
		"{ echo; echo 'CPU dump of node 17:'; echo; cat; echo; }",
	};
	const char *dump = sample();
	char *clean;

	ASSERT_EQ(0, run("cat %s" JSON, dump));
	EXPECT_AT("0-1", "cpus/cpu1/l2/cpu_list");
	clean = strdup(last.output);

	for (size_t i = 0; i < ARRAY_SIZE(filters); i++) {
		run("cat %s | %s" JSON, dump, filters[i]);
		EXPECT_STREQ("", last.errors);
		EXPECT_EQ(0, strcmp(clean, last.output))
			TH_LOG("%s", filters[i]);
	}
}

TEST(a_dump_of_one_cpu_says_so)
{
	ASSERT_EQ(0, run("head -n 11 %s | sed 's/CPU 0:/CPU:/'" JSON, sample()));
	EXPECT_AT("1", "topology/cpus");
	EXPECT_IN(last.errors, "one CPU only");
}

TEST(cpus_keep_their_numbers)
{
	ASSERT_EQ(0, run("sed 's/CPU 0:/CPU 7:/' %s" JSON, sample()));
	EXPECT_AT("1,7", "packages/package0/cpu_list");
	EXPECT_AT("0", "cpus/cpu7/apic_id");
}

TEST(this_machines_own_dumps_decode)
{
	EXPECT_EQ(0, run("cpuid -r" JSON));
	EXPECT_EQ(0, run("cpuid -r -1" JSON));
	EXPECT_STRNE(ABSENT, at("processor/vendor"));
}

TEST(a_broken_dump_gets_its_line_and_cause)
{
	static const char *const cases[][2] = {
		{ "head -c -3", "line 22: the dump is cut short" },
		{ "head -c 100", "line 3: the dump is cut short" },
		{ "head -n 1", "line 1: the dump is cut short" },
		{ "head -n 6", "line 6: the dump is cut short" },
		{ "head -n 9", "line 9: the dump is cut short" },
		{ "head -n 12", "line 12: the dump is cut short" },
		{ "head -n 17", "line 17: the dump is cut short" },
		{ "sed 5s/ebx=0x0/ebx=0xg/", "line 5: expected" },
		{ "sed '5s/$/ more/'", "line 5: expected" },
		{ "sed 's/$/\\r/; 14s/eax=0x/eax=0x1/'", "line 14: expected" },
		{ "sed 1d", "line 1: registers come before" },
		{ "sed 's/CPU 1/CPU 0/'", "line 12: CPU 0 comes a second time" },
		{ "cpuid -f -", "line 2: this is cpuid's decoded output" },
		{ "iconv -t UTF-16", "line 1: this is UTF-16" },
		{ "gzip", "line 1: this is UTF-16 or binary" },
		{ "head -c 0", "line 1: this is no dump" },
		{ "echo hello", "line 1: this is no dump" },
		{ "yes", "line 101: this is no dump" },
		{ "yes | tr -d '\\n'", "line 1: the line is longer" },
	};
	const char *dump = sample();

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		EXPECT_EQ(1, run("cat %s | %s" JSON, dump, cases[i][0]));
		EXPECT_IN(last.errors, cases[i][1]);
		EXPECT_STREQ("", last.output);
	}
}

TEST(a_missing_file_is_named_safely)
{
	EXPECT_EQ(1, run("topoprobe topology --dump 'no\033[2Jfile'"));
	EXPECT_STREQ("topoprobe: no\\x1b[2Jfile: No such file or directory\n", last.errors);
	EXPECT_EQ(1, run("topoprobe topology --dump /"));
	EXPECT_IN(last.errors, "Is a directory");
}

static void make_machine(uint32_t cpus)
{
	for (uint32_t id = 0; id < cpus; id++) {
		made_cpu(INTEL, 0xb, 0x306f2, 0, 0, 0);
		made_leaf(4, 0, 0x4121, 0x01c0003f, 63, 0);
		made_leaf(0xb, 0, 1, 2, 0x100, id);
		made_leaf(0xb, 1, 7, 128, 0x201, id);
	}
}

TEST(the_limit_is_8192_cpus)
{
	make_machine(8192);
	decode_made();
	EXPECT_AT("64", "topology/packages");
	EXPECT_AT("8190-8191", "cpus/cpu8191/l1d/cpu_list");

	/* It stops reading there. */
	make_machine(8193);
	EXPECT_EQ(1, run("{ cat %s; yes ''; }" JSON, made_file()));
	EXPECT_IN(last.errors, "line 49153: the limit is 8192 CPUs");
}

TEST_HARNESS_MAIN
