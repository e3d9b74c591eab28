// SPDX-License-Identifier: GPL-2.0
/* Debian's perf, LIKWID and PCM, run while the monitor counts. */
#include <sys/stat.h>

#include "fixture.h"

#define WORKLOAD	"/tmp/workload"
#define TOOL_STEPS	200000

/* LIKWID splits its command at blanks again, so this has to be one word. */
static void write_workload(void)
{
	FILE *script = fopen(WORKLOAD, "w");

	if (!script)
		ksft_exit_fail_msg(WORKLOAD ": %s\n", strerror(errno));
	fprintf(script, "#!/bin/sh\necho step %d >" XEON_FILES "/control\n", TOOL_STEPS);
	fprintf(script, "cat " TOPOPROBE_TREE "/packages/package0/state\n");
	fclose(script);
	chmod(WORKLOAD, 0755);
}

TEST(perf_stat_and_the_monitor_agree_to_the_count)
{
	struct ledger before[2];
	const char *output;

	with_perf = true;
	boot();
	write_workload();
	before[0] = ledger_open(0);
	before[1] = ledger_open(1);
	ASSERT_EQ(0, shell(&output, "perf stat -a -x, --per-socket -e %s -e %s " WORKLOAD,
			   "uncore_imc/event=4,umask=3/", "uncore_imc/event=1,umask=1/"))
		TH_LOG("%s", output);
	output = strdup(output);
	for (unsigned int package = 0; package < 2; package++) {
		uint64_t reads = package_number(package, "memory_read_bytes") / 64;

		EXPECT_TRUE(exact_since(&before[package]));
		EXPECT_NE(NULL, strstr(output, format("S%u,1,%lu,", package, reads)))
			TH_LOG("%s", output);
	}
}

/* It takes counters 0 and 1 whoever has them, and leaves the package frozen. */
TEST_F(uncore, pitfall03_likwid_measures_and_the_monitor_recovers)
{
	struct ledger before;
	const char *output;

	boot();
	module_load("msr", "");
	write_workload();
	before = ledger_open(0);
	ASSERT_EQ(0, shell(&output, "likwid-perfctr -f -O -C S0:0 -g %s " WORKLOAD,
			   "CAS_COUNT_WR:MBOX0C0,CAS_COUNT_RD:MBOX0C1,CAS_COUNT_WR:MBOX1C3"))
		TH_LOG("%s", output);
	output = strdup(output);
	/* It sets the overflow bit, which the model forbids. */
	xeon_do("recount");
	EXPECT_NE(NULL, strstr(output, format("CAS_COUNT_RD,MBOX0C1,%lu", TOOL_STEPS *
					      steps_worth(0, "imc0", XEON_CAS_READ) / STEPS)))
		TH_LOG("%s", output);
	xeon_do("run");
	EXPECT_TRUE(EVENTUALLY(state_is(0, "ok") && !xeon_status("frozen")));
	xeon_do("stop");
	EXPECT_TRUE(accounted_since(&before));
	EXPECT_TRUE(all_count_exactly());
}

TEST_F(uncore, pitfall03_pcm_measures_and_the_monitor_recovers)
{
	struct ledger before;
	const char *output, *line;
	double megabytes = 0, truth;

	boot();
	module_load("msr", "");
	truth = 64 * xeon_package_rate(0, XEON_IMC, XEON_CAS_READ, 0);
	before = ledger_open(0);
	xeon_do("run");
	ASSERT_EQ(0, shell(&output, "PCM_NO_PERF=1 /usr/sbin/pcm-memory 1 -i=1"))
		TH_LOG("%s", output);
	line = strstr(output, "NODE 0 Mem Read");
	ASSERT_TRUE(line && sscanf(line, "%*[^:]: %lf", &megabytes) == 1) TH_LOG("%s", output);
	/* It divides by a time of its own measuring, so this only shows that it saw the traffic. */
	EXPECT_TRUE(megabytes > truth / 4 && megabytes < truth * 4) TH_LOG("%s", output);
	xeon_do("recount");
	EXPECT_TRUE(EVENTUALLY(state_is(0, "ok") && !xeon_status("frozen")));
	xeon_do("stop");
	EXPECT_TRUE(accounted_since(&before));
	EXPECT_TRUE(all_count_exactly());
}

TEST_HARNESS_MAIN
