// SPDX-License-Identifier: GPL-2.0
#include "list_tables.h"

static int number_of(json_t *item, const char *key)
{
	return json_integer_value(json_object_get(item, key));
}

static void add_headings(struct table *table, const char *const *headings)
{
	for (; *headings; headings++, table->columns++)
		table_add(table, "%s", *headings);
	table->text_columns = table->columns;
}

void list_tabulate_events(json_t *items, struct table *table)
{
	json_t *event, *mask;
	size_t i, j;

	add_headings(table, (const char *[]){ "event", "where", "description", NULL });
	json_array_foreach(items, i, event) {
		table_add(table, "%s", text_of(event, "name"));
		table_add(table, "%s", text_of(event, "where"));
		table_add(table, "%s", text_of(event, "description"));
		json_array_foreach(json_object_get(event, "masks"), j, mask) {
			table_add(table, "  :%s", text_of(mask, "name"));
			table_add(table, "%s", "");
			table_add(table, "%s", text_of(mask, "description"));
		}
	}
}

void list_tabulate_groups(json_t *items, struct table *table)
{
	json_t *group;
	size_t i;

	add_headings(table, (const char *[]){ "group", "description", NULL });
	json_array_foreach(items, i, group) {
		table_add(table, "%s", text_of(group, "name"));
		table_add(table, "%s%s", json_is_true(json_object_get(group, "available")) ?
			  "" : "(unavailable) ", text_of(group, "description"));
	}
}

void list_tabulate_boxes(json_t *items, struct table *table)
{
	json_t *box;
	size_t i;

	add_headings(table, (const char *[]){ "box", "package", "counters", "bits", "", NULL });
	json_array_foreach(items, i, box) {
		table_add(table, "%s", text_of(box, "name"));
		table_add(table, "%d", number_of(box, "package"));
		table_add(table, "%d%s", number_of(box, "counters"),
			  json_is_true(json_object_get(box, "fixed")) ? " + fixed" : "");
		table_add(table, "%d", number_of(box, "bits"));
		table_add(table, "%s", json_is_true(json_object_get(box, "siblings_hidden")) ?
			  "others of its kind are hidden" : "");
	}
}

/* A row for each owner and package, with all of its boxes there. */
void list_tabulate_owners(json_t *items, struct table *table)
{
	json_t *owners = json_object(), *item, *packages, *boxes;
	const char *owner, *package;
	char number[16];
	size_t i;

	json_array_foreach(items, i, item) {
		owner = text_of(item, "name");
		if (!json_object_get(owners, owner))
			json_object_set_new(owners, owner, json_object());
		packages = json_object_get(owners, owner);
		snprintf(number, sizeof(number), "%d", number_of(item, "package"));
		json_object_set_new(packages, number,
				    json_sprintf("%s %s", text_of(packages, number) ?: "",
						 text_of(item, "box")));
	}

	add_headings(table, (const char *[]){ "owner", "package", "boxes", NULL });
	json_object_foreach(owners, owner, packages) {
		json_object_foreach(packages, package, boxes) {
			table_add(table, "%s", owner);
			table_add(table, "%s", package);
			table_add(table, "%s", json_string_value(boxes) + 1);
		}
	}
	json_decref(owners);
}
