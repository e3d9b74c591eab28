// SPDX-License-Identifier: GPL-2.0
/* packages/packageN/boxes/. */
#include <linux/cpu.h>

#include "counters/owner.h"
#include "interface.h"
#include "uncore/outsiders.h"

static ssize_t address_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	struct tp_box *box = tp_dir_object(kobj);

	return sysfs_emit(buf, "%s\n", box->address);
}

static ssize_t counters_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	struct tp_box *box = tp_dir_object(kobj);

	return sysfs_emit(buf, "%u\n", box->kind->counters);
}

static ssize_t counter_bits_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	struct tp_box *box = tp_dir_object(kobj);

	return sysfs_emit(buf, "%u\n", box->kind->bits);
}

static ssize_t owners_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	struct tp_box *box = tp_dir_object(kobj);
	bool tools = false;
	size_t length;

	mutex_lock(&tp_lock);
	/* Telling perf's counters from a tool's may take a perf event, so CPUs must stay put. */
	if (cpus_read_trylock()) {
		tools = tp_box_has_tools(box);
		cpus_read_unlock();
	}
	length = tp_box_print_owners(box, NULL, tools ? TP_OTHER_TOOL : NULL, buf, PAGE_SIZE - 1);
	mutex_unlock(&tp_lock);
	buf[length] = '\n';
	return length + 1;
}

static TP_ATTR(address, 0444);
static TP_ATTR(counters, 0444);
static TP_ATTR(counter_bits, 0444);
static TP_ATTR(owners, TP_MODE_PRIVATE);

static struct attribute *box_attrs[] = {
	&address_attr.attr,
	&counters_attr.attr,
	&counter_bits_attr.attr,
	&owners_attr.attr,
	NULL
};

static const struct attribute_group box_files = { .attrs = box_attrs };

int tp_boxes_add(struct tp_dir *package_dir)
{
	struct tp_package *package = package_dir->object;
	struct tp_dir *boxes, *dir;
	struct tp_box *box;

	if (!tp_generation)
		return 0;
	boxes = tp_dir_create(package_dir, NULL, NULL, "boxes");
	if (IS_ERR(boxes))
		return PTR_ERR(boxes);
	tp_for_each_box(box, &package->uncore) {
		if (tp_box_is_energy(box))
			continue;
		dir = tp_dir_create(boxes, &box_files, box, "%s", box->name);
		if (IS_ERR(dir))
			return PTR_ERR(dir);
	}
	return 0;
}
