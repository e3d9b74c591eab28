/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Small definitions that the library and the command share. */
#ifndef TP_UTIL_H
#define TP_UTIL_H

#include <ctype.h>
#include <linux/types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#define TP_SYSFS_ROOT "/sys/kernel/topoprobe"

#ifndef ARRAY_SIZE
#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))
#endif

#ifndef __printf
#define __printf(string, first) __attribute__((__format__(__printf__, string, first)))
#endif

#endif
