/* SPDX-License-Identifier: GPL-2.0 */
/* Every difference between kernels. The rest of the module uses the newest names. */
#ifndef TP_COMPAT_H
#define TP_COMPAT_H

#include <linux/cpu.h>
#include <linux/kobject.h>
#include <linux/topology.h>
#include <linux/uaccess.h>
#include <asm/msr.h>

/* Made from probes.c. */
#include "probes.h"

#ifdef HAVE_CPUID_API_H
#include <asm/cpuid/api.h>
#endif

#ifndef HAVE_SYSFS_EMIT
#define sysfs_emit(buf, ...) scnprintf(buf, PAGE_SIZE, __VA_ARGS__)
#endif

#ifndef HAVE_COPY_STRUCT_FROM_USER
/* Only for @size >= @known. */
static inline int tp_copy_struct(void *to, size_t known, const void __user *from, size_t size)
{
	u8 byte;

	while (size > known) {
		if (get_user(byte, (const u8 __user *)from + --size))
			return -EFAULT;
		if (byte)
			return -E2BIG;
	}
	return copy_from_user(to, from, known) ? -EFAULT : 0;
}

#define copy_struct_from_user tp_copy_struct
#endif

/* For a sample's few words, plain stores cost less than copy_to_user() takes to get going. */
static inline int tp_copy_out(void __user *to, const void *from, size_t size)
{
#ifdef HAVE_UNSAFE_COPY_TO_USER
	if (!user_access_begin(to, size))
		return -EFAULT;
	unsafe_copy_to_user(to, from, size, fault);
	user_access_end();
	return 0;
fault:
	user_access_end();
	return -EFAULT;
#else
	return copy_to_user(to, from, size) ? -EFAULT : 0;
#endif
}

/* Callers must do without the lock anyway, whenever a CPU is coming or going. */
#ifndef HAVE_CPUS_READ_TRYLOCK
#define cpus_read_trylock() 0
#endif

/* A member of struct kobj_type. Without it, the counts are for root alone. */
#ifdef HAVE_GET_OWNERSHIP
#define TP_GET_OWNERSHIP(function) .get_ownership = (function)
#else
#define TP_GET_OWNERSHIP(function) .namespace = __builtin_choose_expr(0, function, NULL)
#endif

#ifndef HAVE_HK_TYPE
#define HK_TYPE_DOMAIN	HK_FLAG_DOMAIN
#define HK_TYPE_TICK	HK_FLAG_TICK
#endif

/* The qualifiers that these have in this kernel. */
#define tp_kobj_type_t	typeof(*((struct kobject *)NULL)->ktype)
#ifdef HAVE_CONST_GET_OWNERSHIP
#define tp_owned_kobject_t const struct kobject
#else
#define tp_owned_kobject_t struct kobject
#endif
#ifdef HAVE_CONST_BIN_READ
#define tp_bin_attribute_t const struct bin_attribute
#else
#define tp_bin_attribute_t struct bin_attribute
#endif

/* The timer with which perf rotates the events of this event's PMU and CPU. */
#ifdef HAVE_PERF_PMU_CONTEXT
#define tp_perf_rotation_timer(event) \
	(&container_of((event)->pmu_ctx, struct perf_cpu_pmu_context, epc)->hrtimer)
#else
#define tp_perf_rotation_timer(event) \
	(&container_of((event)->ctx, struct perf_cpu_context, ctx)->hrtimer)
#endif

#ifndef HAVE_MAX_DIES_PER_PACKAGE
#ifdef HAVE_MAX_DIE_PER_PACKAGE
#define topology_max_dies_per_package topology_max_die_per_package
#else
#define topology_max_dies_per_package() 1
#endif
#endif

#endif
