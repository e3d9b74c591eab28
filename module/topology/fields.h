/* SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later */
/*
 * The decoded facts as named values. The sysfs files and the tool's JSON are
 * both made from these tables, so they cannot differ.
 */
#ifndef TP_TOPOLOGY_FIELDS_H
#define TP_TOPOLOGY_FIELDS_H

#include "group.h"

/* Room for the longest value, the features. */
#define TP_FIELD_SIZE 2048
/* Rows in the longest table, the processor's. */
#define TP_MAX_FIELDS 16

struct tp_field {
	const char *name;
	/* Returns the length of the text, and 0 if the value is not known. */
	int (*print)(const struct tp_field *field, const void *value, char *text, size_t size);
	const char *const *choices;
	u16 offset;
	bool is_number;
};

/* Each table ends with a row that has no name. */
extern const struct tp_field tp_processor_fields[];	/* of struct tp_processor */
extern const struct tp_field tp_cpu_fields[];		/* of struct tp_cpu */
extern const struct tp_field tp_cache_fields[];		/* of struct tp_cache */
extern const struct tp_field tp_tlb_fields[];		/* of struct tp_tlb */

static inline int tp_field_print(const struct tp_field *field, const void *object, char *text,
				 size_t size)
{
	return field->print(field, (const char *)object + field->offset, text, size);
}

/* For a field with choices: the one that @object holds, or NULL. */
const char *tp_field_choice(const struct tp_field *fields, const char *name, const void *object);

#endif
