/* SPDX-License-Identifier: GPL-2.0 */
/* Freezes that came and went between two looks at the clocks. */
#ifndef TP_COUNTERS_PAUSES_H
#define TP_COUNTERS_PAUSES_H

struct tp_package;

/* Adds them to the gaps. Under tp_lock, right after a look. */
void tp_pauses_account(struct tp_package *package);

#endif
