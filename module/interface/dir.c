// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/user_namespace.h>

#include "dir.h"

static unsigned int gid;
module_param(gid, uint, 0444);
MODULE_PARM_DESC(gid, "The group that may read counts, besides root (default: 0)");

struct tp_dir *tp_root_dir, *tp_metrics_dir;

struct metrics_file {
	struct kobj_attribute attr;
	struct list_head node;
	ssize_t (*show)(void *object, char *buf);
	void *object;
	char name[64];
};

static void dir_release(struct kobject *kobj)
{
	kfree(container_of(kobj, struct tp_dir, kobj));
}

static void dir_get_ownership(tp_owned_kobject_t *kobj, kuid_t *user, kgid_t *group)
{
	kgid_t chosen = make_kgid(&init_user_ns, gid);

	/* An owner other than root costs memory for each file. */
	if (gid_valid(chosen) && !container_of(kobj, struct tp_dir, kobj)->public)
		*group = chosen;
}

static tp_kobj_type_t dir_type = {
	.release = dir_release,
	.sysfs_ops = &kobj_sysfs_ops,
	TP_GET_OWNERSHIP(dir_get_ownership),
};

struct tp_dir *tp_dir_create(struct tp_dir *parent, const struct attribute_group *files,
			     void *object, const char *format, ...)
{
	struct tp_dir *dir = kzalloc(sizeof(*dir), GFP_KERNEL);
	struct va_format name = { format };
	va_list args;
	int err;

	if (!dir)
		return ERR_PTR(-ENOMEM);
	dir->object = object;
	dir->public = parent && parent->public;
	INIT_LIST_HEAD(&dir->node);
	INIT_LIST_HEAD(&dir->children);
	INIT_LIST_HEAD(&dir->metrics);

	va_start(args, format);
	name.va = &args;
	err = kobject_init_and_add(&dir->kobj, &dir_type, parent ? &parent->kobj : kernel_kobj,
				   "%pV", &name);
	va_end(args);
	if (!err && files)
		err = sysfs_create_group(&dir->kobj, files);
	if (err) {
		tp_dir_destroy(dir);
		return ERR_PTR(err);
	}
	if (parent)
		list_add(&dir->node, &parent->children);
	return dir;
}

struct tp_dir *tp_dir_create_public(const struct attribute_group *files, const char *name)
{
	struct tp_dir *dir = tp_dir_create(tp_root_dir, files, NULL, "%s", name);

	if (!IS_ERR(dir))
		dir->public = true;
	return dir;
}

static ssize_t metrics_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	struct metrics_file *file = container_of(attr, struct metrics_file, attr);

	return file->show(file->object, buf);
}

int tp_dir_add_metrics(struct tp_dir *dir, ssize_t (*show)(void *object, char *buf),
		       const char *format, ...)
{
	struct metrics_file *file = kzalloc(sizeof(*file), GFP_KERNEL);
	va_list args;
	int err;

	if (!file)
		return -ENOMEM;
	va_start(args, format);
	vsnprintf(file->name, sizeof(file->name), format, args);
	va_end(args);

	sysfs_attr_init(&file->attr.attr);
	file->attr.attr.name = file->name;
	file->attr.attr.mode = dir->public ? 0444 : TP_MODE_PRIVATE;
	file->attr.show = metrics_show;
	file->show = show;
	file->object = dir->object;
	err = sysfs_create_file(&tp_metrics_dir->kobj, &file->attr.attr);
	if (err)
		kfree(file);
	else
		list_add(&file->node, &dir->metrics);
	return err;
}

void tp_dir_destroy(struct tp_dir *dir)
{
	struct metrics_file *file, *next_file;
	struct tp_dir *child, *next;

	list_for_each_entry_safe(child, next, &dir->children, node)
		tp_dir_destroy(child);
	list_for_each_entry_safe(file, next_file, &dir->metrics, node) {
		sysfs_remove_file(&tp_metrics_dir->kobj, &file->attr.attr);
		kfree(file);
	}
	list_del(&dir->node);
	if (dir->kobj.state_in_sysfs)
		kobject_del(&dir->kobj);
	kobject_put(&dir->kobj);
}
