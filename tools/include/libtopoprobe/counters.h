/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Uncore counters and energy, through /dev/topoprobe.
 *
 * The structs, flags and errnos are the module's own: see <topoprobe.h>. Any
 * number of threads may call topoprobe_read_package() and topoprobe_read() on
 * one device at once. Other calls on it must not overlap.
 */
#ifndef LIBTOPOPROBE_COUNTERS_H
#define LIBTOPOPROBE_COUNTERS_H

#include <fcntl.h>
#include <stdint.h>
#include <topoprobe.h>

#ifdef __cplusplus
extern "C" {
#endif

struct topoprobe_device;

/* Why this thread's last call on a device or a region failed: one line, for people. */
const char *topoprobe_error(void);

/*
 * @mode is O_RDONLY for the boxes and the standing totals, or O_RDWR to claim
 * counters too. Fails with -ENOENT if the module is not loaded, -EACCES, or
 * -EPROTO if the module's version does not match the library's.
 */
int topoprobe_open(struct topoprobe_device **device, int mode);

/* Frees the device's counters. Takes NULL. */
void topoprobe_close(struct topoprobe_device *device);

/* The machine when the device was opened. Past the last box comes NULL. */
const struct topoprobe_info *topoprobe_device_info(const struct topoprobe_device *device);
const struct topoprobe_box *topoprobe_device_box(const struct topoprobe_device *device,
						 unsigned int index);

/* "imc", "cbox" and so on for an enum topoprobe_box_type, or NULL. */
const char *topoprobe_box_type_name(unsigned int type);

/*
 * Reads the standing totals that @flags, TOPOPROBE_TOTALS_*, choose. Returns
 * the number of packages, and points @packages at them until the next call.
 */
int topoprobe_read_totals(struct topoprobe_device *device, unsigned int flags,
			  uint64_t max_age_ns, const struct topoprobe_package **packages);

/* The same for the package with ID @package alone, read fresh. */
int topoprobe_read_package(const struct topoprobe_device *device, unsigned int flags,
			   unsigned int package, struct topoprobe_package *totals);

/*
 * Encodes @name for this machine, with TOPOPROBE_ALL_PACKAGES as its package:
 *
 *	UNC_M_CAS_COUNT:RD			libpfm4's name: the sum over the boxes
 *	hswep_unc_imc4::UNC_M_CAS_COUNT:RD	one box
 *	uncore_imc/event=0x4,umask=0x3/		perf's spelling; one box is uncore_imc_4
 *	energy_package_uj			also energy_dram_uj and energy_cores_uj
 */
int topoprobe_find_event(const struct topoprobe_device *device, const char *name,
			 struct topoprobe_event *event);

/*
 * Claims all of the events or none, and starts them if @flags is
 * TOPOPROBE_CLAIM_START. Others see @label as the owner, or with NULL the name
 * of the process.
 *
 * topoprobe_claim_names() claims each event in every package, and returns the
 * number of values: first all events of the lowest package, then of the next.
 */
int topoprobe_claim_names(struct topoprobe_device *device, const char *label,
			  const char *const *names, unsigned int count, unsigned int flags);
int topoprobe_claim_events(struct topoprobe_device *device, const char *label,
			   const struct topoprobe_event *events, unsigned int count,
			   unsigned int flags);

/* What value number @index of the claim counts, and where. Past the last comes NULL. */
const struct topoprobe_event *topoprobe_claimed(const struct topoprobe_device *device,
						unsigned int index);

/*
 * Reads @count values of the claim, from number @first on, in one system call.
 * Give the last reading of a measurement TOPOPROBE_SAMPLE_CHECK in @flags.
 */
int topoprobe_read(const struct topoprobe_device *device, unsigned int flags, unsigned int first,
		   unsigned int count, struct topoprobe_value *values);

int topoprobe_start(struct topoprobe_device *device);
int topoprobe_stop(struct topoprobe_device *device);
int topoprobe_reset(struct topoprobe_device *device);
int topoprobe_release(struct topoprobe_device *device);

/* Whether nothing was missed between two readings, so that their difference is exact. */
static inline int topoprobe_exact_between(const struct topoprobe_value *before,
					  const struct topoprobe_value *after)
{
	return before->validity >= TOPOPROBE_VALUE_GAP && after->validity >= TOPOPROBE_VALUE_GAP &&
	       before->uncounted_ns == after->uncounted_ns;
}

/* For root: counts @event under @name in sysfs until it is removed. */
int topoprobe_add_named_event(struct topoprobe_device *device, const char *name, const char *event);
int topoprobe_remove_named_event(struct topoprobe_device *device, const char *name);

/* For root: revokes the claims of open files, and clears what other tools left behind. */
int topoprobe_take_counters_back(struct topoprobe_device *device, unsigned int *revoked,
				 unsigned int *cleared);

#ifdef __cplusplus
}
#endif

#endif
