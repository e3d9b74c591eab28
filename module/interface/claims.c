// SPDX-License-Identifier: GPL-2.0
/* The commands that claim counters, for a descriptor or under a name. */
#include <linux/ctype.h>
#include <linux/mm.h>
#include <linux/sched.h>
#include <linux/slab.h>

#include "interface.h"
#include "ioctl.h"

/* These are safe in a file name, a list of words and a metric's label. */
static bool is_name_char(char c)
{
	return isascii(c) && (isalnum(c) || c == '_' || c == '-' || c == '.');
}

static bool is_text_char(char c)
{
	return isascii(c) && isprint(c);
}

static bool is_string_of(bool (*allowed)(char c), const char *string, size_t size)
{
	size_t i;

	for (i = 0; i < size && string[i]; i++)
		if (!allowed(string[i]))
			return false;
	return i < size;
}

static bool is_event_name(const char *name)
{
	return is_string_of(is_name_char, name, TOPOPROBE_NAME_SIZE) && isalnum(name[0]);
}

static void name_owner(struct tp_owner *owner, char *label)
{
	char *c;

	if (!label[0]) {
		snprintf(label, TOPOPROBE_NAME_SIZE, "%.*s", TASK_COMM_LEN, current->comm);
		for (c = label; *c; c++)
			if (!is_name_char(*c))
				*c = '_';
	}
	snprintf(owner->name, sizeof(owner->name), "%s[%d]", label, task_tgid_nr(current));
}

static int claim(struct tp_file *file, struct topoprobe_claim *request,
		 const struct topoprobe_event *events)
{
	struct topoprobe_value *values;
	int err;

	mutex_lock(&tp_lock);
	err = tp_owner_status(&file->owner);
	mutex_unlock(&tp_lock);
	if (!err)
		return -EALREADY;

	values = kvcalloc(request->count, sizeof(*values), GFP_KERNEL_ACCOUNT);
	if (!values)
		return -ENOMEM;
	name_owner(&file->owner, request->label);
	err = tp_owner_claim(&file->owner, events, request->count,
			     request->flags & TOPOPROBE_CLAIM_START, &request->refusal);
	if (!err)
		swap(file->values, values);
	kvfree(values);
	return err;
}

static int check_and_claim(struct tp_file *file, struct topoprobe_claim *request)
{
	struct topoprobe_event *events;
	int err;

	if (request->reserved)
		return -EOPNOTSUPP;
	if (!request->count || !is_string_of(is_name_char, request->label, sizeof(request->label)))
		return -EINVAL;
	if (request->count > TOPOPROBE_MAX_CLAIM_EVENTS)
		return -EDQUOT;
	events = vmemdup_user(u64_to_user_ptr(request->events), request->count * sizeof(*events));
	if (IS_ERR(events))
		return PTR_ERR(events);

	mutex_lock(&file->lock);
	err = claim(file, request, events);
	mutex_unlock(&file->lock);
	kvfree(events);
	return err;
}

/* Only a refusal is written back, so nothing can fail once the counters are held. */
static int reply_refusal(struct tp_call *call, const struct topoprobe_refusal *refusal, int err)
{
	size_t offset = (const void *)refusal - (const void *)&call->request;

	return err && copy_to_user(call->user + offset, refusal, sizeof(*refusal)) ? -EFAULT : err;
}

int tp_ioctl_claim(struct tp_call *call)
{
	struct topoprobe_claim *request = &call->request.claim;

	request->refusal = (struct topoprobe_refusal) { TOPOPROBE_NO_EVENT };
	return reply_refusal(call, &request->refusal, check_and_claim(call->file, request));
}

int tp_ioctl_sample(struct tp_call *call)
{
	const struct topoprobe_sample *request = &call->request.sample;
	struct tp_file *file = call->file;
	int err;

	mutex_lock(&file->lock);
	err = tp_owner_sample(&file->owner, request, file->values);
	if (!err)
		err = tp_copy_out(u64_to_user_ptr(request->values), file->values,
				  request->count * sizeof(*file->values));
	mutex_unlock(&file->lock);
	return err;
}

int tp_ioctl_start(struct tp_call *call)
{
	return tp_owner_apply(&call->file->owner, tp_tally_start);
}

int tp_ioctl_stop(struct tp_call *call)
{
	return tp_owner_apply(&call->file->owner, tp_tally_stop);
}

int tp_ioctl_reset(struct tp_call *call)
{
	return tp_owner_apply(&call->file->owner, tp_tally_reset);
}

int tp_ioctl_release(struct tp_call *call)
{
	struct tp_file *file = call->file;
	int err;

	mutex_lock(&file->lock);
	err = tp_owner_release(&file->owner);
	kvfree(file->values);
	file->values = NULL;
	mutex_unlock(&file->lock);
	return err;
}

int tp_ioctl_add_named(struct tp_call *call)
{
	struct topoprobe_add_named *request = &call->request.add_named;
	int err = -EINVAL;

	request->refusal = (struct topoprobe_refusal) { TOPOPROBE_NO_EVENT };
	if (is_event_name(request->name) &&
	    is_string_of(is_text_char, request->text, sizeof(request->text)))
		err = tp_named_add(request->name, request->text, &request->event,
				   &request->refusal);
	return reply_refusal(call, &request->refusal, err);
}

int tp_ioctl_remove_named(struct tp_call *call)
{
	const char *name = call->request.remove_named.name;

	return is_event_name(name) ? tp_named_remove(name) : -EINVAL;
}

int tp_ioctl_take_back(struct tp_call *call)
{
	struct topoprobe_take_back *request = &call->request.take_back;

	/* Find out that the answer can be written before there is one. */
	if (tp_reply(call, 0))
		return -EFAULT;
	tp_owners_take_back(request);
	return tp_reply(call, 0);
}
