/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the module's decoders use of the kernel, so that they compile here too. */
#ifndef TP_KERNEL_SHIM_H
#define TP_KERNEL_SHIM_H

#include <assert.h>
#include <stdarg.h>
#include <stdint.h>

#include "util.h"

typedef __u8 u8;
typedef __u16 u16;
typedef __u32 u32;
typedef __u64 u64;

#define U32_MAX UINT32_MAX
#define U64_MAX UINT64_MAX
#ifndef BIT
#define BIT(bit) (1UL << (bit))
#endif
#define min MIN
#define max MAX
#define hweight32 __builtin_popcount
#define __always_unused __attribute__((__unused__))

static inline int get_count_order(unsigned int count)
{
	return count > 1 ? 32 - __builtin_clz(count - 1) : 0;
}

static inline __printf(3, 4) int scnprintf(char *buffer, size_t size, const char *format, ...)
{
	va_list arguments;
	size_t length;

	va_start(arguments, format);
	length = vsnprintf(buffer, size, format, arguments);
	va_end(arguments);
	return size ? min(length, size - 1) : 0;
}

#endif
