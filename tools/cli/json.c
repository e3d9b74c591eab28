// SPDX-License-Identifier: GPL-2.0
/* JSON output. */
#include "cli.h"

static void *allocate(size_t size)
{
	return cli_allocated(malloc(size));
}

void cli_json_init(void)
{
	json_set_alloc_funcs(allocate, free);
}

json_t *cli_json_text(const char *text)
{
	json_t *value = json_string(text);
	char *printable;

	if (value)
		return value;

	printable = cli_printable(text);
	value = json_string(printable);
	free(printable);
	return value;
}

static void print(FILE *stream, json_t *value, size_t flags)
{
	json_dumpf(value, stream, flags | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
	fputc('\n', stream);
	json_decref(value);
}

void cli_json_print(FILE *stream, json_t *value)
{
	print(stream, value, JSON_INDENT(2));
}

void cli_json_print_line(FILE *stream, json_t *value)
{
	print(stream, value, JSON_COMPACT);
}
