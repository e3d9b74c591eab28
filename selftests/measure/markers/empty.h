/* SPDX-License-Identifier: GPL-2.0 */
/* The least that a call into a shared library can cost. */
int empty_call(const char *name);
