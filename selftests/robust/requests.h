/* SPDX-License-Identifier: GPL-2.0 */
/* Random requests for /dev/topoprobe: mostly nearly right, and then spoiled here and there. */
#ifndef SELFTESTS_ROBUST_REQUESTS_H
#define SELFTESTS_ROBUST_REQUESTS_H

#include "machine.h"

#define COMMANDS	(TOPOPROBE_TAKE_BACK - TOPOPROBE_GET_INFO + 1)
#define CANARY		0xa5
#define CANARY_BYTES	64

union request {
	struct topoprobe_command command;
	struct topoprobe_info info;
	struct topoprobe_boxes boxes;
	struct topoprobe_totals totals;
	struct topoprobe_claim claim;
	struct topoprobe_sample sample;
	struct topoprobe_add_named add_named;
	struct topoprobe_remove_named remove_named;
	struct topoprobe_take_back take_back;
	unsigned char bytes[512];
};

struct call {
	unsigned long command;
	/* What the module is given. It may be a bad pointer. */
	void *argument;
	/* The request, and a copy from before the call. @size is that of its structure. */
	union request *request, sent;
	size_t size;
	/* Where an array would be written, with canaries in it and after it. NULL if nowhere. */
	unsigned char *array;
	size_t array_size;
};

/* What the module lists before the first random call. */
extern struct topoprobe_box known_boxes[XEON_MAX_BOXES];
extern unsigned int nr_known_boxes;

void requests_prepare(void);
void any_call(struct call *call);

#endif
