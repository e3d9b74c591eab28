// SPDX-License-Identifier: LGPL-2.1-or-later
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "error.h"
#include "lines.h"

#define SPACE " \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

char *tp_trim(char *text)
{
	size_t length;

	text += strspn(text, SPACE);
	for (length = strlen(text); length && strchr(SPACE, text[length - 1]); length--)
		text[length - 1] = '\0';
	return text;
}

char *tp_cut_comment(char *text)
{
	char *mark;

	for (mark = text; (mark = strchr(mark, '#')); mark++)
		if (mark > text && strchr(SPACE, mark[-1]))
			*mark = '\0';
	return tp_trim(text);
}

char *tp_next_word(char **text)
{
	char *word = *text + strspn(*text, SPACE), *end = word + strcspn(word, SPACE);

	*text = end + strspn(end, SPACE);
	*end = '\0';
	return word;
}

int tp_read_line(FILE *file, char *text, size_t size)
{
	size_t length = 0;
	int c;

	while ((c = getc_unlocked(file)) != EOF && c != '\n' && c != '\r') {
		if (!c)
			return tp_fail(-EINVAL, "this is UTF-16 or binary; save it as UTF-8");
		if (length == size - 1)
			return tp_fail(-EINVAL, "the line is longer than %zu bytes", length);
		text[length++] = c;
	}
	text[length] = '\0';
	if (ferror(file))
		return tp_fail(-errno, "%s", strerror(errno));
	if (c != '\r')
		return length || c != EOF;

	c = getc_unlocked(file);
	if (c != '\n')
		ungetc(c, file);
	return 1;
}

int tp_each_line(FILE *file, const char *path, tp_line_handler *handle, void *context)
{
	struct tp_line line = { .path = path };
	char *buffer;
	int result;

	if (!file)
		return tp_fail(-errno, "%s: %s", path, strerror(errno));

	buffer = malloc(TP_LINE_SIZE);
	result = buffer ? 1 : tp_fail_memory();
	while (result > 0) {
		line.number++;
		result = tp_read_line(file, buffer, TP_LINE_SIZE);
		if (result <= 0)
			break;
		line.text = tp_trim(buffer + (strncmp(buffer, BYTE_ORDER_MARK, 3) ? 0 : 3));
		if (line.text[0] && line.text[0] != '#')
			result = handle(context, &line) ?: 1;
	}
	free(buffer);
	fclose(file);
	return result ? tp_fail(result, "%s:%u: %s", path, line.number, topoprobe_error()) : 0;
}

int tp_vread_attribute(char *text, size_t size, const char *path_format, va_list arguments)
{
	char path[PATH_MAX];
	ssize_t length;
	int fd, error;

	vsnprintf(path, sizeof(path), path_format, arguments);
	fd = open(path, O_RDONLY | O_CLOEXEC);
	length = fd < 0 ? -1 : read(fd, text, size - 1);
	error = length < 0 ? tp_fail(-errno, "%s: %s", path, strerror(errno)) : 0;
	if (fd >= 0)
		close(fd);
	text[MAX(length, 0)] = '\0';
	text[strcspn(text, "\n")] = '\0';
	return error;
}

int tp_read_attribute(char *text, size_t size, const char *path_format, ...)
{
	va_list arguments;
	int error;

	va_start(arguments, path_format);
	error = tp_vread_attribute(text, size, path_format, arguments);
	va_end(arguments);
	return error;
}
