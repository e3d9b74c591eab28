/* SPDX-License-Identifier: GPL-2.0 */
/* Which PCI bus is a package's, and the functions on it. Results are counted references. */
#ifndef TP_UNCORE_BUS_H
#define TP_UNCORE_BUS_H

#include <linux/pci.h>

struct pci_dev *tp_bus_find_ubox(u32 package);

/* Devices are given by the low byte of their ID. */
struct pci_dev *tp_bus_find(struct pci_dev *ubox, u8 device);
unsigned int tp_bus_count(struct pci_dev *ubox, u8 first, u8 last);
struct pci_dev *tp_bus_find_below(struct pci_dev *ubox, u8 device);

#endif
