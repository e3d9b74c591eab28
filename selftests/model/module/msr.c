// SPDX-License-Identifier: GPL-2.0
/* Routes an MSR access to a box of the package that the calling CPU is in. */
#include <linux/topology.h>
#include <asm/msr-index.h>

#include "model.h"

static struct box *box_at(u32 msr)
{
	unsigned int id = topology_physical_package_id(smp_processor_id());
	struct package *package = &xm_packages[id];

	if (id >= xm_nr_packages)
		return NULL;
	if (msr >= FIRST_BOX_MSR)
		return package->msrs[msr - FIRST_BOX_MSR];
	return msr >= MSR_RAPL_POWER_UNIT ? package->energy_box : package->thermal_box;
}

static unsigned int first_instance(const struct box *box, u32 msr)
{
	return msr - box->index * box->layout->stride;
}

bool xm_msr_read(u32 msr, u64 *value, bool checked)
{
	unsigned long flags;
	struct box *box;
	bool done;

	*value = 0;
	raw_spin_lock_irqsave(&xm_lock, flags);
	if (unlikely(xm_recording))
		xm_record_msr_read(msr);
	box = box_at(msr);
	done = xm_access_succeeds(MSR_READ, box, checked) && box && !box->hidden;
	if (done && box->fault == FAULT_ONES)
		*value = U64_MAX;
	else if (done && box->layout)
		done = xm_box_read(box, first_instance(box, msr), value);
	else if (done)
		done = xm_power_read(box->package, msr, value);
	if (!done && !checked)
		xm_violation(box, "unchecked read faults", msr, 0);
	raw_spin_unlock_irqrestore(&xm_lock, flags);
	return done;
}

bool xm_msr_write(u32 msr, u64 value, bool checked)
{
	unsigned long flags;
	struct box *box;
	bool done;

	raw_spin_lock_irqsave(&xm_lock, flags);
	box = box_at(msr);
	done = xm_access_succeeds(MSR_WRITE, box, checked) && box && box->layout && !box->hidden;
	if (done && box->fault != FAULT_ONES)
		done = xm_box_write(box, first_instance(box, msr), value);
	if (!box || !box->layout)
		xm_violation(box, "no such register", msr, value);
	else if (!done && !checked)
		xm_violation(box, "unchecked write faults", msr, value);
	raw_spin_unlock_irqrestore(&xm_lock, flags);
	return done;
}
