// SPDX-License-Identifier: GPL-2.0
/* The machine as a whole: processor/, topology/, topology.bin and metrics/topology.prom. */
#include <linux/err.h>
#include <linux/mm.h>

#include "topology.h"
#include "topology/snapshot.h"
#include "topology/topology.h"
#include "topology_fields.h"

static struct tp_field_files processor_files;

struct count_file {
	struct kobj_attribute file;
	unsigned int kind;
};

/* TP_GROUP_MACHINE stands for its CPUs. There is no count, 0, where the BIOS hides cores. */
static unsigned int count_of(const struct attribute *attr)
{
	unsigned int kind = container_of(attr, struct count_file, file.attr)->kind;

	return kind == TP_GROUP_MACHINE ? tp_topology_cpu_count() : tp_topology_count(kind);
}

static ssize_t count_show(struct kobject *kobj, struct kobj_attribute *file, char *page)
{
	unsigned int count = count_of(&file->attr);

	/* The files outlast the CPUs' records while the module is being unloaded. */
	return count ? sysfs_emit(page, "%u\n", count) : -ENODATA;
}

static umode_t count_mode(struct kobject *kobj, struct attribute *attr, int index)
{
	return count_of(attr) ? attr->mode : 0;
}

#define COUNT_FILE(name, kind) \
	struct count_file name##_count = { __ATTR(name, 0444, count_show, NULL), kind }

static COUNT_FILE(packages, TP_GROUP_PACKAGE);
static COUNT_FILE(dies, TP_GROUP_DIE);
static COUNT_FILE(cores, TP_GROUP_CORE);
static COUNT_FILE(cpus, TP_GROUP_MACHINE);
static COUNT_FILE(nodes, TP_GROUP_NODE);

static struct attribute *count_files[] = {
	&packages_count.file.attr,
	&dies_count.file.attr,
	&cores_count.file.attr,
	&cpus_count.file.attr,
	&nodes_count.file.attr,
	NULL
};

static const struct attribute_group counts = {
	.attrs = count_files,
	.is_visible = count_mode,
};

static ssize_t snapshot_read(struct file *file, struct kobject *kobj, tp_bin_attribute_t *attr,
			     char *buffer, loff_t offset, size_t count)
{
	return tp_topology_read_snapshot(buffer, offset, count);
}

static struct bin_attribute snapshot_file = {
	.attr = { .name = TP_SNAPSHOT_FILE, .mode = 0444 },
	.read = snapshot_read,
};

/* A hypervisor chooses the vendor and the brand, quotes and all. */
static int print_label(char *text, const char *name, const char *value)
{
	char *end = text + sprintf(text, "%s=\"", name);

	for (; *value; value++) {
		if (*value == '"' || *value == '\\')
			*end++ = '\\';
		*end++ = *value;
	}
	return end + sprintf(end, "\",") - text;
}

/* Under 1 KiB in all, since struct tp_processor bounds each string. */
static ssize_t metrics_show(void *unused, char *page)
{
	const struct tp_processor *processor = tp_topology_processor();
	struct attribute **count;
	char *end = page;

	end += sprintf(end, "# HELP topoprobe_processor_info The processor, in the labels.\n"
			    "# TYPE topoprobe_processor_info gauge\n"
			    "topoprobe_processor_info{");
	end += print_label(end, "vendor", processor->vendor);
	end += print_label(end, "brand", processor->brand);
	end += print_label(end, "name", processor->name);
	end += print_label(end, "short_name", processor->short_name);
	end += sprintf(end, "family=\"%u\",model=\"%u\",stepping=\"%u\"} 1\n", processor->family,
		       processor->model, processor->stepping);

	for (count = count_files; *count; count++) {
		const char *name = (*count)->name;
		unsigned int value = count_of(*count);

		if (value)
			end += sprintf(end, "# HELP topoprobe_online_%s How many are online.\n"
					    "# TYPE topoprobe_online_%s gauge\n"
					    "topoprobe_online_%s %u\n", name, name, name, value);
	}
	return end - page;
}

static int publish_machine(void)
{
	struct tp_dir *dir;

	tp_field_files_init(&processor_files, tp_processor_fields, 0);
	dir = tp_dir_create(tp_root_dir, &processor_files.group, tp_topology_processor(),
			    "processor");
	if (IS_ERR(dir))
		return PTR_ERR(dir);

	dir = tp_dir_create_public(&counts, "topology");
	return PTR_ERR_OR_ZERO(dir) ?:
	       tp_dir_add_metrics(dir, metrics_show, "topology.prom") ?:
	       sysfs_create_bin_file(&tp_root_dir->kobj, &snapshot_file);
}

int tp_topology_sysfs_init(void)
{
	int error = tp_cpu_dirs_init();

	if (error)
		return error;
	error = publish_machine();
	if (error)
		tp_topology_exit();
	return error;
}

void tp_topology_sysfs_exit(void)
{
	sysfs_remove_bin_file(&tp_root_dir->kobj, &snapshot_file);
	tp_topology_exit();
}
