/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * All of libtopoprobe. Build with `pkg-config --cflags --libs topoprobe`.
 *
 * The library never prints and never exits. A call that can fail returns a
 * negative errno.
 */
#ifndef LIBTOPOPROBE_H
#define LIBTOPOPROBE_H

#include <libtopoprobe/counters.h>
#include <libtopoprobe/regions.h>
#include <libtopoprobe/topology.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library in use, such as "1.2.3". */
const char *topoprobe_version(void);

#ifdef __cplusplus
}
#endif

#endif
