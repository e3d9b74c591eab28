// SPDX-License-Identifier: GPL-2.0
#include <linux/slab.h>
#include <linux/smp.h>

#include "box.h"

/* A carry comes once a second at most, so the second try succeeds. */
#define READ_TRIES	4
#define WIDEST_COUNTER	48

static const char * const type_names[] = {
	[TOPOPROBE_BOX_IMC] = "imc",
	[TOPOPROBE_BOX_HA] = "ha",
	[TOPOPROBE_BOX_CBOX] = "cbox",
	[TOPOPROBE_BOX_SBOX] = "sbox",
	[TOPOPROBE_BOX_QPI] = "qpi",
	[TOPOPROBE_BOX_R2PCIE] = "r2pcie",
	[TOPOPROBE_BOX_R3QPI] = "r3qpi",
	[TOPOPROBE_BOX_IRP] = "irp",
	[TOPOPROBE_BOX_PCU] = "pcu",
	[TOPOPROBE_BOX_UBOX] = "ubox",
	[TOPOPROBE_BOX_ENERGY] = "energy",
};

const char *tp_box_type_name(unsigned int type)
{
	return type_names[type];
}

struct tp_box *tp_box_create(struct tp_uncore *uncore, const struct tp_box_kind *kind,
			     unsigned int type, unsigned int index)
{
	struct tp_box *box = kmalloc(sizeof(*box), GFP_KERNEL);

	if (!box)
		return NULL;
	*box = (struct tp_box) {
		.uncore = uncore,
		.kind = kind,
		.type = type,
		.index = index,
		.pci = kind->devices[0],
		.msr_offset = index * kind->registers->stride,
	};
	INIT_LIST_HEAD(&box->slots);
	if (kind->boxes > 1)
		snprintf(box->name, sizeof(box->name), "%s%u", type_names[type], box->index);
	else
		snprintf(box->name, sizeof(box->name), "%s", type_names[type]);
	list_add_tail(&box->node, &uncore->boxes);
	return box;
}

void tp_box_destroy(struct tp_box *box)
{
	list_del(&box->node);
	pci_dev_put(box->pdev);
	kfree(box);
}

struct tp_box *tp_box_find(struct tp_uncore *uncore, unsigned int type, unsigned int index)
{
	struct tp_box *box;

	tp_for_each_box(box, uncore)
		if (box->type == type && box->index == index)
			return box;
	return NULL;
}

void tp_box_call(struct tp_box *box, void (*fn)(void *), void *arg)
{
	if (box->pci)
		fn(arg);
	else
		smp_call_function_single(box->uncore->reader, fn, arg, true);
}

int tp_box_read(const struct tp_box *box, u16 reg, u32 *value)
{
	u64 msr;

	if (box->pci)
		return tp_config_read(box->pdev, reg, value);
	if (tp_msr_read(reg + box->msr_offset, &msr) || msr == U64_MAX)
		return -EIO;
	*value = msr;
	return 0;
}

int tp_box_write(const struct tp_box *box, u16 reg, u32 value)
{
	if (box->pci)
		return pci_write_config_dword(box->pdev, reg, value) ? -EIO : 0;
	return wrmsr_safe(reg + box->msr_offset, value, 0) ? -EIO : 0;
}

/*
 * The low half can carry between the two reads of a PCI counter. It can also be
 * all ones by right, which is believed only when it is seen twice.
 */
static int read_halves(const struct pci_dev *pdev, u16 reg, u64 *value)
{
	u32 high, low, high_before, low_before = 0;
	int tries;

	if (tp_config_read(pdev, reg + 4, &high))
		return -EIO;
	for (tries = 0; tries < READ_TRIES; tries++) {
		high_before = high;
		if (pci_read_config_dword(pdev, reg, &low) || tp_config_read(pdev, reg + 4, &high))
			return -EIO;
		if (high == high_before && (low != U32_MAX || low == low_before)) {
			*value = (u64)high << 32 | low;
			return 0;
		}
		low_before = low;
	}
	return -EIO;
}

int tp_box_read_counter(const struct tp_box *box, unsigned int index, u64 *value)
{
	u16 reg = box->kind->registers->counter[index];
	int err;

	if (box->pci)
		err = read_halves(box->pdev, reg, value);
	else
		err = tp_msr_read(reg + box->msr_offset, value);
	/* Newer processors keep a time stamp above an energy count. */
	if (!err && (tp_box_is_energy(box) ? *value == U64_MAX : *value >> WIDEST_COUNTER))
		return -EIO;
	return err;
}

int tp_box_read_filter(const struct tp_box *box, u64 *filter)
{
	const u16 *regs = box->kind->registers->filter;
	u32 low, high = 0;

	if (tp_box_read(box, regs[0], &low) || (regs[1] && tp_box_read(box, regs[1], &high)))
		return -EIO;
	*filter = (u64)high << 32 | low;
	return 0;
}

int tp_box_write_filter(const struct tp_box *box, u64 filter)
{
	const u16 *regs = box->kind->registers->filter;

	if (regs[1] && tp_box_write(box, regs[1], upper_32_bits(filter)))
		return -EIO;
	return tp_box_write(box, regs[0], lower_32_bits(filter));
}
