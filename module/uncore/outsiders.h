/* SPDX-License-Identifier: GPL-2.0 */
/* What perf and other tools have in the boxes, and undoing what such tools leave behind. */
#ifndef TP_UNCORE_OUTSIDERS_H
#define TP_UNCORE_OUTSIDERS_H

#include "box.h"

/* A box's enabled counters, as masks. Our own perf events count as perf's. */
struct tp_outsiders {
	unsigned long ours, perf, tools;
};

/* The box must be reachable. */
int tp_outsiders_find(struct tp_box *box, struct tp_outsiders *outsiders);
unsigned int tp_outsiders_clear(struct tp_box *box);
void tp_box_thaw(struct tp_box *box);

bool tp_box_has_tools(struct tp_box *box);
bool tp_uncore_has_tools(struct tp_uncore *uncore);
void tp_uncore_thaw(struct tp_uncore *uncore);

#endif
