/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A hash table from names to pointers, which only grows. All zeros is an empty one. */
#ifndef TP_NAME_TABLE_H
#define TP_NAME_TABLE_H

#include <stddef.h>
#include <stdint.h>

struct tp_name_entry {
	uint64_t hash;
	const char *name;
	void *value;
};

struct tp_name_table {
	struct tp_name_entry *entries;
	size_t count, room;
};

void *tp_name_find(const struct tp_name_table *table, const char *name);

/* Adds a new @name, which must outlive the table. Returns 0 or -ENOMEM. */
int tp_name_add(struct tp_name_table *table, const char *name, void *value);

#endif
