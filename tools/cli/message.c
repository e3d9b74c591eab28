// SPDX-License-Identifier: GPL-2.0
/* Errors and notes on standard error. */
#include <stdarg.h>

#include "cli.h"

void *cli_allocated(void *pointer)
{
	if (!pointer) {
		fputs("topoprobe: out of memory\n", stderr);
		exit(EXIT_FAILURE);
	}
	return pointer;
}

static __printf(1, 0) void report(const char *format, va_list arguments)
{
	char *message, *printable;

	if (vasprintf(&message, format, arguments) < 0)
		message = NULL;
	printable = cli_printable(cli_allocated(message));
	fflush(stdout);
	fprintf(stderr, "topoprobe: %s\n", printable);
	free(printable);
	free(message);
}

void cli_note(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	report(format, arguments);
	va_end(arguments);
}

int cli_error(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	report(format, arguments);
	va_end(arguments);
	return EXIT_FAILURE;
}

int cli_usage_error(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	report(format, arguments);
	va_end(arguments);
	fprintf(stderr, "Try 'topoprobe %s%s--help'.\n", cli_current ? cli_current->name : "",
		cli_current ? " " : "");
	return EXIT_USAGE;
}

int cli_unknown(const char *what, const struct tp_suggestion *suggestion)
{
	if (!suggestion->best[0])
		return cli_usage_error("unknown %s '%s'", what, suggestion->typed);

	cli_note("unknown %s '%s'; did you mean '%s'?", what, suggestion->typed, suggestion->best);
	return EXIT_USAGE;
}
