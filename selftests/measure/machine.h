/* SPDX-License-Identifier: GPL-2.0 */
/* The fixture of the tests in a guest: a new machine, the module, and a scratch folder. */
#ifndef MEASURE_MACHINE_H
#define MEASURE_MACHINE_H

#include <math.h>
#include <sys/stat.h>

#include <kselftest_harness.h>

#include "result.h"

static inline void start_machine(const char *description, const char *parameters)
{
	xeon_start("%s", description);
	xeon_do("reset");
	module_load("topoprobe", format("gid=%d %s", USERS, parameters));

	/* The first two stand in for udev. */
	if (chown("/dev/topoprobe", 0, USERS) || chmod("/dev/topoprobe", 0640) ||
	    chmod(XEON_FILES "/control", 0222))
		ksft_exit_fail_msg("cannot set the modes\n");
}

/* A word for "marked", by which another tool takes the counter of the package's memory reads. */
static inline const char *overwriting(unsigned int package)
{
	struct xeon_box box = xeon_box(package, "imc0");

	return format("'model=write %u imc0 ctl%d 0x400001'", package,
		      xeon_counter_of(&box, XEON_CAS_READ));
}

FIXTURE(machine) {};

FIXTURE_SETUP(machine)
{
	enter_scratch_folder();
	start_machine("builtin", "");
}

FIXTURE_TEARDOWN(machine)
{
}

#endif
