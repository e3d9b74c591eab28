// SPDX-License-Identifier: GPL-2.0
/* Xeon E5 v3 and E7 v3. */
#include "tables.h"

const struct tp_registers tp_hsw_cbox_registers = {
	.control = { 0xe01, 0xe02, 0xe03, 0xe04 },
	.counter = { 0xe08, 0xe09, 0xe0a, 0xe0b },
	.filter = { 0xe05, 0xe06 },
	.box_control = 0xe00,
	.stride = 0x10,
};

const struct tp_registers tp_hsw_sbox_registers = {
	.control = { 0x721, 0x722, 0x723, 0x724 },
	.counter = { 0x726, 0x727, 0x728, 0x729 },
	.box_control = 0x720,
	.stride = 0xa,
};

const struct tp_registers tp_hsw_pcu_registers = {
	.control = { 0x711, 0x712, 0x713, 0x714 },
	.counter = { 0x717, 0x718, 0x719, 0x71a },
	.box_control = 0x710,
};

const struct tp_registers tp_hsw_ubox_registers = {
	.control = { 0x705, 0x706, [TP_FIXED] = 0x703 },
	.counter = { 0x709, 0x70a, [TP_FIXED] = 0x704 },
};

const struct tp_filter_field tp_hsw_cbox_filter[] = {
	TP_FILTER_THREAD(GENMASK_ULL(5, 0)),
	TP_FILTER_LINK(GENMASK_ULL(9, 6)),
	TP_FILTER_STATE(GENMASK_ULL(23, 17)),
	TP_FILTER_NODE(GENMASK_ULL(47, 32)),
	/* Retries by their target node: events 28 to 2A, 32 and 33. */
	{ GENMASK_ULL(47, 32), 0x40fe, 0x4028 },
	{ GENMASK_ULL(47, 32), 0x40ff, 0x402a },
	{ GENMASK_ULL(47, 32), 0x40fe, 0x4032 },
	TP_FILTER_INSERTS_OPCODE(GENMASK_ULL(63, 52)),
	TP_FILTER_OCCUPANCY_OPCODE(GENMASK_ULL(63, 52)),
	{}
};

static const struct tp_limit ha_limits[] = {
	{ 0x20, 0x20, 0 }, { 0x61, 0x62, 0x7 }, { 0x64, 0x65, 0x7 }, TP_OTHER_EVENTS(0xf)
};

static const struct tp_limit cbox_limits[] = {
	{ 0x01, 0x01, 0x1 }, { 0x09, 0x09, 0x1 }, { 0x11, 0x11, 0x1 }, { 0x36, 0x36, 0x1 },
	{ 0x38, 0x38, 0x3 }, { 0x3b, 0x3b, 0x1 }, { 0x3e, 0x3e, 0x1 }, TP_OTHER_EVENTS(0xf)
};

static const struct tp_limit r2pcie_limits[] = {
	{ 0x10, 0x11, 0x3 }, { 0x13, 0x13, 0x1 }, { 0x23, 0x25, 0x1 }, { 0x27, 0x27, 0x1 },
	{ 0x2a, 0x2a, 0x1 }, { 0x26, 0x2d, 0x3 }, { 0x32, 0x35, 0x3 }, TP_OTHER_EVENTS(0xf)
};

static const struct tp_limit r3qpi_limits[] = {
	{ 0x07, 0x0e, 0x7 }, { 0x13, 0x13, 0x1 }, { 0x2a, 0x2b, 0x1 }, TP_OTHER_EVENTS(0x3)
};

const struct tp_box_kind tp_hsw_imc = {
	.boxes = 8, .counters = 4, .bits = 48, .fixed_bits = 48, .config_mask = 0xff84ffff,
	.registers = &tp_pci_registers,
	.devices = { 0xb0, 0xb1, 0xb4, 0xb5, 0xd0, 0xd1, 0xd4, 0xd5 },
};

const struct tp_box_kind tp_hsw_ha = {
	.boxes = 2, .counters = 4, .bits = 48, .config_mask = 0xff84ffff,
	.registers = &tp_pci_registers,
	.limits = ha_limits,
	.devices = { 0x30, 0x38 },
};

static const struct tp_box_kind cbox = {
	.boxes = 18, .counters = 4, .bits = 48, .config_mask = 0xff8cffff,
	.registers = &tp_hsw_cbox_registers,
	.limits = cbox_limits,
	.filter_fields = tp_hsw_cbox_filter,
};

static const struct tp_box_kind sbox = {
	.boxes = 4, .counters = 4, .bits = 44, .config_mask = 0xff8cffff,
	.registers = &tp_hsw_sbox_registers,
};

const struct tp_box_kind tp_hsw_qpi = {
	.boxes = 3, .counters = 4, .bits = 48, .config_mask = 0xffa4ffff,
	.registers = &tp_pci_registers,
	.limits = tp_snb_qpi_limits,
	.devices = { 0x32, 0x33, 0x3a },
};

static const struct tp_box_kind r2pcie = {
	.boxes = 1, .counters = 4, .bits = 48, .config_mask = 0xff84ffff,
	.registers = &tp_pci_registers,
	.limits = r2pcie_limits,
	.devices = { 0x34 },
};

static const struct tp_box_kind r3qpi = {
	.boxes = 3, .counters = 3, .bits = 44, .config_mask = 0xff84ffff,
	.registers = &tp_pci_registers,
	.limits = r3qpi_limits,
	.devices = { 0x36, 0x37, 0x3e },
};

const struct tp_box_kind tp_hsw_irp = {
	.boxes = 1, .counters = 4, .bits = 48, .config_mask = 0xff84ffff,
	.registers = &tp_pci_registers,
	.devices = { 0x39 },
};

static const struct tp_box_kind pcu = {
	.boxes = 1, .counters = 4, .bits = 48, .config_mask = 0xdf84c0ff,
	.registers = &tp_hsw_pcu_registers,
	.limits = tp_snb_pcu_limits,
};

static const struct tp_box_kind ubox = {
	.boxes = 1, .counters = 2, .bits = 44, .fixed_bits = 48, .config_mask = 0x1f84ffff,
	.registers = &tp_hsw_ubox_registers,
};

const struct tp_generation tp_haswell = {
	.name = "hswep",
	.kinds = {
		[TOPOPROBE_BOX_IMC] = &tp_hsw_imc,
		[TOPOPROBE_BOX_HA] = &tp_hsw_ha,
		[TOPOPROBE_BOX_CBOX] = &cbox,
		[TOPOPROBE_BOX_SBOX] = &sbox,
		[TOPOPROBE_BOX_QPI] = &tp_hsw_qpi,
		[TOPOPROBE_BOX_R2PCIE] = &r2pcie,
		[TOPOPROBE_BOX_R3QPI] = &r3qpi,
		[TOPOPROBE_BOX_IRP] = &tp_hsw_irp,
		[TOPOPROBE_BOX_PCU] = &pcu,
		[TOPOPROBE_BOX_UBOX] = &ubox,
	},
	.device_base = 0x2f00,
	.ubox_device = 0x1e,
	.first_slice_device = 0xe0,
	.last_slice_device = 0xf1,
	.capability_device = 0xc0,
	.small_die_sboxes = 2,
	.decoder_devices = { 0xaa, 0xab, 0xac, 0xad, 0x6a, 0x6b, 0x6c, 0x6d },
	.link_devices = { 0x80, 0x90, 0x40 },
	.box_run = 0x10000,
	.global_control = 0x700,
};
