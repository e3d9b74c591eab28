/* SPDX-License-Identifier: GPL-2.0 */
/* What a generation of Xeon looks like. Generations differ only in this data. */
#ifndef TP_UNCORE_GENERATION_H
#define TP_UNCORE_GENERATION_H

#include <linux/bitops.h>
#include <linux/types.h>

#include "topoprobe.h"

#define TP_BOX_TYPES		(TOPOPROBE_BOX_UBOX + 1)
#define TP_HOME_AGENTS		2
#define TP_QPI_LINKS		3

/* A box has up to four general counters. Its fixed one comes after them. */
#define TP_GENERAL_COUNTERS	4
#define TP_FIXED		TP_GENERAL_COUNTERS
#define TP_COUNTERS		(TP_FIXED + 1)

#define TP_CONTROL_THREAD	BIT(19)
#define TP_CONTROL_EXTENDED	BIT(21)
#define TP_CONTROL_ENABLE	BIT(22)

/* Config-space offsets, or the MSRs of the first box. Zero if there is none. */
struct tp_registers {
	u16 control[TP_COUNTERS];
	u16 counter[TP_COUNTERS];
	u16 filter[2];
	u16 box_control;
	u16 stride;
};

/*
 * Events @first to @last, with the extension as bit 8, may use the counters in
 * the mask @counters. The first match holds, and every list ends in a catch-all.
 */
struct tp_limit {
	u16 first, last;
	u8 counters;
};

#define TP_OTHER_EVENTS(mask) { 0, 0x1ff, mask }

/* An event depends on the filter's @bits if its @config_mask bits are @config. */
struct tp_filter_field {
	u64 bits;
	u32 config_mask, config;
	bool required;
};

#define TP_FILTER_THREAD(bits)	{ bits, TP_CONTROL_THREAD, TP_CONTROL_THREAD }
#define TP_FILTER_LINK(bits)	{ bits, 0x10ff, 0x1031 }
#define TP_FILTER_STATE(bits)	{ bits, 0x00ff, 0x0034, .required = true }
#define TP_FILTER_NODE(bits)	{ bits, 0x40fc, 0x4034 }
#define TP_FILTER_INSERTS_OPCODE(bits)	{ bits, 0x01ff, 0x0135 }
#define TP_FILTER_OCCUPANCY_OPCODE(bits) { bits, 0x01ff, 0x0136 }

/**
 * struct tp_box_kind - one type of box in one generation
 * @boxes: The most that a package can have.
 * @counters: General counters in each.
 * @bits: The width relied on. Where sources disagree it is the smaller, which
 *	is right for either.
 * @fixed_bits: The same for the fixed counter, or 0.
 * @config_mask: The bits of a control word that users may set.
 * @registers: Where the registers are.
 * @limits: Which counters an event may use, or NULL for any.
 * @filter_fields: Ends in an empty entry. NULL if there is no filter.
 * @devices: For a PCI box, the low byte of each device ID, in perf's order.
 */
struct tp_box_kind {
	u8 boxes, counters, bits, fixed_bits;
	u32 config_mask;
	const struct tp_registers *registers;
	const struct tp_limit *limits;
	const struct tp_filter_field *filter_fields;
	u8 devices[TOPOPROBE_CHANNELS];
};

/**
 * struct tp_generation - the uncore of one processor model
 * @name: As libpfm4 calls it.
 * @kinds: By type. NULL where the generation has no such box.
 * @device_base: The high byte of every PCI device ID. The others here are low bytes.
 * @ubox_device: The function that says which package a bus belongs to.
 * @first_slice_device: The functions that exist once for each cache slice.
 * @last_slice_device: The end of their range.
 * @capability_device: The function that tells the smallest die, or 0.
 * @small_die_sboxes: How many SBos that die has.
 * @decoder_devices: The address decoder of each memory channel.
 * @decoder_order_unknown: Sources disagree on which decoder serves which channel.
 * @link_devices: The status function of each QPI link.
 * @box_run: The box control word that ends a freeze and resets nothing.
 * @global_control: The MSR that can freeze the whole package, or 0.
 */
struct tp_generation {
	const char *name;
	const struct tp_box_kind *kinds[TP_BOX_TYPES];
	u16 device_base;
	u8 ubox_device;
	u8 first_slice_device, last_slice_device;
	u8 capability_device, small_die_sboxes;
	u8 decoder_devices[TOPOPROBE_CHANNELS];
	bool decoder_order_unknown;
	u8 link_devices[TP_QPI_LINKS];
	u32 box_run;
	u16 global_control;
};

/* Of this machine. NULL on any other processor, and under a hypervisor. */
extern const struct tp_generation *tp_generation;

void tp_generation_init(void);

#endif
