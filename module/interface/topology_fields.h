/* SPDX-License-Identifier: GPL-2.0 */
/* A table of fields as the files of a tp_dir. A field with no value has no file. */
#ifndef TP_INTERFACE_TOPOLOGY_FIELDS_H
#define TP_INTERFACE_TOPOLOGY_FIELDS_H

#include "dir.h"
#include "topology/fields.h"

struct tp_field_file {
	struct kobj_attribute file;
	const struct tp_field *field;
	size_t offset;
};

struct tp_field_files {
	struct attribute_group group;
	struct attribute *attrs[TP_MAX_FIELDS + 1];
	struct tp_field_file files[TP_MAX_FIELDS];
};

/* The struct that @fields describe lies @offset bytes into the folder's object. */
void tp_field_files_init(struct tp_field_files *files, const struct tp_field *fields,
			 size_t offset);

#endif
