/* SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later */
/* The few kernel definitions that the decoders use, for user space too. */
#ifndef TP_CPUID_PORTABLE_H
#define TP_CPUID_PORTABLE_H

#include <linux/types.h>

#ifdef __KERNEL__

#include <linux/bitops.h>
#include <linux/ctype.h>
#include <linux/kernel.h>
#include <linux/string.h>

#else

#include <ctype.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#ifndef ARRAY_SIZE
#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))
#endif

#ifndef __printf
#define __printf(string, first) __attribute__((__format__(__printf__, string, first)))
#endif

#endif /* __KERNEL__ */
#endif
