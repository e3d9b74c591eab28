// SPDX-License-Identifier: GPL-2.0
/* Xeon E5 v4, E7 v4 and D-1500. The registers are Haswell's. */
#include "tables.h"

static const struct tp_limit cbox_limits[] = {
	{ 0x09, 0x09, 0x3 }, { 0x11, 0x11, 0x1 }, { 0x36, 0x36, 0x1 }, { 0x3e, 0x3e, 0x1 },
	TP_OTHER_EVENTS(0xf)
};

static const struct tp_limit r2pcie_limits[] = {
	{ 0x10, 0x11, 0x3 }, { 0x13, 0x13, 0x1 }, { 0x23, 0x23, 0x1 }, { 0x25, 0x25, 0x1 },
	{ 0x26, 0x26, 0x3 }, { 0x2a, 0x2a, 0x1 }, { 0x28, 0x2d, 0x3 }, { 0x32, 0x35, 0x3 },
	TP_OTHER_EVENTS(0xf)
};

static const struct tp_limit r3qpi_limits[] = {
	{ 0x01, 0x01, 0x7 }, { 0x07, 0x0e, 0x7 }, { 0x13, 0x13, 0x1 }, { 0x2a, 0x2b, 0x1 },
	TP_OTHER_EVENTS(0x3)
};

static const struct tp_limit pcu_limits[] = {
	{ 0x0b, 0x0e, 0 }, { 0x80, 0xff, 0xe }, TP_OTHER_EVENTS(0xf)
};

static const struct tp_box_kind cbox = {
	.boxes = 24, .counters = 4, .bits = 48, .config_mask = 0xff8cffff,
	.registers = &tp_hsw_cbox_registers,
	.limits = cbox_limits,
	.filter_fields = tp_hsw_cbox_filter,
};

static const struct tp_box_kind sbox = {
	.boxes = 4, .counters = 4, .bits = 48, .config_mask = 0xff8cffff,
	.registers = &tp_hsw_sbox_registers,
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

static const struct tp_box_kind pcu = {
	.boxes = 1, .counters = 4, .bits = 48, .config_mask = 0xdf84c0ff,
	.registers = &tp_hsw_pcu_registers,
	.limits = pcu_limits,
};

static const struct tp_box_kind ubox = {
	.boxes = 1, .counters = 2, .bits = 48, .fixed_bits = 48, .config_mask = 0x1f84ffff,
	.registers = &tp_hsw_ubox_registers,
};

const struct tp_generation tp_broadwell = {
	.name = "bdx",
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
	.device_base = 0x6f00,
	.ubox_device = 0x1e,
	.first_slice_device = 0xe0,
	.last_slice_device = 0xf7,
	.capability_device = 0xc0,
	.decoder_devices = { 0xaa, 0xab, 0xac, 0xad, 0x6a, 0x6b, 0x6c, 0x6d },
	.link_devices = { 0x80, 0x90, 0x40 },
	.box_run = 0x10000,
	.global_control = 0x700,
};

/* One socket, so no QPI and no SBo. */
const struct tp_generation tp_broadwell_de = {
	.name = "bdx",
	.kinds = {
		[TOPOPROBE_BOX_IMC] = &tp_hsw_imc,
		[TOPOPROBE_BOX_HA] = &tp_hsw_ha,
		[TOPOPROBE_BOX_CBOX] = &cbox,
		[TOPOPROBE_BOX_R2PCIE] = &r2pcie,
		[TOPOPROBE_BOX_R3QPI] = &r3qpi,
		[TOPOPROBE_BOX_IRP] = &tp_hsw_irp,
		[TOPOPROBE_BOX_PCU] = &pcu,
		[TOPOPROBE_BOX_UBOX] = &ubox,
	},
	.device_base = 0x6f00,
	.ubox_device = 0x1e,
	.first_slice_device = 0xe0,
	.last_slice_device = 0xf7,
	.decoder_devices = { 0xaa, 0xab, 0xac, 0xad, 0x6a, 0x6b, 0x6c, 0x6d },
	.box_run = 0x10000,
	.global_control = 0x700,
};
