// SPDX-License-Identifier: GPL-2.0
/* The registers of a box, which behave alike in config space and as MSRs. */
#include <linux/stacktrace.h>

#include "model.h"

#define CLEAR_COUNTER		BIT(17)
#define CLEAR_FIXED_COUNTER	BIT(19)

#define BOX_CLEAR_CONTROLS	BIT(0)
#define BOX_CLEAR_COUNTERS	BIT(1)
#define BOX_FREEZE		BIT(8)
#define BOX_FREEZE_ENABLE	BIT(16)
#define BOX_READABLE		GENMASK(17, 16)
#define BOX_START_UP		(BOX_CLEAR_CONTROLS | BOX_CLEAR_COUNTERS | BOX_FREEZE_ENABLE)

#define GLOBAL_RELEASE		BIT(29)
#define GLOBAL_FREEZE		BIT(31)

enum role { COUNTER, COUNTER_HIGH, CONTROL, FILTER, BOX_CONTROL, STATUS, NO_REGISTER };

static enum role decode(const struct box *box, unsigned int address, unsigned int *index)
{
	const struct layout *layout = box->layout;
	unsigned int i;

	if (!layout)
		return NO_REGISTER;
	for (i = 0; i < XEON_COUNTERS; i++) {
		*index = i;
		if (address == layout->counter[i])
			return COUNTER;
		if (box->root && address == layout->counter[i] + 4)
			return COUNTER_HIGH;
		if (address == layout->control[i])
			return CONTROL;
		if (i < ARRAY_SIZE(layout->filter) && address == layout->filter[i])
			return FILTER;
	}
	if (address == layout->box_control)
		return BOX_CONTROL;
	return address == layout->status && xm_generation->id != XEON_SNB ? STATUS : NO_REGISTER;
}

static bool accessed_by_perf(void)
{
	unsigned long callers[12];
	unsigned int nr = stack_trace_save(callers, ARRAY_SIZE(callers), 0), i;
	char symbol[128];

	for (i = 0; i < nr; i++) {
		snprintf(symbol, sizeof(symbol), "%ps", (void *)callers[i]);
		if (strstr(symbol, "[intel_uncore]"))
			return true;
		if (strstr(symbol, "[topoprobe]"))
			break;
	}
	return false;
}

/* In a swapped box, intel_uncore reaches the neighbour of the counter that it means. */
static unsigned int route(const struct box *box, unsigned int address)
{
	unsigned int i;
	enum role role;

	if (likely(box->fault != FAULT_SWAPPED))
		return address;
	role = decode(box, address, &i);
	if (role > CONTROL || (i ^ 1) >= XEON_FIXED || !accessed_by_perf())
		return address;
	if (role == CONTROL)
		return box->layout->control[i ^ 1];
	return address - box->layout->counter[i] + box->layout->counter[i ^ 1];
}

u64 xm_counter_value(const struct box *box, unsigned int counter)
{
	unsigned int bits = counter == XEON_FIXED ? 48 : box->layout->bits;

	return xm_tally_read(&box->regs.counters[counter].tally) & (BIT_ULL(bits) - 1);
}

static u64 read_counter(struct box *box, unsigned int index)
{
	struct counter *counter = &box->regs.counters[index];
	u64 value = xm_counter_value(box, index);

	if (unlikely(counter->reads_to_carry) && counter->tally.rate && !--counter->reads_to_carry)
		counter->tally.offset += counter->carry;
	return value;
}

/* Returns false if there is no such register. */
bool xm_box_read(struct box *box, unsigned int address, u64 *value)
{
	unsigned int i;

	switch (decode(box, route(box, address), &i)) {
	case COUNTER:
		*value = read_counter(box, i);
		return true;
	case COUNTER_HIGH:
		*value = read_counter(box, i) >> 32;
		return true;
	case CONTROL:
		*value = box->regs.counters[i].control;
		return true;
	case FILTER:
		*value = box->kind == XEON_GLOBAL ? box->package->slices : box->regs.filter[i];
		return true;
	case BOX_CONTROL:
		*value = box->regs.box_control & BOX_READABLE;
		return true;
	case STATUS:
		*value = 0;
		return true;
	default:
		return false;
	}
}

