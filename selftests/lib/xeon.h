/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Drives the Xeon model from a test in the guest; see Documentation/model.md. A function that
 * cannot return an error fails the test instead.
 */
#ifndef SELFTESTS_XEON_H
#define SELFTESTS_XEON_H

#include <stdbool.h>

#include "../model/rates.h"
#include "textfile.h"

#define XEON_FILES	"/proc/xeon_model"
#define XEON_MAX_BOXES	512

/* A box with counters that software can find, as the model sees it. */
struct xeon_box {
	unsigned int package;
	char name[16];
	enum xeon_kind kind;
	unsigned int index;
	char address[16];		/* PCI, or "msr" */
	unsigned int counters, bits, event_mask;
	unsigned int live;		/* 0 for a channel without DIMMs */
	unsigned int frozen;
	unsigned int filter[2];
	unsigned int control[XEON_COUNTERS];
	unsigned long long count[XEON_COUNTERS];
};

/*
 * Unloads topoprobe and perf's drivers, loads the model if need be, and plugs in a new machine.
 * @description holds the model's commands, such as "builtin" or "builtin\nhide all qpi".
 */
void xeon_start(const char *description, ...) PRINTF_LIKE(1, 2);

/* The text of a listing such as "xeon-e5-2697-v3", or NULL if the recordings are not here. */
const char *xeon_listing(const char *name);

void xeon_do(const char *commands, ...) PRINTF_LIKE(1, 2);

/* Runs the workload for so many microseconds, then outwaits the age that sysfs allows itself. */
void xeon_step(uint64_t steps);

/* A value from the model's status, such as "pci_reads" or "package1.memory_read_bytes". */
uint64_t xeon_status(const char *key, ...) PRINTF_LIKE(1, 2);

/* Fills @boxes, which has XEON_MAX_BOXES entries, and returns how many there are. */
unsigned int xeon_boxes(struct xeon_box *boxes);
struct xeon_box xeon_box(unsigned int package, const char *name);

/* The enabled counter that holds @event, or -1. */
int xeon_counter_of(const struct xeon_box *box, uint32_t event);

/* What an event counts in one step, unless its rate was set. @filter is as perf's config1. */
uint64_t xeon_box_rate(const struct xeon_box *box, uint32_t event, uint64_t filter);
uint64_t xeon_package_rate(unsigned int package, enum xeon_kind kind, uint32_t event,
			   uint64_t filter);

/* topoprobe and xeon_model come from the build, without their soft dependencies. */
int module_try_load(const char *name, const char *parameters);
void module_load(const char *name, const char *parameters);
/* Does nothing if it is not loaded. */
void module_unload(const char *name);

/* These return 0 or an errno. */
int try_online(unsigned int cpu, bool online);
int try_monitor(bool on);

void set_monitor(bool on);
void stay_on_first_cpu(void);

#endif
