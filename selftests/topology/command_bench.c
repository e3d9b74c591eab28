// SPDX-License-Identifier: GPL-2.0
/* The CPU time of `topoprobe topology`, from start to exit, beside the other such commands. */
#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"
#include "textfile.h"

struct command {
	const char *name;
	char *words[4];
};

static int nowhere;

/* posix_spawn() would add over 100 system calls to each side. */
static void run_command(void *words)
{
	static char *const environment[] = {
		"LC_ALL=C", "HWLOC_PLUGINS_PATH=", "HWLOC_COMPONENTS=linux,stop", NULL
	};
	char **argv = words;
	int status;
	pid_t pid;

	pid = vfork();
	if (!pid) {
		dup2(nowhere, STDOUT_FILENO);
		execve(argv[0], argv, environment);
		_exit(127);
	}
	if (waitpid(pid, &status, 0) != pid || status)
		errx(1, "%s failed", argv[0]);
}

static uint64_t children_cpu_ns(void)
{
	struct rusage usage;

	getrusage(RUSAGE_CHILDREN, &usage);
	return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000000ULL +
	       (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000ULL;
}

/* So that searching the PATH is in nobody's time. */
static struct bench_side locate(struct command *command)
{
	const char *path;

	if (shell(&path, "command -v %s", command->words[0]))
		errx(1, "%s is not installed", command->words[0]);
	command->words[0] = strdup(path);

	/* Opening a file of the host costs a guest a round trip; touching it makes a local copy. */
	if (getenv("TEST_MODEL"))
		shell(&path, "touch -c /etc/ld.so.cache %1$s $(ldd %1$s | grep -o '/[^ ]*')",
		      command->words[0]);
	return (struct bench_side) {
		.name = command->name, .run = run_command, .arg = command->words,
	};
}

int main(void)
{
	struct command ours = { "topoprobe topology", { "topoprobe", "topology" } }, peers[] = {
		{ "lscpu", { "lscpu" } },
		{ "lscpu --parse", { "lscpu", "--parse" } },
		{ "lstopo --no-io", { "lstopo-no-graphics", "--no-io" } },
		{ "likwid-topology", { "likwid-topology" } },
	};

	nowhere = open("/dev/null", O_WRONLY);
	/* QEMU would translate each program anew at each new address, and we would time that. */
	personality(ADDR_NO_RANDOMIZE);
	for (size_t i = 0; i < sizeof(peers) / sizeof(*peers); i++)
		bench_compare(&(struct bench_row) {
			.work = strdup(format("Show %s CPUs, in CPU time",
					      textfile_read("topology/cpus"))),
			.target = 2, .rounds = 15, .calls = 1, .clock_ns = children_cpu_ns,
			.ours = locate(&ours), .peer = locate(&peers[i]),
		});
	return 0;
}
