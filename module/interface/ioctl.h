/* SPDX-License-Identifier: GPL-2.0 */
/* What device.c hands to the handlers of its commands. */
#ifndef TP_INTERFACE_IOCTL_H
#define TP_INTERFACE_IOCTL_H

#include <linux/uaccess.h>

#include "counters/owner.h"

/**
 * struct tp_file - an open descriptor
 * @lock: Keeps @values in step with the claim. Taken before all other locks.
 * @owner: Its claim.
 * @values: Room for a sample of the claim, so that sampling allocates nothing.
 */
struct tp_file {
	struct mutex lock; /* see above */
	struct tp_owner owner;
	struct topoprobe_value *values;
};

/**
 * struct tp_call - one ioctl, with its size, flags and rights checked
 * @file: The descriptor.
 * @user: The caller's request.
 * @size: How much of it both sides know.
 * @request: A copy.
 */
struct tp_call {
	struct tp_file *file;
	void __user *user;
	size_t size;
	union {
		struct topoprobe_command command;
		struct topoprobe_info info;
		struct topoprobe_boxes boxes;
		struct topoprobe_totals totals;
		struct topoprobe_claim claim;
		struct topoprobe_sample sample;
		struct topoprobe_add_named add_named;
		struct topoprobe_remove_named remove_named;
		struct topoprobe_take_back take_back;
	} request;
};

/* Writes the request back, and returns @err if that works. */
static inline int tp_reply(struct tp_call *call, int err)
{
	return copy_to_user(call->user, &call->request, call->size) ? -EFAULT : err;
}

/* queries.c */
int tp_ioctl_get_info(struct tp_call *call);
int tp_ioctl_get_boxes(struct tp_call *call);
int tp_ioctl_get_totals(struct tp_call *call);

/* claims.c */
int tp_ioctl_claim(struct tp_call *call);
int tp_ioctl_sample(struct tp_call *call);
int tp_ioctl_start(struct tp_call *call);
int tp_ioctl_stop(struct tp_call *call);
int tp_ioctl_reset(struct tp_call *call);
int tp_ioctl_release(struct tp_call *call);
int tp_ioctl_add_named(struct tp_call *call);
int tp_ioctl_remove_named(struct tp_call *call);
int tp_ioctl_take_back(struct tp_call *call);

#endif
