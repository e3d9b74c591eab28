// SPDX-License-Identifier: GPL-2.0
#include <linux/err.h>
#include <linux/mm.h>
#include <linux/slab.h>

#include "compat.h"
#include "topology_folder.h"

static struct attribute cpu_list_file = { .name = "cpu_list", .mode = 0444 };
static struct attribute threads_file = { .name = "threads", .mode = 0444 };

static ssize_t folder_show(struct kobject *kobj, struct attribute *attr, char *page)
{
	struct tp_folder *folder = container_of(kobj, struct tp_folder, kobj);
	int length;

	if (attr == &cpu_list_file)
		return tp_group_print_cpus(folder->group, page, PAGE_SIZE);

	if (attr == &threads_file)
		length = scnprintf(page, TP_FIELD_SIZE, "%u", tp_group_size(folder->group));
	else
		length = tp_field_print(container_of(attr, struct tp_field, attr), folder->object,
					page, TP_FIELD_SIZE);
	page[length] = '\n';
	return length + 1;
}

static void folder_release(struct kobject *kobj)
{
	kfree(container_of(kobj, struct tp_folder, kobj));
}

static const struct sysfs_ops folder_ops = { .show = folder_show };

static tp_kobj_type_t folder_type = {
	.release = folder_release,
	.sysfs_ops = &folder_ops,
};

static bool has_value(const struct tp_field *field, const void *object)
{
	char start[2];

	return tp_field_print(field, object, start, sizeof(start));
}

struct tp_folder *tp_folder_create(struct kobject *parent, const char *name,
				   const struct tp_field *fields, const void *object)
{
	struct tp_folder *folder = kzalloc(sizeof(*folder), GFP_KERNEL);
	int error;

	if (!folder)
		return ERR_PTR(-ENOMEM);

	folder->object = object;
	error = kobject_init_and_add(&folder->kobj, &folder_type, parent, "%s", name);
	for (; !error && fields && fields->attr.name; fields++)
		if (has_value(fields, object))
			error = sysfs_create_file(&folder->kobj, &fields->attr);
	if (!error)
		return folder;

	tp_folder_remove(folder);
	return ERR_PTR(error);
}

void tp_folder_remove(struct tp_folder *folder)
{
	if (IS_ERR_OR_NULL(folder))
		return;
	if (folder->kobj.state_in_sysfs)
		kobject_del(&folder->kobj);
	kobject_put(&folder->kobj);
}

int tp_folder_add_group(struct tp_folder *folder, const struct tp_group *group)
{
	int error;

	folder->group = group;
	error = sysfs_create_file(&folder->kobj, &cpu_list_file);
	if (!error && group->kind >= TP_GROUP_CACHE)
		error = sysfs_create_file(&folder->kobj, &threads_file);
	return error;
}
