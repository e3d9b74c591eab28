/* SPDX-License-Identifier: GPL-2.0 */
/* The standing totals of all packages at one moment, and what lies between two moments. */
#ifndef CLI_READING_H
#define CLI_READING_H

#include <libtopoprobe/counters.h>
#include <stdbool.h>

#include "cli.h"
#include "count.h"

struct reading {
	unsigned int count;
	struct topoprobe_package *packages;	/* in order of ID */
};

/* Leaves the cause of a failure in topoprobe_error(). */
int reading_take(struct topoprobe_device *device, struct reading *reading);
void reading_free(struct reading *reading);

/* Opens the device and takes a first reading, or reports why not and returns EXIT_FAILURE. */
int reading_open(struct topoprobe_device **device, struct reading *reading);

/* The package with this ID, or no_package, in which every value is absent. */
const struct topoprobe_package *reading_package(const struct reading *reading, unsigned int id);
extern const struct topoprobe_package no_package;

struct span {
	bool present;		/* the machine has this total */
	bool counted;		/* @count is a measurement, though perhaps not of all the time */
	uint64_t count;
	double seconds;
	double coverage;	/* the share of the time that was counted; 1 only if exact */
};

struct span span_between(const struct topoprobe_value *before, const struct topoprobe_value *after);

const char *cli_state_name(enum topoprobe_state state);

/* The first line of a small file, or nothing if it cannot be read. */
struct cli_line {
	char text[4096];
};

__printf(1, 2) struct cli_line cli_read_line(const char *path_format, ...);

#endif
