// SPDX-License-Identifier: GPL-2.0
/* Text for terminals: styles, other people's strings, and figures with units. */
#include <locale.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

#include "cli.h"

const char *cli_style(FILE *stream, enum cli_style style)
{
	static const char *const sequences[] = {
		[CLI_PLAIN] = "\033[0m", [CLI_BOLD] = "\033[1m", [CLI_DIM] = "\033[2m",
		[CLI_RED] = "\033[31m", [CLI_GREEN] = "\033[32m", [CLI_YELLOW] = "\033[33m",
		[CLI_CYAN] = "\033[36m",
	};
	const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");

	if ((no_color && *no_color) || (terminal && !strcmp(terminal, "dumb")) ||
	    !isatty(fileno(stream)))
		return "";
	return sequences[style];
}

unsigned int cli_columns(FILE *stream)
{
	struct winsize size;

	return !ioctl(fileno(stream), TIOCGWINSZ, &size) && size.ws_col ? size.ws_col : 80;
}

/* The bytes in the printable character that starts @text, or 0. */
static size_t printable_length(const char *text)
{
	static locale_t utf8;
	mbstate_t state = {};
	locale_t previous;
	wchar_t wide;
	size_t length;

	/* Loading a locale is slow, and ASCII needs none. */
	if (isascii(*text))
		return *text >= ' ' && *text <= '~';

	if (!utf8)
		utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
	previous = uselocale(utf8);
	length = mbrtowc(&wide, text, strnlen(text, 4), &state);
	if (length > 4 || !iswprint(wide))
		length = 0;
	uselocale(previous);
	return length;
}

char *cli_printable(const char *text)
{
	char *copy = cli_allocated(malloc(strlen(text) * strlen("\\xNN") + 1)), *end = copy;

	while (*text) {
		size_t length = printable_length(text);

		if (length)
			end = mempcpy(end, text, length);
		else
			end += sprintf(end, "\\x%02x", (unsigned char)*text);
		text += length ?: 1;
	}
	*end = '\0';
	return copy;
}

void cli_put_text(FILE *stream, const char *text)
{
	char *printable = cli_printable(text);

	fputs(printable, stream);
	free(printable);
}

struct cli_figure cli_size(uint64_t bytes)
{
	static const char *const units[] = { "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" };
	struct cli_figure figure;
	double value = bytes;
	unsigned int unit;

	for (unit = 0; value >= 1024; unit++)
		value /= 1024;
	snprintf(figure.text, sizeof(figure.text), "%.5g %s", value, units[unit]);
	return figure;
}

struct cli_figure cli_scaled(double value, const char *unit)
{
	static const char *const prefixes[] = { "", "k", "M", "G", "T", "P", "E" };
	struct cli_figure figure;
	unsigned int prefix;

	for (prefix = 0; value >= 999.5 && prefix + 1 < ARRAY_SIZE(prefixes); prefix++)
		value /= 1000;
	snprintf(figure.text, sizeof(figure.text), "%.*f %s%s",
		 value >= 99.95 || !value ? 0 : value >= 9.995 ? 1 : 2, value, prefixes[prefix],
		 unit);
	return figure;
}
