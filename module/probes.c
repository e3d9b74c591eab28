// SPDX-License-Identifier: GPL-2.0
/*
 * Kbuild compiles this once for each PROBE_NAME, and defines HAVE_NAME for
 * compat.h if that works. Version numbers would not do, as distributions backport.
 */
#ifdef PROBE_SYSFS_EMIT
#include <linux/sysfs.h>
const void *probe = sysfs_emit;
#endif

#ifdef PROBE_COPY_STRUCT_FROM_USER
#include <linux/uaccess.h>
const void *probe = copy_struct_from_user;
#endif

#ifdef PROBE_UNSAFE_COPY_TO_USER
#include <linux/uaccess.h>
int probe(void __user *to, const void *from, size_t size)
{
	if (user_access_begin(to, size))
		unsafe_copy_to_user(to, from, size, fault);
fault:
	return 0;
}
#endif

#ifdef PROBE_CPUS_READ_TRYLOCK
#include <linux/cpu.h>
const void *probe = cpus_read_trylock;
#endif

#ifdef PROBE_GET_OWNERSHIP
#include <linux/kobject.h>
const int probe = offsetof(struct kobj_type, get_ownership);
#endif

#ifdef PROBE_HK_TYPE
#include <linux/sched/isolation.h>
const int probe = HK_TYPE_DOMAIN;
#endif

#ifdef PROBE_CONST_GET_OWNERSHIP
#include <linux/kobject.h>
typeof(kobject_get_ownership) probe;
void probe(const struct kobject *kobj, kuid_t *user, kgid_t *group) {}
#endif

#ifdef PROBE_PERF_PMU_CONTEXT
#include <linux/perf_event.h>
const int probe = offsetof(struct perf_event, pmu_ctx);
#endif

#ifdef PROBE_MAX_DIES_PER_PACKAGE
#include <linux/topology.h>
const void *probe = topology_max_dies_per_package;
#endif

#ifdef PROBE_MAX_DIE_PER_PACKAGE
#include <linux/topology.h>
const void *probe = topology_max_die_per_package;
#endif

#ifdef PROBE_CPUID_API_H
#include <asm/cpuid/api.h>
#endif

#ifdef PROBE_CONST_BIN_READ
#include <linux/sysfs.h>
ssize_t read_const(struct file *file, struct kobject *kobj, const struct bin_attribute *attr,
		   char *buf, loff_t offset, size_t count);
const int probe = BUILD_BUG_ON_ZERO(!__same_type(((struct bin_attribute *)0)->read, &read_const));
#endif
