/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A sysfs folder that shows one decoded struct, and the CPUs of a group. It is
 * no tp_dir, since a group owner costs memory for each of the many files.
 */
#ifndef TP_INTERFACE_TOPOLOGY_FOLDER_H
#define TP_INTERFACE_TOPOLOGY_FOLDER_H

#include <linux/kobject.h>

#include "topology/fields.h"
#include "topology/topology.h"

/*
 * @object and @group must stay until the folder is removed. That waits for
 * those who are reading, and a file that stays open fails from then on.
 */
struct tp_folder {
	struct kobject kobj;
	const void *object;
	const struct tp_group *group;
};

/* Has a file for each of @fields that @object has a value for. Returns an ERR_PTR. */
struct tp_folder *tp_folder_create(struct kobject *parent, const char *name,
				   const struct tp_field *fields, const void *object);
void tp_folder_remove(struct tp_folder *folder);

/* Adds cpu_list, and for a cache also threads. */
int tp_folder_add_group(struct tp_folder *folder, const struct tp_group *group);

#endif
