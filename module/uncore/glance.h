/* SPDX-License-Identifier: GPL-2.0 */
/* The quick way to read a slot. It is inline, as a sample does little else. */
#ifndef TP_UNCORE_GLANCE_H
#define TP_UNCORE_GLANCE_H

#include "perf.h"

/**
 * tp_slot_glance - read a counter with the fewest accesses and no lock
 * @slot: The slot.
 * @check: Also see that the counter is still ours.
 * @value: For a PCI counter only the low half, or with @check both halves,
 *	which may be torn. The caller's last value tells whether they will do.
 *
 * Return: false if anything is amiss. tp_slot_read() then finds out what.
 */
static inline bool tp_slot_glance(const struct tp_slot *slot, bool check, u64 *value)
{
	const struct tp_box *box = slot->box;
	u32 low, high = 0;
	u64 raw;

	if (slot->perf_opaque)
		return false;
	if (box->pci) {
		u16 reg = box->kind->registers->counter[slot->index];

		if ((check && tp_config_read(box->pdev, reg + 4, &high)) ||
		    tp_config_read(box->pdev, reg, &low))
			return false;
		raw = (u64)high << 32 | low;
	} else if (tp_box_read_counter(box, slot->index, &raw)) {
		return false;
	}
	if (check && tp_slot_check(slot))
		return false;
	*value = (raw + slot->offset) & slot->event.mask;
	return !slot->perf || tp_perf_in_place(slot);
}

#endif
