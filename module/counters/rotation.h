/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TP_COUNTERS_ROTATION_H
#define TP_COUNTERS_ROTATION_H

struct tp_package;

/* Under tp_lock, right after a look at the clocks. */
void tp_rotation_account(struct tp_package *package);

#endif
