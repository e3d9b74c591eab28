/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The text behind topoprobe_error(). */
#ifndef TP_ERROR_H
#define TP_ERROR_H

#include <errno.h>
#include <libtopoprobe/counters.h>

#include "suggest.h"
#include "util.h"

/* Sets the text, which the arguments may quote, and returns the negative errno @error. */
__printf(2, 3) int tp_fail(int error, const char *format, ...);

/* "unknown WHAT 'typed'; did you mean 'best'?", and -EINVAL. */
int tp_fail_unknown(const char *what, const struct tp_suggestion *suggestion);

int tp_fail_memory(void);

#endif
