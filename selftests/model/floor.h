/* SPDX-License-Identifier: GPL-2.0 */
/* The ioctls of the model's control file. Each but the first ends a recording. */
#ifndef XEON_FLOOR_H
#define XEON_FLOOR_H

#include <linux/ioctl.h>

#define XEON_FLOOR_RECORD	_IO('x', 1)
#define XEON_FLOOR_NOTHING	_IO('x', 2)
#define XEON_FLOOR_REPLAY	_IO('x', 3)

#endif