static u32 clear_bit_of(const struct box *box, unsigned int counter)
{
	if (counter == XEON_FIXED)
		return box->kind == XEON_IMC ? CLEAR_FIXED_COUNTER : 0;
	return xm_generation->id == XEON_SNB && box->kind == XEON_HA ? 0 : CLEAR_COUNTER;
}

static void store_box_control(struct box *box, u32 value)
{
	bool snb = xm_generation->id == XEON_SNB;
	unsigned int i;

	box->regs.box_control = value;
	box->regs.frozen = value & BOX_FREEZE && (!snb || value & BOX_FREEZE_ENABLE);
	/* Only freezing is documented for this one. */
	if (snb && box->kind == XEON_IMC)
		return;
	for (i = 0; i < XEON_FIXED; i++) {
		if (value & BOX_CLEAR_CONTROLS)
			box->regs.counters[i].control = 0;
		if (value & BOX_CLEAR_COUNTERS)
			xm_tally_set(&box->regs.counters[i].tally, 0);
	}
}

static void store_global_control(struct package *package, u32 value)
{
	if (value & (GLOBAL_FREEZE | GLOBAL_RELEASE))
		package->frozen = value & GLOBAL_FREEZE;
	xm_pace_package(package);
}

/* The effect of a write, with no judgement passed on it. */
void xm_box_store(struct box *box, unsigned int address, u64 value)
{
	unsigned int i = 0;
	enum role role = decode(box, address, &i);
	struct counter *counter = &box->regs.counters[i];

	switch (role) {
	case COUNTER:
		if (box->root)
			value |= xm_counter_value(box, i) & GENMASK_ULL(63, 32);
		xm_tally_set(&counter->tally, value);
		break;
	case COUNTER_HIGH:
		xm_tally_set(&counter->tally, value << 32 | (u32)xm_counter_value(box, i));
		break;
	case CONTROL:
		if (value & clear_bit_of(box, i))
			xm_tally_set(&counter->tally, 0);
		counter->control = value & ~clear_bit_of(box, i);
		break;
	case FILTER:
		box->regs.filter[i] = value & box->layout->filter_mask[i];
		break;
	case BOX_CONTROL:
		if (box->kind == XEON_GLOBAL)
			store_global_control(box->package, value);
		else
			store_box_control(box, value);
		break;
	default:
		break;
	}
	xm_pace_box(box);
}

static u64 allowed_bits(const struct box *box, enum role role, unsigned int i)
{
	switch (role) {
	case CONTROL:
		return XEON_ENABLE | clear_bit_of(box, i) |
		       (i == XEON_FIXED ? 0 : box->layout->event_mask);
	case FILTER:
		return box->layout->filter_mask[i];
	case BOX_CONTROL:
		if (box->kind == XEON_GLOBAL)
			return GLOBAL_FREEZE | GLOBAL_RELEASE;
		return BOX_START_UP | BOX_FREEZE | (xm_generation->id == XEON_SNB ? 0 : BIT(17));
	default:
		return U64_MAX;
	}
}

/* Returns false if the box rejects the write. */
bool xm_box_write(struct box *box, unsigned int address, u64 value)
{
	unsigned int i = 0;
	enum role role;

	address = route(box, address);
	role = decode(box, address, &i);
	if (role == NO_REGISTER) {
		xm_violation(box, "no such register", address, value);
		return false;
	}
	if (value & ~allowed_bits(box, role, i))
		xm_violation(box, "reserved bits", address, value);
	if (role == CONTROL && value & XEON_ENABLE && !xm_counter_fits(box, i, value))
		xm_violation(box, "event on the wrong counter", address, value);
	if (role == BOX_CONTROL && box->fault == FAULT_FUSSY &&
	    hweight32(value & BOX_START_UP & ~box->regs.box_control) > 1)
		return false;
	xm_box_store(box, address, value);
	return true;
}
