/* SPDX-License-Identifier: GPL-2.0 */
/* What the commands of the tool share. */
#ifndef CLI_H
#define CLI_H

#include <getopt.h>
#include <jansson.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "suggest.h"
#include "util.h"

#define EXIT_USAGE 2

/* Commands: main.c */

struct cli_command {
	const char *name;
	const char *summary;	/* one line, no full stop */
	const char *usage;	/* what follows "topoprobe NAME" */
	const char *help;	/* description and options; whole lines */
	const char *examples;	/* whole lines, indented by two spaces */
	int (*run)(int argc, char **argv);	/* argv[0] is the name; returns the exit status */
};

/* Makes a struct cli_command known to main(). */
#define CLI_REGISTER(command) \
	static const struct cli_command *cli_entry_##command \
	__attribute__((__used__, __section__("cli_commands"))) = &(command)

/* The command that runs, or NULL before one is chosen. */
extern const struct cli_command *cli_current;

/* Options: options.c */

/*
 * getopt_long() that answers -h and --help and reports bad options by itself,
 * and then exits. A leading '+' in @letters stops at the first operand.
 */
int cli_getopt(int argc, char **argv, const char *letters, const struct option *options);

/* Parses the decimal argument of @option, or reports it and exits. */
uint64_t cli_number(const char *option, const char *text, uint64_t least, uint64_t most);

/* Adds to a list with commas, which begins as NULL and is to be freed. */
void cli_append(char **list, const char *item);

/* Messages: message.c. Each is one line on standard error, safe for a terminal. */

__printf(1, 2) void cli_note(const char *format, ...);
__printf(1, 2) int cli_error(const char *format, ...);		/* returns EXIT_FAILURE */
__printf(1, 2) int cli_usage_error(const char *format, ...);	/* returns EXIT_USAGE */

/* Says "unknown WHAT 'typed'; did you mean 'best'?" and returns EXIT_USAGE. */
int cli_unknown(const char *what, const struct tp_suggestion *suggestion);

/* Returns @pointer, or exits if it is NULL because memory ran out. */
void *cli_allocated(void *pointer);

/* Text: text.c */

enum cli_style { CLI_PLAIN, CLI_BOLD, CLI_DIM, CLI_RED, CLI_GREEN, CLI_YELLOW, CLI_CYAN };

/* The escape sequence for @style, or "" off a terminal and under NO_COLOR. */
const char *cli_style(FILE *stream, enum cli_style style);

/* The terminal's columns, or 80 if @stream is none. */
unsigned int cli_columns(FILE *stream);

/* A copy, to be freed, with \xNN for each byte that is not printable UTF-8. */
char *cli_printable(const char *text);

/* Prints cli_printable(@text). */
void cli_put_text(FILE *stream, const char *text);

/* Returned by value, for use as printf("%s", cli_size(bytes).text). */
struct cli_figure {
	char text[32];
};

struct cli_figure cli_size(uint64_t bytes);			/* "48 KiB", "1.25 MiB" */
struct cli_figure cli_scaled(double value, const char *unit);	/* "12.3 GB/s" */

/* JSON: json.c. jansson's calls do not fail in the tool: it exits if memory runs out. */

void cli_json_init(void);

/* A string for any @text; bytes that are not UTF-8 are spelled \xNN. */
json_t *cli_json_text(const char *text);

/* Prints @value, indented or as one line, with a newline, and drops the reference. */
void cli_json_print(FILE *stream, json_t *value);
void cli_json_print_line(FILE *stream, json_t *value);

#endif
