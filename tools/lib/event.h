/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * From the name of an event to its encoding. A generation is the module's word
 * for the uncore, such as "hswep", or "" if the machine has none.
 */
#ifndef TP_EVENT_H
#define TP_EVENT_H

#include <libtopoprobe/counters.h>
#include <stdbool.h>
#include <stddef.h>

#define TP_WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define TP_EVENT_SIZE 256

/* A total that the module keeps anyway, and that reading the device gives. */
struct tp_standing {
	const char *name;	/* its file in sysfs */
	const char *unit;
	const char *description;
	unsigned int flag;	/* TOPOPROBE_TOTALS_* */
	unsigned int box;	/* an enum topoprobe_box_type */
	size_t total;		/* offsets in struct topoprobe_package */
	size_t channels;	/* or 0 */
	const char *event;	/* what it is made of, to be claimed when the total will not do */
	unsigned int scale;	/* units for each such event */
};

extern const struct tp_standing tp_standing_totals[];	/* ends with a NULL name */

/* What perf_event_open() needs to know. */
struct tp_core_event {
	uint32_t type;
	uint64_t config, config1;
	bool exclude_user, exclude_kernel;
};

enum tp_source { TP_STANDING, TP_UNCORE, TP_CORE };

struct tp_encoding {
	enum tp_source source;
	const char *unit;
	union {
		const struct tp_standing *standing;
		struct topoprobe_event uncore;
		struct tp_core_event core;
	};
};

/* Fails with -ENODEV for an uncore event if there is no uncore. */
int tp_encode(const char *generation, const char *name, struct tp_encoding *encoding);

/* The length of the first event in a list, where commas between slashes do not separate. */
size_t tp_event_length(const char *list);

/* perf_spelling.c */
int tp_encode_perf_spelling(const char *generation, const char *name, struct tp_encoding *encoding);

/* pfm.c */
int tp_encode_pfm(const char *generation, const char *name, struct tp_encoding *encoding);

struct tp_event_info {
	const char *place;	/* a type of box, "core", or "perf" for the kernel's own */
	const char *name;
	const char *mask;	/* NULL for the event itself, which comes before its masks */
	const char *description;
};

/* Visits each event that libpfm4 knows for the generation. Its masks take most of the time. */
int tp_each_pfm_event(const char *generation, bool with_masks,
		      void (*visit)(void *context, const struct tp_event_info *event),
		      void *context);

#endif
