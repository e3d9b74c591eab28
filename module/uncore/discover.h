/* SPDX-License-Identifier: GPL-2.0 */
/* Finding out which boxes a package really has. */
#ifndef TP_UNCORE_DISCOVER_H
#define TP_UNCORE_DISCOVER_H

#include "box.h"

/* Runs bound to a CPU of the package. What cannot be found or read is left out. */
int tp_uncore_discover(struct tp_uncore *uncore);
void tp_uncore_forget(struct tp_uncore *uncore);

/* Gives the box its function back, if @pdev is the one that was removed. */
bool tp_box_reattach(struct tp_box *box, struct pci_dev *pdev);

#endif
