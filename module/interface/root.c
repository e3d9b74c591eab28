// SPDX-License-Identifier: GPL-2.0
/* /sys/kernel/topoprobe itself. */
#include "interface.h"

uuid_t tp_load_id __ro_after_init;

static ssize_t abi_version_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%u\n", TOPOPROBE_ABI_VERSION);
}

static ssize_t load_id_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%pUb\n", &tp_load_id);
}

static TP_ATTR(abi_version, 0444);
static TP_ATTR(load_id, 0444);

static struct attribute *root_attrs[] = { &abi_version_attr.attr, &load_id_attr.attr, NULL };
static const struct attribute_group root_files = { .attrs = root_attrs };

int __init tp_root_init(void)
{
	generate_random_uuid(tp_load_id.b);
	tp_root_dir = tp_dir_create(NULL, &root_files, NULL, KBUILD_MODNAME);
	if (IS_ERR(tp_root_dir))
		return PTR_ERR(tp_root_dir);
	tp_metrics_dir = tp_dir_create(tp_root_dir, NULL, NULL, "metrics");
	if (IS_ERR(tp_metrics_dir))
		tp_dir_destroy(tp_root_dir);
	return PTR_ERR_OR_ZERO(tp_metrics_dir);
}

void tp_root_exit(void)
{
	tp_dir_destroy(tp_root_dir);
}
