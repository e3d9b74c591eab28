// SPDX-License-Identifier: GPL-2.0
/* Finds the command that the user named, and runs it. */
#include <errno.h>
#include <libtopoprobe.h>

#include "cli.h"

/* The linker gathers every CLI_REGISTER() between these two. */
extern const struct cli_command *__start_cli_commands[], *__stop_cli_commands[];

#define COMMAND_COUNT ((size_t)(__stop_cli_commands - __start_cli_commands))

static const struct cli_command **const commands = __start_cli_commands;
const struct cli_command *cli_current;

static int compare_names(const void *a, const void *b)
{
	const struct cli_command *const *first = a, *const *second = b;

	return strcmp((*first)->name, (*second)->name);
}

static void print_overview(FILE *stream)
{
	qsort(commands, COMMAND_COUNT, sizeof(*commands), compare_names);

	fputs("Usage: topoprobe COMMAND [OPTION...]\n\n"
	      "Shows what processors this machine has and what its memory system is doing.\n\n"
	      "Commands:\n", stream);
	for (size_t i = 0; i < COMMAND_COUNT; i++)
		fprintf(stream, "  %-10s %s\n", commands[i]->name, commands[i]->summary);
	fputs("\n'topoprobe COMMAND --help' gives options and examples,\n"
	      "and 'topoprobe --version' the version.\n", stream);
}

static int run_command(int argc, char **argv)
{
	struct tp_suggestion suggestion = { .typed = argv[0] };

	for (size_t i = 0; i < COMMAND_COUNT; i++) {
		if (!strcmp(commands[i]->name, argv[0])) {
			cli_current = commands[i];
			return cli_current->run(argc, argv);
		}
	}

	for (size_t i = 0; i < COMMAND_COUNT; i++)
		tp_suggest(&suggestion, commands[i]->name);
	tp_suggest(&suggestion, "--help");
	tp_suggest(&suggestion, "--version");
	return cli_unknown(argv[0][0] == '-' ? "option" : "command", &suggestion);
}

static int run_help(int argc, char **argv)
{
	cli_current = NULL;
	if (argc > 1 && argv[1][0] != '-' && strcmp(argv[1], "help"))
		return run_command(2, (char *[]){ argv[1], "--help", NULL });

	print_overview(stdout);
	return EXIT_SUCCESS;
}

static const struct cli_command help_command = {
	.name = "help",
	.summary = "Show this list, or a command's options and examples",
	.run = run_help,
};

CLI_REGISTER(help_command);

static int run(int argc, char **argv)
{
	if (argc < 2) {
		print_overview(stderr);
		return EXIT_USAGE;
	}
	if (!strcmp(argv[1], "--version") || !strcmp(argv[1], "-V")) {
		printf("topoprobe %s\n", topoprobe_version());
		return EXIT_SUCCESS;
	}
	if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h"))
		return run_help(argc - 1, argv + 1);
	return run_command(argc - 1, argv + 1);
}

int main(int argc, char **argv)
{
	int status;

	cli_json_init();
	status = run(argc, argv);
	if (fflush(stdout) || ferror(stdout))
		return cli_error("cannot write to standard output: %s", strerror(errno));
	return status;
}
