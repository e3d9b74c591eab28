/* SPDX-License-Identifier: GPL-2.0 */
/* "topoprobe doctor": the checks, and what they find. */
#ifndef CLI_DOCTOR_H
#define CLI_DOCTOR_H

#include "reading.h"

/* The highest that any check finds is the exit status, which health checks rely on. */
enum verdict {
	VERDICT_NOTE = -1,
	VERDICT_OK = 0,
	VERDICT_PARTIAL = 3,
	VERDICT_NOT_COUNTING = 4,
	VERDICT_UNSUPPORTED = 5,
	VERDICT_NO_RIGHTS = 6,
	VERDICT_NO_MODULE = 7,
	VERDICT_UNVERIFIED = 8,
	VERDICT_WRONG = 9,
};

#define NO_PACKAGE (-1)

/* doctor.c. The last two add to the latest finding. */
__printf(4, 5) void doctor_find(const char *check, int package, enum verdict verdict,
				const char *format, ...);
__printf(1, 2) void doctor_advise(const char *format, ...);
void doctor_attach(const char *key, json_t *value);

/* doctor_module.c: returns whether other checks can follow. */
bool doctor_check_module(void);

/* Leaves NULL in *@device if it cannot be opened. */
void doctor_check_rights(struct topoprobe_device **device);

/* doctor_counters.c. @device is NULL without the right to open it. */
void doctor_check_counters(struct topoprobe_device *device);

/* doctor_verify.c */
void doctor_verify(struct topoprobe_device *device, unsigned int mebibytes);

/* doctor_report.c: reports its errors, and returns an exit status. */
int doctor_report(const char *folder, json_t *findings);

#endif
