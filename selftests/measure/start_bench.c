// SPDX-License-Identifier: GPL-2.0
/* Whole processes, from their start to their exit: the commands, and a first region. */
#include <err.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"
#include "peer.h"
#include "xeon.h"

#define COMMAND(...) ((char *[]){ __VA_ARGS__, NULL })

static void run(void *command)
{
	posix_spawn_file_actions_t quiet;
	char **argv = command;
	int status;
	pid_t pid;

	posix_spawn_file_actions_init(&quiet);
	posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
	posix_spawn_file_actions_adddup2(&quiet, STDOUT_FILENO, STDERR_FILENO);
	if (posix_spawnp(&pid, argv[0], &quiet, NULL, argv, environ) || wait(&status) < 0 || status)
		errx(1, "%s failed", argv[0]);
	posix_spawn_file_actions_destroy(&quiet);
}

/* LIKWID resets each box that it uses, so our totals pause while it starts. */
static void make_way(void *unused)
{
	set_monitor(false);
}

static void take_back(void *unused)
{
	set_monitor(true);
	run(COMMAND("topoprobe", "counter", "reset"));
}

/* Each file that a guest opens on the host costs a round trip. Touching copies it into memory. */
static void keep_programs_in_memory(void)
{
	const char *output;

	shell(&output, "touch -c $(set -- $(which %s) %s; echo $*; ldd $* | grep -o ' /[^ ]*') %s",
	      "topoprobe perf true lua5.3 likwid-perfctr first_region-ours first_region-likwid",
	      "/usr/lib/*/libmuparser.so.2 /usr/lib/*/libpfm.so.4 /usr/lib/*/liblikwid.so",
	      "/etc/ld.so.cache /lib64/ld-linux-x86-64.so.2 /usr/share/lua/likwid.lua");
}

/* The first task event patches the scheduler, which costs perf time and can trip up QEMU. */
static void keep_perf_warm(void)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_DUMMY };

	if (syscall(SYS_perf_event_open, &attr, 0, -1, -1, PERF_FLAG_FD_CLOEXEC) < 0)
		err(1, "perf_event_open");
}

/* At new addresses, the emulator translates each library anew for every process. */
static void compare_both_ways(struct bench_row row)
{
	bench_compare(&row);
	personality(ADDR_NO_RANDOMIZE);
	row.work = format("%s, at fixed addresses", row.work);
	bench_compare(&row);
	personality(PER_LINUX);
}

static void copy_for_hosts(int hosts)
{
	const char *text = textfile_read("/tmp/1"), *host = strstr(text, "guest");
	FILE *file = fopen(format("/tmp/%d", hosts), "we");

	while (hosts--)
		fprintf(file, "%.*s%d%s\n", (int)(host - text), text, hosts, host);
	fclose(file);
}

/* No peer has such a command, so this shows that its time grows no faster than its input. */
static void compare_reports(void)
{
	struct bench_row row = {
		.work = "topoprobe report of 1000 ranks, against 100", .target = 0.1,
		.rounds = 5, .calls = 1,
		.ours = { "1000 ranks", run, COMMAND("topoprobe", "report", "/tmp/1000"), NULL },
		.peer = { "100 ranks", run, COMMAND("topoprobe", "report", "/tmp/100"), NULL },
	};

	run(COMMAND("sh", "-c", "TOPOPROBE_GROUP=memory TOPOPROBE_OUTPUT=/tmp/1 loops 100"));
	copy_for_hosts(100);
	copy_for_hosts(1000);
	bench_compare(&row);
}

int main(void)
{
	struct bench_row list = {
		.work = "topoprobe list events", .target = 2, .rounds = 7, .calls = 1,
		.ours = { "topoprobe", run, COMMAND("topoprobe", "list", "events"), NULL },
		.peer = { "perf list", run, COMMAND("perf", "list", "pmu"), NULL },
	};
	struct bench_row stat = {
		.work = "topoprobe stat true, against perf", .target = 2, .rounds = 21, .calls = 1,
		.ours = { "topoprobe", run, COMMAND("topoprobe", "stat", "true"), NULL },
		.peer = { "perf stat", run, COMMAND("perf", "stat", "true"), NULL },
	};
	struct bench_row no_formula = {
		.work = "topoprobe stat true with events alone, so without muparser",
		.rounds = 21, .calls = 1,
		.ours = { "topoprobe", run, COMMAND("topoprobe", "stat", "-e", "memory_read_bytes",
						    "-e", "memory_write_bytes", "true"), NULL },
		.peer = stat.peer,
	};
	struct bench_row first = {
		.work = "From start to first counted region", .target = 10, .rounds = 7, .calls = 1,
		.ours = { "topoprobe", run, COMMAND("first_region-ours"), take_back },
		.peer = { "LIKWID, direct", run, COMMAND("first_region-likwid"), make_way },
	};

	keep_programs_in_memory();
	keep_perf_warm();
	stay_on_first_cpu();
	compare_both_ways(stat);
	bench_compare(&no_formula);
	compare_both_ways(list);
	compare_reports();

	save_likwids_topology();
	stat.work = "topoprobe stat true, against LIKWID";
	stat.rounds = 7;
	stat.ours.before = take_back;
	stat.peer = first.peer;
	stat.peer.arg = COMMAND("likwid-perfctr", "-f", "-M", "0", "-c", "0",
				"-g", LIKWID_MEMORY_EVENTS, "true");
	bench_compare(&stat);

	choose_memory_events();
	bench_compare(&first);
	return 0;
}
