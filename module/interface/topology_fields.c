// SPDX-License-Identifier: GPL-2.0
#include "topology_fields.h"

static int print(struct kobject *kobj, struct attribute *attr, char *text, size_t size)
{
	struct tp_field_file *file = container_of(attr, struct tp_field_file, file.attr);

	return tp_field_print(file->field, tp_dir_object(kobj) + file->offset, text, size);
}

static ssize_t field_show(struct kobject *kobj, struct kobj_attribute *file, char *page)
{
	int length = print(kobj, &file->attr, page, TP_FIELD_SIZE);

	page[length] = '\n';
	return length + 1;
}

static umode_t field_mode(struct kobject *kobj, struct attribute *attr, int index)
{
	char start[2];

	return print(kobj, attr, start, sizeof(start)) ? attr->mode : 0;
}

void tp_field_files_init(struct tp_field_files *files, const struct tp_field *fields,
			 size_t offset)
{
	unsigned int i;

	for (i = 0; fields[i].name; i++) {
		files->files[i] = (struct tp_field_file) {
			.file.attr = { .name = fields[i].name, .mode = 0444 },
			.file.show = field_show,
			.field = &fields[i],
			.offset = offset,
		};
		files->attrs[i] = &files->files[i].file.attr;
	}
	files->group.attrs = files->attrs;
	files->group.is_visible = field_mode;
}
