// SPDX-License-Identifier: GPL-2.0
/* Command-line options and --help. */
#include <errno.h>
#include <inttypes.h>

#include "cli.h"

static int print_help(void)
{
	printf("Usage: topoprobe %s %s\n\n%s", cli_current->name, cli_current->usage,
	       cli_current->help);
	if (cli_current->examples)
		printf("\nExamples:\n%s", cli_current->examples);
	return EXIT_SUCCESS;
}

static int report_long_option(const char *word, const struct option *options)
{
	const char *typed = strndupa(word, strcspn(word, "="));
	struct tp_suggestion suggestion = { .typed = typed };
	char name[sizeof(suggestion.best)];

	if (!strcmp(word, "--help"))
		return print_help();

	tp_suggest(&suggestion, "--help");
	for (; options && options->name; options++) {
		snprintf(name, sizeof(name), "--%s", options->name);
		if (!strcmp(name, suggestion.typed))
			return cli_usage_error("%s takes no value", name);
		tp_suggest(&suggestion, name);
	}
	return cli_unknown("option", &suggestion);
}

int cli_getopt(int argc, char **argv, const char *letters, const struct option *options)
{
	int in_order = letters[0] == '+', before = optind, option;
	char quiet_letters[128];

	snprintf(quiet_letters, sizeof(quiet_letters), "%.*s:%s", in_order, "+",
		 letters + in_order);
	option = getopt_long(argc, argv, quiet_letters, options, NULL);
	if (option == ':')
		exit(cli_usage_error("%s needs a value", argv[optind - 1]));
	if (option != '?')
		return option;

	/* In the middle of a word such as -xy, optind has not moved on yet. */
	if (optind > before && !strncmp(argv[optind - 1], "--", 2))
		exit(report_long_option(argv[optind - 1], options));
	exit(optopt == 'h' ? print_help() : cli_usage_error("unknown option '-%c'", optopt));
}

uint64_t cli_number(const char *option, const char *text, uint64_t least, uint64_t most)
{
	uint64_t value;
	char *end;

	errno = 0;
	value = strtoull(text, &end, 10);
	if (!isdigit((unsigned char)text[0]) || *end || errno || value < least || value > most)
		exit(cli_usage_error("%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'",
				     option, least, most, text));
	return value;
}

void cli_append(char **list, const char *item)
{
	char *longer;

	if (asprintf(&longer, "%s%s%s", *list ?: "", *list ? "," : "", item) < 0)
		longer = NULL;
	free(*list);
	*list = cli_allocated(longer);
}
