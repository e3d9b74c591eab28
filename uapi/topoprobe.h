/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/*
 * The interface of /dev/topoprobe.
 *
 * Every request opens with its own size, so that it can grow. A program may
 * pass a longer request than the module knows if the extra bytes are zero.
 * Layouts are the same for 32-bit and 64-bit programs. All times are
 * CLOCK_BOOTTIME in nanoseconds. A request that fails changes nothing.
 *
 * Errors:
 *
 * ENOTTY	Unknown command.
 * E2BIG	The request has bytes, not all zero, that the module does not know.
 * EOPNOTSUPP	Unknown flag or box type, or a reserved field that is not zero.
 * EINVAL	A wrong value: too small a size, no events, a range outside the
 *		claim, or a name or text with characters that are not allowed.
 * EFAULT	A bad pointer.
 * EBADF	The command needs a descriptor that is open for writing.
 * EPERM	The command needs CAP_SYS_ADMIN.
 * EMSGSIZE	The array is too short. @count now says how long it must be.
 * EDQUOT	Beyond one of the TOPOPROBE_MAX_* limits.
 * ENODEV	No such package, box, fixed counter or energy domain.
 * ENXIO	The box exists but is out of reach: its package is offline or its
 *		PCI function is removed. Also a sum over boxes of which some are
 *		hidden.
 * ERANGE	Reserved bits are set in @config or @filter.
 * EDOM		The event would count nothing, as its state filter is empty.
 * ENOSPC	The events do not fit the box's counters, even with all free.
 * EADDRINUSE	The filter conflicts with that of another event in the box.
 * EBUSY	Others hold the counters. &topoprobe_refusal.holders names them.
 * EPROTO	intel_uncore does not program this filter for this event.
 * EIO		The hardware or intel_uncore failed to start the counter.
 * EALREADY	The descriptor holds a claim already.
 * ENODATA	The descriptor holds no claim.
 * ECANCELED	Root revoked the claim. Release it, or claim again.
 * EEXIST	There is a named event of this name.
 * ENOENT	There is no named event of this name.
 * ENOMEM	Out of memory.
 */
#ifndef _UAPI_TOPOPROBE_H
#define _UAPI_TOPOPROBE_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define TOPOPROBE_ABI_VERSION		1

/* Names and labels hold letters, digits, '_', '-' and '.', and end in a NUL. */
#define TOPOPROBE_NAME_SIZE		32
#define TOPOPROBE_TEXT_SIZE		128
#define TOPOPROBE_CHANNELS		8

#define TOPOPROBE_MAX_REQUEST_SIZE	4096	/* beyond it: E2BIG */
#define TOPOPROBE_MAX_CLAIM_EVENTS	4096	/* in one claim */
#define TOPOPROBE_MAX_EVENTS		65536	/* in all claims together */
#define TOPOPROBE_MAX_NAMED_EVENTS	64

/* Apart from the last, these follow the names of perf's uncore PMUs. */
enum topoprobe_box_type {
	TOPOPROBE_BOX_IMC,
	TOPOPROBE_BOX_HA,
	TOPOPROBE_BOX_CBOX,
	TOPOPROBE_BOX_SBOX,
	TOPOPROBE_BOX_QPI,
	TOPOPROBE_BOX_R2PCIE,
	TOPOPROBE_BOX_R3QPI,
	TOPOPROBE_BOX_IRP,
	TOPOPROBE_BOX_PCU,
	TOPOPROBE_BOX_UBOX,
	/* Not listed as a box. @index is a domain, and counts are microjoules. */
	TOPOPROBE_BOX_ENERGY,
};

enum topoprobe_energy_domain {
	TOPOPROBE_ENERGY_PACKAGE,
	TOPOPROBE_ENERGY_DRAM,
	TOPOPROBE_ENERGY_CORES,
};

/* The words of packages/packageN/state. */
enum topoprobe_state {
	TOPOPROBE_STATE_UNSUPPORTED,
	TOPOPROBE_STATE_OFF,
	TOPOPROBE_STATE_LOST,
	TOPOPROBE_STATE_PARTIAL,
	TOPOPROBE_STATE_OK,
};

/**
 * enum topoprobe_validity - how far a count can be trusted
 * @TOPOPROBE_VALUE_ABSENT: The machine lacks it, or it was not asked for.
 * @TOPOPROBE_VALUE_LOST: It is not being counted now. The count is incomplete.
 * @TOPOPROBE_VALUE_GAP: It is being counted, but was not for @uncounted_ns.
 * @TOPOPROBE_VALUE_EXACT: Nothing was missed since the count was zero.
 */
