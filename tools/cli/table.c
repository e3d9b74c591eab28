// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>

#include "table.h"

void table_add(struct table *table, const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	if (vasprintf(&text, format, arguments) < 0)
		text = NULL;
	va_end(arguments);

	table->cells = cli_grown(table->cells, table->count, sizeof(*table->cells));
	table->cells[table->count++] = cli_printable(cli_allocated(text));
	free(text);
}

/* In characters of UTF-8. */
static unsigned int width_of(const char *text)
{
	unsigned int width = 0;

	for (; *text; text++)
		width += (*text & 0xc0) != 0x80;
	return width;
}

static void print_row(const struct table *table, char **cells, const unsigned int *widths,
		      FILE *stream)
{
	unsigned int i, gap = 0;

	/* Space is put off until text follows it, so that no line ends in any. */
	for (i = 0; i < table->columns; i++) {
		size_t length = strlen(cells[i]);

		gap += i < table->text_columns ? 0 : widths[i] - width_of(cells[i]);
		if (length) {
			bool padded = cells[i][length - 1] == ' ';

			fprintf(stream, "%*s%.*s", gap, "", (int)(length - padded), cells[i]);
			gap = padded;
		}
		gap += 2 + (i < table->text_columns ? widths[i] - width_of(cells[i]) : 0);
	}
}

void table_print(const struct table *table, FILE *stream)
{
	unsigned int *widths = cli_allocated(calloc(table->columns, sizeof(*widths)));
	size_t i;

	for (i = table->text_columns; i < table->columns; i++)
		widths[i] = table->least_width;
	for (i = 0; i < table->count; i++)
		widths[i % table->columns] = MAX(widths[i % table->columns],
						 width_of(table->cells[i]));

	for (i = 0; i < table->count; i += table->columns) {
		fputs(i ? "" : cli_style(stream, CLI_BOLD), stream);
		print_row(table, &table->cells[i], widths, stream);
		fprintf(stream, "%s\n", i ? "" : cli_style(stream, CLI_PLAIN));
	}
	free(widths);
}

void table_clear(struct table *table)
{
	while (table->count)
		free(table->cells[--table->count]);
	free(table->cells);
	table->cells = NULL;
}
