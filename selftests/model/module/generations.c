// SPDX-License-Identifier: GPL-2.0
/* What each generation has, and where. Shares nothing with the module under test. */
#include "model.h"

#define FUNCTION(k, i, device_id, slot, fn, ...) \
	{ .id = device_id, .devfn = PCI_DEVFN(slot, fn), .kind = XEON_##k, .index = i, __VA_ARGS__ }
#define LARGEST .largest_only = true

/* Device IDs lack their high byte, which is the generation's id_prefix. */
static const struct function snb_functions[] = {
	FUNCTION(MAP, 0, 0xe0, 0x0b, 0),
	FUNCTION(HA, 0, 0x46, 0x0e, 1),
	FUNCTION(IMC, 0, 0xb0, 0x10, 0), FUNCTION(DECODER, 0, 0xaa, 0x0f, 2),
	FUNCTION(IMC, 1, 0xb1, 0x10, 1), FUNCTION(DECODER, 1, 0xab, 0x0f, 3),
	FUNCTION(IMC, 2, 0xb4, 0x10, 4), FUNCTION(DECODER, 2, 0xac, 0x0f, 4),
	FUNCTION(IMC, 3, 0xb5, 0x10, 5), FUNCTION(DECODER, 3, 0xad, 0x0f, 5),
	FUNCTION(QPI, 0, 0x41, 0x08, 2), FUNCTION(LINK, 0, 0x80, 0x08, 0),
	FUNCTION(QPI, 1, 0x42, 0x09, 2), FUNCTION(LINK, 1, 0x90, 0x09, 0),
	FUNCTION(R2PCIE, 0, 0x43, 0x13, 1),
	FUNCTION(R3QPI, 0, 0x44, 0x13, 5), FUNCTION(R3QPI, 1, 0x45, 0x13, 6),
	{}
};

static const struct function ivb_functions[] = {
	FUNCTION(MAP, 0, 0x1e, 0x0b, 0),
	FUNCTION(HA, 0, 0x30, 0x0e, 1), FUNCTION(HA, 1, 0x38, 0x1c, 1),
	FUNCTION(IMC, 0, 0xb4, 0x10, 4), FUNCTION(DECODER, 0, 0xaa, 0x0f, 2),
	FUNCTION(IMC, 1, 0xb5, 0x10, 5), FUNCTION(DECODER, 1, 0xab, 0x0f, 3),
	FUNCTION(IMC, 2, 0xb0, 0x10, 0), FUNCTION(DECODER, 2, 0xac, 0x0f, 4),
	FUNCTION(IMC, 3, 0xb1, 0x10, 1), FUNCTION(DECODER, 3, 0xad, 0x0f, 5),
	FUNCTION(IMC, 4, 0xf4, 0x1e, 4), FUNCTION(DECODER, 4, 0x6a, 0x1d, 2),
	FUNCTION(IMC, 5, 0xf5, 0x1e, 5), FUNCTION(DECODER, 5, 0x6b, 0x1d, 3),
	FUNCTION(IMC, 6, 0xf0, 0x1e, 0), FUNCTION(DECODER, 6, 0x6c, 0x1d, 4),
	FUNCTION(IMC, 7, 0xf1, 0x1e, 1), FUNCTION(DECODER, 7, 0x6d, 0x1d, 5),
	FUNCTION(QPI, 0, 0x32, 0x08, 2), FUNCTION(LINK, 0, 0x80, 0x08, 0),
	FUNCTION(QPI, 1, 0x33, 0x09, 2), FUNCTION(LINK, 1, 0x90, 0x09, 0),
	FUNCTION(QPI, 2, 0x3a, 0x18, 2, LARGEST), FUNCTION(LINK, 2, 0x40, 0x18, 0, LARGEST),
	FUNCTION(R2PCIE, 0, 0x34, 0x13, 1),
	FUNCTION(R3QPI, 0, 0x36, 0x13, 5), FUNCTION(R3QPI, 1, 0x37, 0x13, 6),
	FUNCTION(R3QPI, 2, 0x3e, 0x12, 5, LARGEST),
	FUNCTION(IRP, 0, 0x39, 0x05, 6),
	/* A PCU function that one published table takes for the third QPI link. */
	FUNCTION(OTHER, 0, 0xc2, 0x0a, 2),
	{}
};

static const struct function hsw_functions[] = {
	FUNCTION(MAP, 0, 0x1e, 0x10, 5), FUNCTION(CAPS, 0, 0xc0, 0x1e, 3),
	FUNCTION(HA, 0, 0x30, 0x12, 1), FUNCTION(HA, 1, 0x38, 0x12, 5),
	FUNCTION(IMC, 0, 0xb0, 0x14, 0), FUNCTION(DECODER, 0, 0xaa, 0x13, 2),
	FUNCTION(IMC, 1, 0xb1, 0x14, 1), FUNCTION(DECODER, 1, 0xab, 0x13, 3),
	FUNCTION(IMC, 2, 0xb4, 0x15, 0, LARGEST), FUNCTION(DECODER, 2, 0xac, 0x13, 4, LARGEST),
	FUNCTION(IMC, 3, 0xb5, 0x15, 1, LARGEST), FUNCTION(DECODER, 3, 0xad, 0x13, 5, LARGEST),
	FUNCTION(IMC, 4, 0xd0, 0x17, 0), FUNCTION(DECODER, 4, 0x6a, 0x16, 2),
	FUNCTION(IMC, 5, 0xd1, 0x17, 1), FUNCTION(DECODER, 5, 0x6b, 0x16, 3),
	FUNCTION(IMC, 6, 0xd4, 0x18, 0, LARGEST), FUNCTION(DECODER, 6, 0x6c, 0x16, 4, LARGEST),
	FUNCTION(IMC, 7, 0xd5, 0x18, 1, LARGEST), FUNCTION(DECODER, 7, 0x6d, 0x16, 5, LARGEST),
	FUNCTION(QPI, 0, 0x32, 0x08, 2), FUNCTION(LINK, 0, 0x80, 0x08, 0),
	FUNCTION(QPI, 1, 0x33, 0x09, 2), FUNCTION(LINK, 1, 0x90, 0x09, 0),
	FUNCTION(QPI, 2, 0x3a, 0x0a, 2, LARGEST), FUNCTION(LINK, 2, 0x40, 0x0a, 0, LARGEST),
	FUNCTION(R2PCIE, 0, 0x34, 0x10, 1),
	FUNCTION(R3QPI, 0, 0x36, 0x0b, 1), FUNCTION(R3QPI, 1, 0x37, 0x0b, 2),
	FUNCTION(R3QPI, 2, 0x3e, 0x0b, 5, LARGEST),
	FUNCTION(IRP, 0, 0x39, 0x05, 6),
	{}
};

static const struct function de_functions[] = {
	FUNCTION(MAP, 0, 0x1e, 0x10, 5), FUNCTION(CAPS, 0, 0xc0, 0x1e, 3),
	FUNCTION(HA, 0, 0x30, 0x12, 1),
	FUNCTION(IMC, 0, 0xb0, 0x14, 0), FUNCTION(DECODER, 0, 0xaa, 0x13, 2),
	FUNCTION(IMC, 1, 0xb1, 0x14, 1), FUNCTION(DECODER, 1, 0xab, 0x13, 3),
	FUNCTION(IMC, 2, 0xb4, 0x15, 0), FUNCTION(DECODER, 2, 0xac, 0x13, 4),
	FUNCTION(IMC, 3, 0xb5, 0x15, 1), FUNCTION(DECODER, 3, 0xad, 0x13, 5),
	FUNCTION(R2PCIE, 0, 0x34, 0x10, 1),
	FUNCTION(R3QPI, 0, 0x36, 0x0b, 1), FUNCTION(R3QPI, 1, 0x37, 0x0b, 2),
	FUNCTION(IRP, 0, 0x39, 0x05, 6),
	{}
};

#define ONLY(event, counters)	{ event, 0, counters }
#define THE_REST(counters)	{ 0x00, 0xff, counters }

static const struct constraint snb_cbox_limits[] = {
	ONLY(0x00, 0xf), ONLY(0x01, 0x1), ONLY(0x11, 0x1), ONLY(0x36, 0x1), ONLY(0x3b, 0x1),
	{ 0x1b, 0x1e, 0xc }, ONLY(0x1f, 0xe), THE_REST(0x3)
};

static const struct constraint hsw_cbox_limits[] = {
	ONLY(0x01, 0x1), ONLY(0x09, 0x1), ONLY(0x11, 0x1), ONLY(0x36, 0x1), ONLY(0x3b, 0x1),
	ONLY(0x3e, 0x1), ONLY(0x38, 0x3), THE_REST(0xf)
};

static const struct constraint bdx_cbox_limits[] = {
	ONLY(0x11, 0x1), ONLY(0x36, 0x1), ONLY(0x3e, 0x1), ONLY(0x09, 0x3), THE_REST(0xf)
};

/* Sandy Bridge's list is this one without its first entry. */
static const struct constraint ivb_r2pcie_limits[] = {
	ONLY(0x13, 0x1), ONLY(0x12, 0x1), ONLY(0x23, 0x1), ONLY(0x25, 0x1), { 0x10, 0x11, 0x3 },
	ONLY(0x24, 0x3), ONLY(0x26, 0x3), ONLY(0x28, 0x3), { 0x32, 0x34, 0x3 }, THE_REST(0xf)
};

/* Broadwell's list is this one without its first two entries. */
static const struct constraint hsw_r2pcie_limits[] = {
	ONLY(0x24, 0x1), ONLY(0x27, 0x1), ONLY(0x13, 0x1), ONLY(0x23, 0x1), ONLY(0x25, 0x1),
	ONLY(0x2a, 0x1), { 0x10, 0x11, 0x3 }, ONLY(0x26, 0x3), { 0x28, 0x2d, 0x3 },
	{ 0x32, 0x35, 0x3 }, THE_REST(0xf)
};

/* Before Haswell the list lacks its first entry. */
static const struct constraint hsw_r3qpi_limits[] = {
	{ 0x2a, 0x2b, 0x1 }, ONLY(0x13, 0x1), ONLY(0x01, 0x7), { 0x07, 0x0e, 0x7 }, THE_REST(0x3)
};

static const struct constraint hsw_ha_limits[] = {
	{ 0x61, 0x62, 0x7 }, { 0x64, 0x65, 0x7 }, THE_REST(0xf)
};

static const struct constraint bdx_pcu_limits[] = { { 0x00, 0x7f, 0xf }, THE_REST(0xe) };

#define LAYOUT(...)	(&(const struct layout) { __VA_ARGS__ })

#define PCI_BOX(width, mask, ...) \
	LAYOUT(.bits = width, .event_mask = mask, .box_control = 0xf4, .status = 0xf8, __VA_ARGS__)
#define PCI_CONTROLS	.control = { 0xd8, 0xdc, 0xe0, 0xe4 }
#define PCI_FOUR	PCI_CONTROLS, .counter = { 0xa0, 0xa8, 0xb0, 0xb8 }
#define PCI_THREE	.control = { 0xd8, 0xdc, 0xe0 }, .counter = { 0xa0, 0xa8, 0xb0 }
#define PCI_IMC		.control = { 0xd8, 0xdc, 0xe0, 0xe4, 0xf0 }, \
			.counter = { 0xa0, 0xa8, 0xb0, 0xb8, 0xd0 }

#define SNB_CBOX \
	.control = { 0xd10, 0xd11, 0xd12, 0xd13 }, .counter = { 0xd16, 0xd17, 0xd18, 0xd19 }, \
	.box_control = 0xd04, .stride = 0x20, .bits = 44, .constraints = snb_cbox_limits
#define SNB_PCU \
	.control = { 0xc30, 0xc31, 0xc32, 0xc33 }, .counter = { 0xc36, 0xc37, 0xc38, 0xc39 }, \
	.box_control = 0xc24, .filter = { 0xc34 }, .filter_mask = { ~0U }, .msr_instances = 1, \
	.bits = 48
#define SNB_UBOX \
	.control = { 0xc10, 0xc11, 0, 0, 0xc08 }, .counter = { 0xc16, 0xc17, 0, 0, 0xc09 }, \
	.msr_instances = 1, .bits = 44

#define HSW_CBOX \
	.control = { 0xe01, 0xe02, 0xe03, 0xe04 }, .counter = { 0xe08, 0xe09, 0xe0a, 0xe0b }, \
	.box_control = 0xe00, .status = 0xe07, .stride = 0x10, .filter = { 0xe05, 0xe06 }, \
	.filter_mask = { 0x00fe03ff, 0xfff0ffff }, .bits = 48, .event_mask = 0xff8cffff
#define HSW_SBOX \
	.control = { 0x721, 0x722, 0x723, 0x724 }, .counter = { 0x726, 0x727, 0x728, 0x729 }, \
	.box_control = 0x720, .status = 0x725, .stride = 0xa, .msr_instances = 4, \
	.event_mask = 0xff8cffff
#define HSW_PCU \
	.control = { 0x711, 0x712, 0x713, 0x714 }, .counter = { 0x717, 0x718, 0x719, 0x71a }, \
	.box_control = 0x710, .status = 0x716, .filter = { 0x715 }, .filter_mask = { ~0U }, \
	.msr_instances = 1, .bits = 48, .event_mask = 0xdf84c0ff
#define HSW_UBOX \
	.control = { 0x705, 0x706, 0, 0, 0x703 }, .counter = { 0x709, 0x70a, 0, 0, 0x704 }, \
	.status = 0x708, .msr_instances = 1, .event_mask = 0x1f84ffff

/* In a global box, the configuration register stands in the place of a filter. */
#define HSW_AND_LATER \
	[XEON_IMC] = PCI_BOX(48, 0xff84ffff, PCI_IMC), \
	[XEON_HA] = PCI_BOX(48, 0xff84ffff, PCI_FOUR, .constraints = hsw_ha_limits), \
	[XEON_QPI] = PCI_BOX(48, 0xffa4ffff, PCI_FOUR), \
	[XEON_IRP] = PCI_BOX(48, 0xff84ffff, PCI_FOUR), \
	[XEON_GLOBAL] = LAYOUT(.msr_instances = 1, .box_control = 0x700, .status = 0x701, \
			       .filter = { 0x702 })

#define BROADWELL \
	[XEON_R2PCIE] = PCI_BOX(48, 0xff84ffff, PCI_FOUR, .constraints = hsw_r2pcie_limits + 2), \
	[XEON_R3QPI] = PCI_BOX(48, 0xff84ffff, PCI_THREE, .constraints = hsw_r3qpi_limits), \
	[XEON_CBOX] = LAYOUT(HSW_CBOX, .msr_instances = 24, .constraints = bdx_cbox_limits), \
	[XEON_SBOX] = LAYOUT(HSW_SBOX, .bits = 48), \
	[XEON_PCU] = LAYOUT(HSW_PCU, .constraints = bdx_pcu_limits), \
	[XEON_UBOX] = LAYOUT(HSW_UBOX, .bits = 48)

static const struct generation snb = {
	.name = "snb", .id = XEON_SNB, .model = 0x2d,
	.id_prefix = 0x3c00, .functions = snb_functions, .first_slice_id = 0x3ce8,
	.energy_unit = 16, .link_rate = 5, .dram_khz = 800000, .pcu_khz = 800000,
	.layouts = {
		[XEON_IMC] = PCI_BOX(48, 0xff84ffff, PCI_IMC),
		[XEON_HA] = PCI_BOX(48, 0xff84ffff, PCI_FOUR),
		[XEON_QPI] = PCI_BOX(48, 0xffa4ffff, PCI_FOUR),
		[XEON_R2PCIE] = PCI_BOX(44, 0xff84ffff, PCI_FOUR,
					.constraints = ivb_r2pcie_limits + 1),
		[XEON_R3QPI] = PCI_BOX(44, 0xff84ffff, PCI_THREE,
				       .constraints = hsw_r3qpi_limits + 1),
		[XEON_CBOX] = LAYOUT(SNB_CBOX, .msr_instances = 8, .event_mask = 0xff8cffff,
				     .filter = { 0xd14 }, .filter_mask = { 0xfffffc1f }),
		[XEON_PCU] = LAYOUT(SNB_PCU, .event_mask = 0xdf84c0ff),
		[XEON_UBOX] = LAYOUT(SNB_UBOX, .event_mask = 0x1f84ffff),
	},
};

static const struct generation ivb = {
	.name = "ivb", .id = XEON_IVB, .model = 0x3e,
	.id_prefix = 0x0e00, .functions = ivb_functions, .first_slice_id = 0x0ee0,
	.energy_unit = 16, .link_rate = 5, .dram_khz = 933333, .pcu_khz = 800000,
	.layouts = {
		[XEON_IMC] = PCI_BOX(48, 0xff04ffff, PCI_IMC),
		[XEON_HA] = PCI_BOX(48, 0xff04ffff, PCI_FOUR),
		[XEON_QPI] = PCI_BOX(48, 0xff24ffff, PCI_FOUR),
		[XEON_R2PCIE] = PCI_BOX(44, 0xff04ffff, PCI_FOUR, .constraints = ivb_r2pcie_limits),
		[XEON_R3QPI] = PCI_BOX(44, 0xff04ffff, PCI_THREE,
				       .constraints = hsw_r3qpi_limits + 1),
		[XEON_IRP] = PCI_BOX(48, 0xff04ffff, PCI_CONTROLS,
				     .counter = { 0xa0, 0xb0, 0xb8, 0xc0 }),
		[XEON_CBOX] = LAYOUT(SNB_CBOX, .msr_instances = 15, .event_mask = 0xff0cffff,
				     .filter = { 0xd14, 0xd1a },
				     .filter_mask = { 0x007e01ff, 0xfff0ffff }),
		[XEON_PCU] = LAYOUT(SNB_PCU, .status = 0xc35, .event_mask = 0xdf04c0ff),
		[XEON_UBOX] = LAYOUT(SNB_UBOX, .status = 0xc15, .event_mask = 0x1f04ffff),
		[XEON_GLOBAL] = LAYOUT(.msr_instances = 1, .box_control = 0xc00, .status = 0xc01,
				       .filter = { 0xc06 }),
	},
};

static const struct generation hsw = {
	.name = "hsw", .id = XEON_HSW, .model = 0x3f,
	.id_prefix = 0x2f00, .functions = hsw_functions, .first_slice_id = 0x2fe0,
	.energy_unit = 14, .link_rate = 7, .dram_khz = 1066667, .pcu_khz = 800000,
	.small_die_sboxes = 2,
	.layouts = {
		HSW_AND_LATER,
		[XEON_R2PCIE] = PCI_BOX(48, 0xff84ffff, PCI_FOUR, .constraints = hsw_r2pcie_limits),
		[XEON_R3QPI] = PCI_BOX(44, 0xff84ffff, PCI_THREE, .constraints = hsw_r3qpi_limits),
		[XEON_CBOX] = LAYOUT(HSW_CBOX, .msr_instances = 18, .constraints = hsw_cbox_limits),
		[XEON_SBOX] = LAYOUT(HSW_SBOX, .bits = 44),
		[XEON_PCU] = LAYOUT(HSW_PCU),
		[XEON_UBOX] = LAYOUT(HSW_UBOX, .bits = 44, .filter = { 0x707 },
				     .filter_mask = { 0x3f }),
	},
};

static const struct generation bdw = {
	.name = "bdw", .id = XEON_BDW, .model = 0x4f,
	.id_prefix = 0x6f00, .functions = hsw_functions, .first_slice_id = 0x6fe0,
	.energy_unit = 14, .link_rate = 7, .dram_khz = 1200000, .pcu_khz = 1000000,
	.layouts = { HSW_AND_LATER, BROADWELL },
};

static const struct generation de = {
	.name = "de", .id = XEON_DE, .model = 0x56,
	.id_prefix = 0x6f00, .functions = de_functions, .first_slice_id = 0x6fe0,
	.energy_unit = 14, .dram_khz = 1066667, .pcu_khz = 800000,
	.layouts = { HSW_AND_LATER, BROADWELL },
};

/* Any other processor gets energy and temperature alone. */
static const struct generation other = {
	.name = "other", .id = XEON_NO_UNCORE, .energy_unit = 14,
	.functions = (const struct function[]) { {} },
};

const struct generation *xm_find_generation(unsigned int model)
{
	static const struct generation *const xeons[] = { &snb, &ivb, &hsw, &bdw, &de };
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(xeons); i++)
		if (xeons[i]->model == model)
			return xeons[i];
	return &other;
}