enum topoprobe_validity {
	TOPOPROBE_VALUE_ABSENT,
	TOPOPROBE_VALUE_LOST,
	TOPOPROBE_VALUE_GAP,
	TOPOPROBE_VALUE_EXACT,
};

/**
 * struct topoprobe_value - a count, with its time and validity
 * @count: Events, bytes or microjoules.
 * @time_ns: When the hardware was read, or the claim was stopped.
 * @uncounted_ns: How long it should have counted and did not. The difference of
 *	two counts is exact if neither is lost and this did not change.
 * @validity: An &enum topoprobe_validity.
 * @reserved: Zero.
 */
struct topoprobe_value {
	__aligned_u64 count;
	__aligned_u64 time_ns;
	__aligned_u64 uncounted_ns;
	__u32 validity;
	__u32 reserved;
};

/**
 * struct topoprobe_info - TOPOPROBE_GET_INFO
 * @size: The size of this request.
 * @flags: Zero.
 * @abi_version: Out: TOPOPROBE_ABI_VERSION of the module.
 * @packages: Out: the length of the array that TOPOPROBE_GET_TOTALS fills.
 * @boxes: Out: the length of the array that TOPOPROBE_GET_BOXES fills.
 * @reserved: Zero.
 * @load_id: Out: the bytes of the UUID in the file of this name.
 * @uncore: Out: "snbep", "ivbep", "hswep" or "bdx", as libpfm4 begins the names
 *	of these PMUs, or empty if there is no supported uncore.
 */
struct topoprobe_info {
	__u32 size;
	__u32 flags;
	__u32 abi_version;
	__u32 packages;
	__u32 boxes;
	__u32 reserved;
	__u8 load_id[16];
	char uncore[16];
};

#define TOPOPROBE_BOX_HAS_FIXED		(1U << 0)
/* Other boxes of this type are hidden, so a sum over the listed ones is low. */
#define TOPOPROBE_BOX_SIBLINGS_HIDDEN	(1U << 1)

/**
 * struct topoprobe_box - one uncore unit with counters
 * @name: Its folder under boxes/, such as "imc4".
 * @package: The physical package ID.
 * @type: An &enum topoprobe_box_type.
 * @index: Its number among the boxes of its type. The numbers may have gaps.
 * @flags: TOPOPROBE_BOX_HAS_FIXED and TOPOPROBE_BOX_SIBLINGS_HIDDEN.
 * @counters: How many general counters it has.
 * @counter_bits: How many of their bits the module relies on.
 * @config_mask: The bits that &topoprobe_event.config may have.
 * @filter_mask: The bits that &topoprobe_event.filter may have.
 */
struct topoprobe_box {
	char name[16];
	__u32 package;
	__u16 type;
	__u16 index;
	__u32 flags;
	__u16 counters;
	__u16 counter_bits;
	__aligned_u64 config_mask;
	__aligned_u64 filter_mask;
};

/**
 * struct topoprobe_boxes - TOPOPROBE_GET_BOXES
 * @size: The size of this request.
 * @flags: Zero.
 * @count: In: the length of @boxes. Out: the number of boxes.
 * @reserved: Zero.
 * @boxes: Points to &struct topoprobe_box, filled by package, type and index.
 */
struct topoprobe_boxes {
	__u32 size;
	__u32 flags;
	__u32 count;
	__u32 reserved;
	__aligned_u64 boxes;
};

/**
 * struct topoprobe_package - the standing totals of one package
 * @package: The physical package ID.
 * @state: An &enum topoprobe_state.
 * @uncounted_ns: How long any of the totals has not been counting.
 * @memory_read: Bytes.
 * @memory_write: Bytes.
 * @qpi_sent: Bytes.
 * @energy: Microjoules, by &enum topoprobe_energy_domain.
 * @channel_read: Bytes, by the index of the iMC box.
 * @channel_write: The same for writes.
 * @memory_peak: Bytes per second over all channels, or 0 if not known.
 * @qpi_peak: Bytes per second sent over all links, or 0 if not known.
 * @memory_channels: How many channels have memory, or 0 if not known.
 * @temperature_validity: Absent, lost or exact.
 * @temperature_mc: Millidegrees Celsius.
 * @reserved: Zero.
 */
