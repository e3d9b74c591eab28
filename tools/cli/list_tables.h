/* SPDX-License-Identifier: GPL-2.0 */
/* topoprobe list: each topic's items, as in its JSON, turned into a table. */
#ifndef CLI_LIST_TABLES_H
#define CLI_LIST_TABLES_H

#include "table.h"

static inline const char *text_of(json_t *item, const char *key)
{
	return json_string_value(json_object_get(item, key));
}

void list_tabulate_events(json_t *items, struct table *table);
void list_tabulate_groups(json_t *items, struct table *table);
void list_tabulate_boxes(json_t *items, struct table *table);
void list_tabulate_owners(json_t *items, struct table *table);

#endif
