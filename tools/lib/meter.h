/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Reads a plan's uncore events and energy, package by package. What the module
 * counts anyway comes from its totals, which takes no write access; the rest
 * is claimed.
 */
#ifndef TP_METER_H
#define TP_METER_H

#include "count.h"
#include "plan.h"

/* One event in one package, or in one of its boxes. */
struct tp_slot {
	unsigned int event;			/* in the plan */
	const struct topoprobe_box *box;	/* NULL for the whole package */
	unsigned int scale;
	bool claimed;
	size_t total;				/* if not claimed: in struct topoprobe_package */
	struct topoprobe_event encoding;	/* if claimed */
};

struct tp_meter_package {
	unsigned int id;
	uint64_t memory_peak, qpi_peak;
	unsigned int totals;			/* TOPOPROBE_TOTALS_* */
	unsigned int first_claimed;		/* in the claim */
	unsigned int claimed_count;		/* these slots come first */
	unsigned int slot_count;
	struct tp_slot *slots;
};

struct tp_meter {
	struct topoprobe_device *device, *claimer;
	int refusal;				/* why a package's figure was refused, or 0 */
	unsigned int package_count;
	struct tp_meter_package *packages;
};

/*
 * Takes over @device, and starts counting. An event that cannot be had gets no
 * slot, and a note in the plan; that is no failure.
 */
int tp_meter_open(struct tp_meter *meter, struct topoprobe_device *device, struct tp_plan *plan,
		  bool per_box);
void tp_meter_close(struct tp_meter *meter);

/* Fills in a value for each slot, and returns when they were read. Boxes need @check. */
uint64_t tp_meter_read(const struct tp_meter *meter, struct tp_meter_package *package, bool check,
		       struct topoprobe_value *values);

/* Adds what a slot counted between two readings to a @count that began as exact. */
void tp_slot_add(const struct tp_slot *slot, const struct topoprobe_value *before,
		 const struct topoprobe_value *after, struct tp_count *count);

#endif