struct topoprobe_package {
	__u32 package;
	__u32 state;
	__aligned_u64 uncounted_ns;
	struct topoprobe_value memory_read;
	struct topoprobe_value memory_write;
	struct topoprobe_value qpi_sent;
	struct topoprobe_value energy[3];
	struct topoprobe_value channel_read[TOPOPROBE_CHANNELS];
	struct topoprobe_value channel_write[TOPOPROBE_CHANNELS];
	__aligned_u64 memory_peak;
	__aligned_u64 qpi_peak;
	__u32 memory_channels;
	__u32 temperature_validity;
	__s32 temperature_mc;
	__u32 reserved;
};

/* The first two interrupt no CPU, the others one in each other package. */
#define TOPOPROBE_TOTALS_MEMORY		(1U << 0)
#define TOPOPROBE_TOTALS_QPI		(1U << 1)
#define TOPOPROBE_TOTALS_ENERGY		(1U << 2)
#define TOPOPROBE_TOTALS_TEMPERATURE	(1U << 3)
#define TOPOPROBE_TOTALS_ALL		0xfU
/* Read and fill in only the package that the request names. */
#define TOPOPROBE_TOTALS_ONE_PACKAGE	(1U << 8)
/* As TOPOPROBE_SAMPLE_CHECK. */
#define TOPOPROBE_TOTALS_CHECK		(1U << 9)
/* Fill in only what comes before @channel_read, and leave the rest untouched. */
#define TOPOPROBE_TOTALS_BRIEF		(1U << 10)

/**
 * struct topoprobe_totals - TOPOPROBE_GET_TOTALS
 * @size: The size of this request.
 * @flags: TOPOPROBE_TOTALS_*: what to read.
 * @count: In: the length of @packages. Out: the number of packages.
 * @package: With TOPOPROBE_TOTALS_ONE_PACKAGE its physical ID, otherwise zero.
 * @max_age_ns: How old a value may be. With 0, the hardware is always read.
 * @packages: Points to &struct topoprobe_package, filled in order of ID.
 */
struct topoprobe_totals {
	__u32 size;
	__u32 flags;
	__u32 count;
	__u32 package;
	__aligned_u64 max_age_ns;
	__aligned_u64 packages;
};

#define TOPOPROBE_ALL_PACKAGES		0xffffffffU
#define TOPOPROBE_ALL_BOXES		0xffffU
#define TOPOPROBE_CONFIG_FIXED		0xffU

/**
 * struct topoprobe_event - what to count, and where
 * @package: The physical package ID. A named event may have
 *	TOPOPROBE_ALL_PACKAGES, for each package that has such a box.
 * @type: An &enum topoprobe_box_type.
 * @index: The box, or TOPOPROBE_ALL_BOXES for the sum over the package's boxes
 *	of this type.
 * @config: As perf's config: the control word without its enable bit, or
 *	TOPOPROBE_CONFIG_FIXED for the box's fixed counter. Zero for energy.
 * @filter: As perf's config1: CBo filter 0 in the low half, filter 1 in the
 *	high. Events share a box if they agree on the fields that both use.
 * @reserved: Zero.
 */
struct topoprobe_event {
	__u32 package;
	__u16 type;
	__u16 index;
	__aligned_u64 config;
	__aligned_u64 filter;
	__aligned_u64 reserved;
};

#define TOPOPROBE_NO_EVENT		0xffffffffU

/**
 * struct topoprobe_refusal - where a claim failed; written back with the errno
 * @event: The index of the event at fault, or TOPOPROBE_NO_EVENT.
 * @package: The package of @box.
 * @box: The name of the box at fault, or empty.
 * @holders: With EBUSY and EADDRINUSE, who is in the way, as in the box's
 *	owners file. "perf" and "other-tool" stand for those outside the module.
 */
struct topoprobe_refusal {
	__u32 event;
	__u32 package;
	char box[16];
	char holders[TOPOPROBE_TEXT_SIZE];
};

#define TOPOPROBE_CLAIM_START		(1U << 0)

/**
 * struct topoprobe_claim - TOPOPROBE_CLAIM
 * @size: The size of this request.
 * @flags: TOPOPROBE_CLAIM_START, or zero to begin stopped.
 * @count: The length of @events.
 * @reserved: Zero.
 * @events: Points to &struct topoprobe_event.
 * @label: Shown to others as the owner. If empty, the name of the process.
 * @refusal: Out.
 *
 * The open file holds the counters until TOPOPROBE_RELEASE or its last close.
 * It gets all of them or none. Those who ask for the same event share a
 * counter, and each has a zero of its own.
 */
struct topoprobe_claim {
	__u32 size;
	__u32 flags;
	__u32 count;
	__u32 reserved;
	__aligned_u64 events;
	char label[TOPOPROBE_NAME_SIZE];
	struct topoprobe_refusal refusal;
};

