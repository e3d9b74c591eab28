// SPDX-License-Identifier: GPL-2.0
/* Xeon E5 v2 and E7 v2. Their control words have no invert bit. */
#include "tables.h"

static const struct tp_registers cbox_registers = {
	.control = { 0xd10, 0xd11, 0xd12, 0xd13 },
	.counter = { 0xd16, 0xd17, 0xd18, 0xd19 },
	.filter = { 0xd14, 0xd1a },
	.box_control = 0xd04,
	.stride = 0x20,
};

static const struct tp_registers irp_registers = {
	.control = { 0xd8, 0xdc, 0xe0, 0xe4 },
	.counter = { 0xa0, 0xb0, 0xb8, 0xc0 },
	.box_control = 0xf4,
};

static const struct tp_filter_field cbox_filter[] = {
	TP_FILTER_THREAD(GENMASK_ULL(4, 0)),
	TP_FILTER_LINK(GENMASK_ULL(8, 5)),
	TP_FILTER_STATE(GENMASK_ULL(22, 17)),
	TP_FILTER_NODE(GENMASK_ULL(47, 32)),
	TP_FILTER_INSERTS_OPCODE(GENMASK_ULL(63, 52)),
	TP_FILTER_OCCUPANCY_OPCODE(GENMASK_ULL(63, 52)),
	{}
};

static const struct tp_limit r2pcie_limits[] = {
	{ 0x10, 0x11, 0x3 }, { 0x12, 0x13, 0x1 }, { 0x23, 0x23, 0x1 }, { 0x24, 0x24, 0x3 },
	{ 0x25, 0x25, 0x1 }, { 0x26, 0x26, 0x3 }, { 0x28, 0x28, 0x3 }, { 0x32, 0x34, 0x3 },
	TP_OTHER_EVENTS(0xf)
};

static const struct tp_box_kind imc = {
	.boxes = 8, .counters = 4, .bits = 48, .fixed_bits = 48, .config_mask = 0xff04ffff,
	.registers = &tp_pci_registers,
	.devices = { 0xb4, 0xb5, 0xb0, 0xb1, 0xf4, 0xf5, 0xf0, 0xf1 },
};

static const struct tp_box_kind ha = {
	.boxes = 2, .counters = 4, .bits = 48, .config_mask = 0xff04ffff,
	.registers = &tp_pci_registers,
	.limits = tp_snb_ha_limits,
	.devices = { 0x30, 0x38 },
};

static const struct tp_box_kind cbox = {
	.boxes = 15, .counters = 4, .bits = 44, .config_mask = 0xff0cffff,
	.registers = &cbox_registers,
	.limits = tp_snb_cbox_limits,
	.filter_fields = cbox_filter,
};

static const struct tp_box_kind qpi = {
	.boxes = 3, .counters = 4, .bits = 48, .config_mask = 0xff24ffff,
	.registers = &tp_pci_registers,
	.limits = tp_snb_qpi_limits,
	.devices = { 0x32, 0x33, 0x3a },
};

static const struct tp_box_kind r2pcie = {
	.boxes = 1, .counters = 4, .bits = 44, .config_mask = 0xff04ffff,
	.registers = &tp_pci_registers,
	.limits = r2pcie_limits,
	.devices = { 0x34 },
};

static const struct tp_box_kind r3qpi = {
	.boxes = 3, .counters = 3, .bits = 44, .config_mask = 0xff04ffff,
	.registers = &tp_pci_registers,
	.limits = tp_snb_r3qpi_limits,
	.devices = { 0x36, 0x37, 0x3e },
};

static const struct tp_box_kind irp = {
	.boxes = 1, .counters = 4, .bits = 44, .config_mask = 0xff04ffff,
	.registers = &irp_registers,
	.devices = { 0x39 },
};

static const struct tp_box_kind pcu = {
	.boxes = 1, .counters = 4, .bits = 48, .config_mask = 0xdf04c0ff,
	.registers = &tp_snb_pcu_registers,
	.limits = tp_snb_pcu_limits,
};

static const struct tp_box_kind ubox = {
	.boxes = 1, .counters = 2, .bits = 44, .fixed_bits = 44, .config_mask = 0x1f04ffff,
	.registers = &tp_snb_ubox_registers,
};

const struct tp_generation tp_ivybridge = {
	.name = "ivbep",
	.kinds = {
		[TOPOPROBE_BOX_IMC] = &imc,
		[TOPOPROBE_BOX_HA] = &ha,
		[TOPOPROBE_BOX_CBOX] = &cbox,
		[TOPOPROBE_BOX_QPI] = &qpi,
		[TOPOPROBE_BOX_R2PCIE] = &r2pcie,
		[TOPOPROBE_BOX_R3QPI] = &r3qpi,
		[TOPOPROBE_BOX_IRP] = &irp,
		[TOPOPROBE_BOX_PCU] = &pcu,
		[TOPOPROBE_BOX_UBOX] = &ubox,
	},
	.device_base = 0x0e00,
	.ubox_device = 0x1e,
	.first_slice_device = 0xe0,
	.last_slice_device = 0xee,
	.decoder_devices = { 0xaa, 0xab, 0xac, 0xad, 0x6a, 0x6b, 0x6c, 0x6d },
	.link_devices = { 0x80, 0x90, 0x40 },
	.box_run = 0x30000,
	.global_control = 0xc00,
};
