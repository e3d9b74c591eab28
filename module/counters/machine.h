/* SPDX-License-Identifier: GPL-2.0 */
/* Starts and stops counting, and follows PCI functions, perf's PMUs, sleep and reboot. */
#ifndef TP_COUNTERS_MACHINE_H
#define TP_COUNTERS_MACHINE_H

int tp_machine_init(void);
void tp_machine_exit(void);

#endif