/*
 * The module checks that a counter is still its own when it last did so 10 ms
 * ago or more. This flag checks now: set it on the last sample of a measurement.
 */
#define TOPOPROBE_SAMPLE_CHECK		(1U << 0)

/**
 * struct topoprobe_sample - TOPOPROBE_SAMPLE
 * @size: The size of this request.
 * @flags: TOPOPROBE_SAMPLE_CHECK or zero.
 * @first: The index in the claim of the first event to read.
 * @count: How many events to read, and the length of @values.
 * @max_age_ns: How old a value may be. With 0, the hardware is always read.
 * @values: Points to &struct topoprobe_value, filled in the order of the claim.
 */
struct topoprobe_sample {
	__u32 size;
	__u32 flags;
	__u32 first;
	__u32 count;
	__aligned_u64 max_age_ns;
	__aligned_u64 values;
};

/**
 * struct topoprobe_command - a request with no arguments
 * @size: The size of this request.
 * @flags: Zero.
 */
struct topoprobe_command {
	__u32 size;
	__u32 flags;
};

/**
 * struct topoprobe_add_named - TOPOPROBE_ADD_NAMED
 * @size: The size of this request.
 * @flags: Zero.
 * @name: Its folder under events/. It starts with a letter or a digit.
 * @text: Printable ASCII for its event file. If empty, perf's spelling.
 * @event: What to count, from now until it is removed or the module unloaded.
 * @refusal: Out.
 */
struct topoprobe_add_named {
	__u32 size;
	__u32 flags;
	char name[TOPOPROBE_NAME_SIZE];
	char text[TOPOPROBE_TEXT_SIZE];
	struct topoprobe_event event;
	struct topoprobe_refusal refusal;
};

/**
 * struct topoprobe_remove_named - TOPOPROBE_REMOVE_NAMED
 * @size: The size of this request.
 * @flags: Zero.
 * @name: The event to remove.
 */
struct topoprobe_remove_named {
	__u32 size;
	__u32 flags;
	char name[TOPOPROBE_NAME_SIZE];
};

/**
 * struct topoprobe_take_back - TOPOPROBE_TAKE_BACK
 * @size: The size of this request.
 * @flags: Zero.
 * @revoked: Out: how many claims of open files were revoked.
 * @cleared: Out: how many counters that other tools had enabled were cleared.
 *
 * Also ends every freeze. Named events, the monitor and perf's events stay.
 */
struct topoprobe_take_back {
	__u32 size;
	__u32 flags;
	__u32 revoked;
	__u32 cleared;
};

#define TOPOPROBE_IOCTL_TYPE		0xb9

/* For any descriptor. */
#define TOPOPROBE_GET_INFO		_IO(TOPOPROBE_IOCTL_TYPE, 0x40)
#define TOPOPROBE_GET_BOXES		_IO(TOPOPROBE_IOCTL_TYPE, 0x41)
#define TOPOPROBE_GET_TOTALS		_IO(TOPOPROBE_IOCTL_TYPE, 0x42)

/*
 * For one that is open for writing. The last four take a &struct
 * topoprobe_command. Starting a running claim, or stopping a stopped one, does
 * nothing. A reset zeroes the counts and their uncounted time.
 */
#define TOPOPROBE_CLAIM			_IO(TOPOPROBE_IOCTL_TYPE, 0x43)
#define TOPOPROBE_SAMPLE		_IO(TOPOPROBE_IOCTL_TYPE, 0x44)
#define TOPOPROBE_START			_IO(TOPOPROBE_IOCTL_TYPE, 0x45)
#define TOPOPROBE_STOP			_IO(TOPOPROBE_IOCTL_TYPE, 0x46)
#define TOPOPROBE_RESET			_IO(TOPOPROBE_IOCTL_TYPE, 0x47)
#define TOPOPROBE_RELEASE		_IO(TOPOPROBE_IOCTL_TYPE, 0x48)

/* For one that is open for writing, in a process with CAP_SYS_ADMIN. */
#define TOPOPROBE_ADD_NAMED		_IO(TOPOPROBE_IOCTL_TYPE, 0x49)
#define TOPOPROBE_REMOVE_NAMED		_IO(TOPOPROBE_IOCTL_TYPE, 0x4a)
#define TOPOPROBE_TAKE_BACK		_IO(TOPOPROBE_IOCTL_TYPE, 0x4b)

#endif /* _UAPI_TOPOPROBE_H */
