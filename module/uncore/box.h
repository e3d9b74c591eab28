/* SPDX-License-Identifier: GPL-2.0 */
/* A package's boxes, and the one seam through which their registers are reached. */
#ifndef TP_UNCORE_BOX_H
#define TP_UNCORE_BOX_H

#include <linux/cpumask.h>
#include <linux/list.h>
#include <linux/pci.h>

#include "compat.h"
#include "generation.h"

/**
 * struct tp_box - a unit with counters, or an energy register
 * @node: In &tp_uncore.boxes.
 * @uncore: The package it is in.
 * @kind: Its tables.
 * @pdev: A counted reference. NULL for an MSR box, and while the function is removed.
 * @slots: The &struct tp_slot that we hold or wait for here.
 * @found_filter: What the filter was before our first direct claim wrote it.
 * @msr_offset: From the registers of the first box of this kind to this one's.
 * @type: An &enum topoprobe_box_type.
 * @index: perf's number for it, or the energy domain.
 * @energy_shift: An energy register counts in units of 2^-@energy_shift joule.
 * @pci: Its registers are in config space.
 * @name: As users know it.
 * @address: Its PCI address or first control MSR, as text.
 */
struct tp_box {
	struct list_head node;
	struct tp_uncore *uncore;
	const struct tp_box_kind *kind;
	struct pci_dev *pdev;
	struct list_head slots;
	u64 found_filter;
	u16 msr_offset;
	u8 type, index, energy_shift;
	bool pci;
	char name[16];
	char address[20];
};

/**
 * struct tp_uncore - the hardware of one package
 * @id: The physical package ID.
 * @cpus: Its online CPUs.
 * @reader: The one of them to interrupt for MSRs, or -1 if all are isolated.
 * @awake: It has a CPU, and the system is not going to sleep or shutting down.
 * @bus_hidden: No PCI bus could be shown to be this package's.
 * @hidden: A bit for each box type of which some or all are hidden.
 * @channels: How many memory channels have a DIMM.
 * @tjmax: The temperature that its sensor counts down from, or 0 if it has none.
 * @qpi_peak: Bytes per second that its links can send, or 0 if not known.
 * @boxes: By type and index, so the energy registers are last.
 */
struct tp_uncore {
	u32 id;
	cpumask_var_t cpus;
	int reader;
	bool awake, bus_hidden;
	unsigned long hidden;
	u8 channels, tjmax;
	u64 qpi_peak;
	struct list_head boxes;
};

#define tp_for_each_box(box, uncore) list_for_each_entry(box, &(uncore)->boxes, node)

static inline bool tp_box_is_energy(const struct tp_box *box)
{
	return box->type == TOPOPROBE_BOX_ENERGY;
}

static inline bool tp_box_reachable(const struct tp_box *box)
{
	return box->uncore->awake && (box->pci ? !!box->pdev : box->uncore->reader >= 0);
}

/* A bit for each of its counters, TP_FIXED included. */
static inline unsigned long tp_box_counters(const struct tp_box *box)
{
	return (BIT(box->kind->counters) - 1) | (box->kind->fixed_bits ? BIT(TP_FIXED) : 0);
}

/* Reads the MSR on this CPU. One that faults gives -EIO. */
static inline int tp_msr_read(u32 msr, u64 *value)
{
	u32 low, high;

	if (rdmsr_safe(msr, &low, &high))
		return -EIO;
	*value = (u64)high << 32 | low;
	return 0;
}

/* A function that is gone reads as all ones, so that is a failure too. */
static inline int tp_config_read(const struct pci_dev *pdev, u16 offset, u32 *value)
{
	return pci_read_config_dword(pdev, offset, value) || *value == U32_MAX ? -EIO : 0;
}

const char *tp_box_type_name(unsigned int type);
struct tp_box *tp_box_create(struct tp_uncore *uncore, const struct tp_box_kind *kind,
			     unsigned int type, unsigned int index);
void tp_box_destroy(struct tp_box *box);
struct tp_box *tp_box_find(struct tp_uncore *uncore, unsigned int type, unsigned int index);

/* Runs @fn where the box can be reached: here, or for MSRs on the package's reader. */
void tp_box_call(struct tp_box *box, void (*fn)(void *), void *arg);

/* These must run where the box can be reached. They give 0 or -EIO. */
int tp_box_read(const struct tp_box *box, u16 reg, u32 *value);
int tp_box_write(const struct tp_box *box, u16 reg, u32 value);
int tp_box_read_counter(const struct tp_box *box, unsigned int index, u64 *value);
int tp_box_read_filter(const struct tp_box *box, u64 *filter);
int tp_box_write_filter(const struct tp_box *box, u64 filter);

#endif
