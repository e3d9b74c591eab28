/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Small definitions that the library and the command share. */
#ifndef TP_UTIL_H
#define TP_UTIL_H

#include <sys/param.h>

#include "cpuid/portable.h"

#define TP_SYSFS_ROOT "/sys/kernel/topoprobe"

#endif
