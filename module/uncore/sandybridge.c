// SPDX-License-Identifier: GPL-2.0
/* Xeon E5. */
#include "tables.h"

const struct tp_registers tp_pci_registers = {
	.control = { 0xd8, 0xdc, 0xe0, 0xe4, [TP_FIXED] = 0xf0 },
	.counter = { 0xa0, 0xa8, 0xb0, 0xb8, [TP_FIXED] = 0xd0 },
	.box_control = 0xf4,
};

static const struct tp_registers cbox_registers = {
	.control = { 0xd10, 0xd11, 0xd12, 0xd13 },
	.counter = { 0xd16, 0xd17, 0xd18, 0xd19 },
	.filter = { 0xd14 },
	.box_control = 0xd04,
	.stride = 0x20,
};

const struct tp_registers tp_snb_pcu_registers = {
	.control = { 0xc30, 0xc31, 0xc32, 0xc33 },
	.counter = { 0xc36, 0xc37, 0xc38, 0xc39 },
	.box_control = 0xc24,
};

const struct tp_registers tp_snb_ubox_registers = {
	.control = { 0xc10, 0xc11, [TP_FIXED] = 0xc08 },
	.counter = { 0xc16, 0xc17, [TP_FIXED] = 0xc09 },
};

static const struct tp_filter_field cbox_filter[] = {
	TP_FILTER_THREAD(GENMASK_ULL(4, 0)),
	TP_FILTER_NODE(GENMASK_ULL(17, 10)),
	TP_FILTER_STATE(GENMASK_ULL(22, 18)),
	TP_FILTER_INSERTS_OPCODE(GENMASK_ULL(31, 23)),
	TP_FILTER_OCCUPANCY_OPCODE(GENMASK_ULL(31, 23)),
	{}
};

const struct tp_limit tp_snb_cbox_limits[] = {
	{ 0x00, 0x00, 0xf }, { 0x01, 0x01, 0x1 }, { 0x11, 0x11, 0x1 }, { 0x1b, 0x1e, 0xc },
	{ 0x1f, 0x1f, 0xe }, { 0x36, 0x36, 0x1 }, { 0x3b, 0x3b, 0x1 }, TP_OTHER_EVENTS(0x3)
};

/* The match events and the frequency bands need registers that perf cannot reserve. */
const struct tp_limit tp_snb_ha_limits[] = { { 0x20, 0x20, 0 }, TP_OTHER_EVENTS(0xf) };
const struct tp_limit tp_snb_qpi_limits[] = { { 0x138, 0x138, 0 }, TP_OTHER_EVENTS(0xf) };
const struct tp_limit tp_snb_pcu_limits[] = { { 0x0b, 0x0e, 0 }, TP_OTHER_EVENTS(0xf) };

static const struct tp_limit r2pcie_limits[] = {
	{ 0x10, 0x11, 0x3 }, { 0x12, 0x12, 0x1 }, { 0x23, 0x23, 0x1 }, { 0x24, 0x24, 0x3 },
	{ 0x25, 0x25, 0x1 }, { 0x26, 0x26, 0x3 }, { 0x28, 0x28, 0x3 }, { 0x32, 0x34, 0x3 },
	TP_OTHER_EVENTS(0xf)
};

const struct tp_limit tp_snb_r3qpi_limits[] = {
	{ 0x01, 0x01, 0x7 }, { 0x07, 0x0e, 0x7 }, { 0x13, 0x13, 0x1 }, TP_OTHER_EVENTS(0x3)
};

static const struct tp_box_kind imc = {
	.boxes = 4, .counters = 4, .bits = 48, .fixed_bits = 48, .config_mask = 0xff84ffff,
	.registers = &tp_pci_registers,
	.devices = { 0xb0, 0xb1, 0xb4, 0xb5 },
};

static const struct tp_box_kind ha = {
	.boxes = 1, .counters = 4, .bits = 48, .config_mask = 0xff84ffff,
	.registers = &tp_pci_registers,
	.limits = tp_snb_ha_limits,
	.devices = { 0x46 },
};

static const struct tp_box_kind cbox = {
	.boxes = 8, .counters = 4, .bits = 44, .config_mask = 0xff8cffff,
	.registers = &cbox_registers,
	.limits = tp_snb_cbox_limits,
	.filter_fields = cbox_filter,
};

static const struct tp_box_kind qpi = {
	.boxes = 2, .counters = 4, .bits = 48, .config_mask = 0xffa4ffff,
	.registers = &tp_pci_registers,
	.limits = tp_snb_qpi_limits,
	.devices = { 0x41, 0x42 },
};

static const struct tp_box_kind r2pcie = {
	.boxes = 1, .counters = 4, .bits = 44, .config_mask = 0xff84ffff,
	.registers = &tp_pci_registers,
	.limits = r2pcie_limits,
	.devices = { 0x43 },
};

static const struct tp_box_kind r3qpi = {
	.boxes = 2, .counters = 3, .bits = 44, .config_mask = 0xff84ffff,
	.registers = &tp_pci_registers,
	.limits = tp_snb_r3qpi_limits,
	.devices = { 0x44, 0x45 },
};

static const struct tp_box_kind pcu = {
	.boxes = 1, .counters = 4, .bits = 48, .config_mask = 0xdf84c0ff,
	.registers = &tp_snb_pcu_registers,
	.limits = tp_snb_pcu_limits,
};

static const struct tp_box_kind ubox = {
	.boxes = 1, .counters = 2, .bits = 44, .fixed_bits = 44, .config_mask = 0x1f84ffff,
	.registers = &tp_snb_ubox_registers,
};

const struct tp_generation tp_sandybridge = {
	.name = "snbep",
	.kinds = {
		[TOPOPROBE_BOX_IMC] = &imc,
		[TOPOPROBE_BOX_HA] = &ha,
		[TOPOPROBE_BOX_CBOX] = &cbox,
		[TOPOPROBE_BOX_QPI] = &qpi,
		[TOPOPROBE_BOX_R2PCIE] = &r2pcie,
		[TOPOPROBE_BOX_R3QPI] = &r3qpi,
		[TOPOPROBE_BOX_PCU] = &pcu,
		[TOPOPROBE_BOX_UBOX] = &ubox,
	},
	.device_base = 0x3c00,
	.ubox_device = 0xe0,
	.first_slice_device = 0xe8,
	.last_slice_device = 0xe8,
	.decoder_devices = { 0xaa, 0xab, 0xac, 0xad },
	.decoder_order_unknown = true,
	.link_devices = { 0x80, 0x90 },
	.box_run = 0x10000,
};
