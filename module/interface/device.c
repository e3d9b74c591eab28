// SPDX-License-Identifier: GPL-2.0
/* /dev/topoprobe: descriptors, and the checks that all commands share. */
#include <linux/capability.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/nospec.h>
#include <linux/seq_file.h>
#include <linux/slab.h>

#include "interface.h"
#include "ioctl.h"

enum right { READER, WRITER, ROOT };

struct command {
	int (*handler)(struct tp_call *call);
	u16 size;
	enum right right;
	u32 flags;
};

#define INDEX(name)	(TOPOPROBE_##name - TOPOPROBE_GET_INFO)
#define SIZE(request)	sizeof(struct topoprobe_##request)

#define TOTALS_FLAGS (TOPOPROBE_TOTALS_ALL | TOPOPROBE_TOTALS_ONE_PACKAGE | \
		      TOPOPROBE_TOTALS_CHECK | TOPOPROBE_TOTALS_BRIEF)

static const struct command commands[] = {
	[INDEX(GET_INFO)] = { tp_ioctl_get_info, SIZE(info), READER },
	[INDEX(GET_BOXES)] = { tp_ioctl_get_boxes, SIZE(boxes), READER },
	[INDEX(GET_TOTALS)] = { tp_ioctl_get_totals, SIZE(totals), READER, TOTALS_FLAGS },
	[INDEX(CLAIM)] = { tp_ioctl_claim, SIZE(claim), WRITER, TOPOPROBE_CLAIM_START },
	[INDEX(SAMPLE)] = { tp_ioctl_sample, SIZE(sample), WRITER, TOPOPROBE_SAMPLE_CHECK },
	[INDEX(START)] = { tp_ioctl_start, SIZE(command), WRITER },
	[INDEX(STOP)] = { tp_ioctl_stop, SIZE(command), WRITER },
	[INDEX(RESET)] = { tp_ioctl_reset, SIZE(command), WRITER },
	[INDEX(RELEASE)] = { tp_ioctl_release, SIZE(command), WRITER },
	[INDEX(ADD_NAMED)] = { tp_ioctl_add_named, SIZE(add_named), ROOT },
	[INDEX(REMOVE_NAMED)] = { tp_ioctl_remove_named, SIZE(remove_named), ROOT },
	[INDEX(TAKE_BACK)] = { tp_ioctl_take_back, SIZE(take_back), ROOT },
};

static long device_ioctl(struct file *file, unsigned int number, unsigned long arg)
{
	unsigned int index = number - TOPOPROBE_GET_INFO;
	const struct command *command;
	struct tp_call call;
	u32 size;
	int err;

	if (index >= ARRAY_SIZE(commands))
		return -ENOTTY;
	command = &commands[array_index_nospec(index, ARRAY_SIZE(commands))];
	if (command->right >= WRITER && !(file->f_mode & FMODE_WRITE))
		return -EBADF;
	if (command->right == ROOT && !capable(CAP_SYS_ADMIN))
		return -EPERM;

	call.file = file->private_data;
	call.user = (void __user *)arg;
	call.size = command->size;
	if (get_user(size, (u32 __user *)call.user))
		return -EFAULT;
	if (size < command->size)
		return -EINVAL;
	if (size > TOPOPROBE_MAX_REQUEST_SIZE)
		return -E2BIG;
	err = copy_struct_from_user(&call.request, command->size, call.user, size);
	if (err)
		return err;
	if (call.request.command.flags & ~command->flags)
		return -EOPNOTSUPP;
	return command->handler(&call);
}

static int device_open(struct inode *inode, struct file *file)
{
	struct tp_file *state = kzalloc(sizeof(*state), GFP_KERNEL_ACCOUNT);

	if (!state)
		return -ENOMEM;
	mutex_init(&state->lock);
	state->owner.revocable = true;
	file->private_data = state;
	return nonseekable_open(inode, file);
}

static int device_release(struct inode *inode, struct file *file)
{
	struct tp_file *state = file->private_data;

	tp_owner_release(&state->owner);
	kvfree(state->values);
	kfree(state);
	return 0;
}

static void device_show_fdinfo(struct seq_file *out, struct file *file)
{
	const struct tp_owner *owner = &((struct tp_file *)file->private_data)->owner;
	unsigned int i;

	mutex_lock(&tp_lock);
	if (owner->tallies)
		seq_printf(out, "topoprobe-owner:\t%s\n", owner->name);
	for (i = 0; i < owner->nr_tallies; i++) {
		const struct topoprobe_event *event = &owner->tallies[i].event;
		char spelling[TOPOPROBE_TEXT_SIZE];

		tp_spell_event(spelling, sizeof(spelling), event);
		seq_printf(out, "topoprobe-event:\tpackage%u %s\n", event->package, spelling);
	}
	mutex_unlock(&tp_lock);
}

static const struct file_operations device_operations = {
	.owner = THIS_MODULE,
	.open = device_open,
	.release = device_release,
	.unlocked_ioctl = device_ioctl,
	/* The layouts are the same, and on x86 so is a pointer argument. */
	.compat_ioctl = device_ioctl,
	.show_fdinfo = device_show_fdinfo,
};

static struct miscdevice device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = KBUILD_MODNAME,
	.fops = &device_operations,
	.mode = 0640,
};

int __init tp_device_init(void)
{
	/* With no padding and sizes like these, 32-bit programs see the same layouts. */
	BUILD_BUG_ON(sizeof(struct topoprobe_value) != 32);
	BUILD_BUG_ON(sizeof(struct topoprobe_event) != 32);
	BUILD_BUG_ON(sizeof(struct topoprobe_box) != 48);
	BUILD_BUG_ON(sizeof(struct topoprobe_package) != 752);
	BUILD_BUG_ON(sizeof(struct topoprobe_claim) != 208);
	BUILD_BUG_ON(sizeof(struct topoprobe_add_named) != 352);

	return misc_register(&device);
}

void tp_device_exit(void)
{
	misc_deregister(&device);
}
