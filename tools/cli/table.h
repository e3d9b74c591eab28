/* SPDX-License-Identifier: GPL-2.0 */
/* Columns of text, as wide as they need to be. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "cli.h"

/* Set the first three members and zero the rest. The first row is the heading. */
struct table {
	unsigned int columns;
	unsigned int text_columns;	/* so many are flush left, and the others flush right */
	unsigned int least_width;	/* of the others */
	size_t count;
	char **cells;
};

/* Makes room for one more in an array of @count elements, which only this call has sized. */
static inline void *cli_grown(void *array, size_t count, size_t size)
{
	if (count & (count - 1))
		return array;
	return cli_allocated(reallocarray(array, count * 2 ?: 1, size));
}

/* Fills the next cell. Any text is safe. */
__printf(2, 3) void table_add(struct table *table, const char *format, ...);

void table_print(const struct table *table, FILE *stream);
void table_clear(struct table *table);

#endif
