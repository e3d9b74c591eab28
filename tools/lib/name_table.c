// SPDX-License-Identifier: LGPL-2.1-or-later
#include <stdlib.h>

#include "error.h"
#include "name_table.h"

/* FNV-1a, with the upper half folded into the bits that choose a slot. */
static uint64_t hash_of(const char *name)
{
	uint64_t hash = 0xcbf29ce484222325;

	for (; *name; name++)
		hash = (hash ^ (unsigned char)*name) * 0x100000001b3;
	return hash ^ hash >> 32;
}

/* The entry for @name, or the empty one where it belongs. */
static struct tp_name_entry *slot(const struct tp_name_table *table, uint64_t hash,
				  const char *name)
{
	size_t i;

	for (i = hash;; i++) {
		struct tp_name_entry *entry = &table->entries[i & (table->room - 1)];

		if (!entry->name || (entry->hash == hash && !strcmp(entry->name, name)))
			return entry;
	}
}

void *tp_name_find(const struct tp_name_table *table, const char *name)
{
	return table->count ? slot(table, hash_of(name), name)->value : NULL;
}

static int grow(struct tp_name_table *table)
{
	struct tp_name_table larger = { .count = table->count, .room = table->room * 2 ?: 16 };
	struct tp_name_entry *entry;
	size_t i;

	larger.entries = calloc(larger.room, sizeof(*larger.entries));
	if (!larger.entries)
		return tp_fail_memory();
	for (i = 0; i < table->room; i++) {
		entry = &table->entries[i];
		if (entry->name)
			*slot(&larger, entry->hash, entry->name) = *entry;
	}
	free(table->entries);
	*table = larger;
	return 0;
}

int tp_name_add(struct tp_name_table *table, const char *name, void *value)
{
	struct tp_name_entry entry = { hash_of(name), name, value };

	if (table->count >= table->room / 2 && grow(table))
		return -ENOMEM;
	*slot(table, entry.hash, name) = entry;
	table->count++;
	return 0;
}
