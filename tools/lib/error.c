// SPDX-License-Identifier: LGPL-2.1-or-later
#include <stdarg.h>

#include "error.h"

static __thread char last_error[1024];

const char *topoprobe_error(void)
{
	return last_error;
}

int tp_fail(int error, const char *format, ...)
{
	char text[sizeof(last_error)];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	memcpy(last_error, text, strlen(text) + 1);
	return error;
}

int tp_fail_unknown(const char *what, const struct tp_suggestion *suggestion)
{
	if (!suggestion->best[0])
		return tp_fail(-EINVAL, "unknown %s '%s'", what, suggestion->typed);
	return tp_fail(-EINVAL, "unknown %s '%s'; did you mean '%s'?", what, suggestion->typed,
		       suggestion->best);
}

int tp_fail_memory(void)
{
	return tp_fail(-ENOMEM, "out of memory");
}
