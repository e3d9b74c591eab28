/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The generations, and the parts that a later one keeps from an earlier one.
 * The figures follow Linux's uncore driver and Intel's event lists. Where those
 * differ on the counters that an event may use, the stricter holds.
 */
#ifndef TP_UNCORE_TABLES_H
#define TP_UNCORE_TABLES_H

#include "generation.h"

extern const struct tp_generation tp_sandybridge, tp_ivybridge, tp_haswell;
extern const struct tp_generation tp_broadwell, tp_broadwell_de;

extern const struct tp_registers tp_pci_registers;
extern const struct tp_registers tp_snb_pcu_registers, tp_snb_ubox_registers;
extern const struct tp_limit tp_snb_cbox_limits[], tp_snb_ha_limits[], tp_snb_pcu_limits[];
extern const struct tp_limit tp_snb_qpi_limits[], tp_snb_r3qpi_limits[];

extern const struct tp_registers tp_hsw_cbox_registers, tp_hsw_sbox_registers;
extern const struct tp_registers tp_hsw_pcu_registers, tp_hsw_ubox_registers;
extern const struct tp_filter_field tp_hsw_cbox_filter[];
extern const struct tp_box_kind tp_hsw_imc, tp_hsw_ha, tp_hsw_qpi, tp_hsw_irp;

#endif
