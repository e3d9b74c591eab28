/* SPDX-License-Identifier: GPL-2.0 */
/* Calls to /dev/topoprobe. Those named try_* return 0 or an errno; the others fail the test. */
#ifndef SELFTESTS_UNCORE_DEVICE_H
#define SELFTESTS_UNCORE_DEVICE_H

#include <fcntl.h>
#include <topoprobe.h>

#include "xeon.h"

#define DEVICE		"/dev/topoprobe"
#define MAX_PACKAGES	16

/* Where the latest claim or named event was refused. */
extern struct topoprobe_refusal refusal;

int device_open(int flags);
int try_call(int fd, unsigned long command, void *request);
int try_command(int fd, unsigned long command);

struct topoprobe_event event_in(const struct xeon_box *box, uint64_t config, uint64_t filter);
struct topoprobe_event event_at(unsigned int package, const char *box, uint64_t config);

int try_claim(int fd, const struct topoprobe_event *events, unsigned int count, const char *label);
/* Returns a new descriptor whose claim is running. */
int claim(const struct topoprobe_event *events, unsigned int count);
int claim_one(struct topoprobe_event event);
int try_claim_one(struct topoprobe_event event);

int try_sample(int fd, unsigned int first, unsigned int count, struct topoprobe_value *values);
struct topoprobe_value sample(int fd, unsigned int index);

int try_add_named(const char *name, const char *text, struct topoprobe_event event);
int try_remove_named(const char *name);
struct topoprobe_take_back take_back(void);

struct topoprobe_package totals_of(unsigned int package, unsigned int flags);
/* Fills @boxes, which has XEON_MAX_BOXES entries, and returns how many there are. */
unsigned int list_boxes(struct topoprobe_box *boxes);

#endif
