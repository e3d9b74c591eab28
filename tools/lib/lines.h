/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Text files that are read line by line. */
#ifndef TP_LINES_H
#define TP_LINES_H

#include <stdarg.h>

#include "util.h"

#define TP_LINE_SIZE 65536

struct tp_line {
	const char *path;
	unsigned int number;
	char *text;	/* never empty, and without surrounding space */
};

/* Returns 1 for a line, which ends in LF, CR or both, 0 at the end of the file, or an error. */
int tp_read_line(FILE *file, char *text, size_t size);

typedef int tp_line_handler(void *context, struct tp_line *line);

/*
 * Hands over each line that is neither blank nor a comment, until one fails.
 * The error's text then gets "PATH:LINE: " in front. Closes @file, which is
 * NULL if opening it just failed.
 */
int tp_each_line(FILE *file, const char *path, tp_line_handler *handle, void *context);

/* Cuts the space off both ends of @text. */
char *tp_trim(char *text);

/* Cuts off a comment that follows a space. */
char *tp_cut_comment(char *text);

/* Splits the first word off @text. At the end of the text, the word is empty. */
char *tp_next_word(char **text);

/* Reads a sysfs file of one line, without its newline. Returns 0 or a negative errno. */
__printf(3, 4) int tp_read_attribute(char *text, size_t size, const char *path_format, ...);
__printf(3, 0) int tp_vread_attribute(char *text, size_t size, const char *path_format,
				      va_list arguments);

#endif
