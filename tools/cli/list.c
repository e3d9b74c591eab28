// SPDX-License-Identifier: GPL-2.0
/* topoprobe list: what can be counted here, and who is counting. */
#include <limits.h>

#include "device.h"
#include "error.h"
#include "lines.h"
#include "list_tables.h"
#include "plan.h"

struct listing {
	struct topoprobe_device *device;	/* NULL if it cannot be opened */
	const char *generation;
	const char *search;			/* NULL for all events */
	bool with_masks, matches;
	json_t *items;
	json_t *event;				/* the last one visited */
};

static void add_event(void *context, const struct tp_event_info *event)
{
	struct listing *listing = context;
	const char *search = listing->search;

	if (!event->mask) {
		listing->matches = !search || strcasestr(event->name, search) ||
				   !strcasecmp(event->place, search);
		if (!listing->matches)
			return;
		listing->event = json_pack("{ss ss so s[]}", "name", event->name,
					   "where", event->place,
					   "description", cli_json_text(event->description ?: ""),
					   "masks");
		json_array_append_new(listing->items, listing->event);
	} else if (listing->matches) {
		json_array_append_new(json_object_get(listing->event, "masks"),
				      json_pack("{ss so}", "name", event->mask, "description",
						cli_json_text(event->description ?: "")));
	}
}

static int find_events(struct listing *listing)
{
	const struct tp_standing *total;

	for (total = tp_standing_totals; total->name; total++) {
		struct tp_event_info info = { "total", total->name, NULL, total->description };

		add_event(listing, &info);
	}
	return tp_each_pfm_event(listing->generation, listing->with_masks, add_event, listing);
}

static void add_group(void *context, const char *name)
{
	struct listing *listing = context;
	struct tp_plan *plan;
	const char *summary;
	json_t *item;
	size_t i;
	int index;

	json_array_foreach(listing->items, i, item) {
		if (!strcmp(text_of(item, "name"), name))
			return;
	}

	plan = cli_allocated(tp_plan_new(listing->generation));
	index = tp_plan_load_group(plan, name);
	summary = index < 0 ? topoprobe_error() : plan->groups[index].summary;
	item = json_pack("{so sb so}", "name", cli_json_text(name),
			 "available", index >= 0 && !plan->groups[index].unavailable,
			 "description", cli_json_text(summary));
	json_array_append_new(listing->items, item);
	tp_plan_free(plan);
}

static int find_groups(struct listing *listing)
{
	tp_each_group(add_group, listing);
	return 0;
}

static int find_boxes(struct listing *listing)
{
	const struct topoprobe_box *box;
	unsigned int i;

	for (i = 0; (box = topoprobe_device_box(listing->device, i)); i++) {
		json_t *item = json_pack("{ss,si,si,sb,si,sb}", "name", box->name,
					 "package", box->package, "counters", box->counters,
					 "fixed", box->flags & TOPOPROBE_BOX_HAS_FIXED,
					 "bits", box->counter_bits, "siblings_hidden",
					 box->flags & TOPOPROBE_BOX_SIBLINGS_HIDDEN);

		json_array_append_new(listing->items, item);
	}
	return 0;
}

static int find_owners(struct listing *listing)
{
	const struct topoprobe_box *box;
	char owners[4096], *rest, *owner;
	unsigned int i;
	int error;

	for (i = 0; (box = topoprobe_device_box(listing->device, i)); i++) {
		error = tp_read_attribute(owners, sizeof(owners),
					  TP_SYSFS_ROOT "/packages/package%u/boxes/%s/owners",
					  box->package, box->name);
		if (error && error != -ENOENT)
			return error;
		for (rest = owners; (owner = tp_next_word(&rest))[0];)
			json_array_append_new(listing->items,
					      json_pack("{so si ss}", "name", cli_json_text(owner),
							"package", box->package, "box", box->name));
	}
	return 0;
}

static const struct topic {
	const char *name;
	bool needs_device;
	int (*find)(struct listing *listing);
	void (*tabulate)(json_t *items, struct table *table);
} topics[] = {
	{ "events", false, find_events, list_tabulate_events },
	{ "groups", false, find_groups, list_tabulate_groups },
	{ "boxes", true, find_boxes, list_tabulate_boxes },
	{ "owners", true, find_owners, list_tabulate_owners },
};

enum form { AS_TABLE, AS_JSON, AS_NAMES };

static void print_names(json_t *items)
{
	json_t *item, *mask;
	size_t i, j;

	json_array_foreach(items, i, item) {
		cli_put_text(stdout, text_of(item, "name"));
		putchar('\n');
		json_array_foreach(json_object_get(item, "masks"), j, mask) {
			printf("%s:%s\n", text_of(item, "name"), text_of(mask, "name"));
		}
	}
}

static void offer_name(void *suggestion, const char *name)
{
	tp_suggest(suggestion, name);
}

static void offer_event(void *suggestion, const struct tp_event_info *event)
{
	tp_suggest(suggestion, event->name);
}

static int nothing_matches(const struct listing *listing)
{
	struct tp_suggestion suggestion = { .typed = listing->search };
	size_t i;

	for (i = 0; i < ARRAY_SIZE(topics); i++)
		tp_suggest(&suggestion, topics[i].name);
	tp_each_group(offer_name, &suggestion);
	tp_each_pfm_event(listing->generation, false, offer_event, &suggestion);
	return cli_unknown("event, group or topic", &suggestion);
}

/* Shows the topics from @topic to before @end. */
static int show(struct listing *listing, const struct topic *topic, const struct topic *end,
		enum form form)
{
	json_t *all = json_pack("{si}", "version", 1);
	int status = EXIT_SUCCESS;
	struct table table;

	listing->with_masks = listing->search || form != AS_TABLE;
	for (; topic < end && !status; topic++) {
		listing->items = json_array();
		json_object_set_new(all, topic->name, listing->items);
		if (topic->find(listing)) {
			status = cli_error("%s", topoprobe_error());
		} else if (listing->search && !json_array_size(listing->items)) {
			status = nothing_matches(listing);
		} else if (form == AS_NAMES) {
			print_names(listing->items);
		} else if (form == AS_TABLE) {
			table = (struct table){};
			topic->tabulate(listing->items, &table);
			fputs(json_object_size(all) > 2 ? "\n" : "", stdout);
			table_print(&table, stdout);
			table_clear(&table);
		}
	}
	if (form == AS_JSON && !status)
		cli_json_print(stdout, all);
	else
		json_decref(all);
	return status;
}

/* Prints the file of a group, if @name is one. */
static bool show_group(const char *name)
{
	char path[PATH_MAX], *line = NULL;
	FILE *file = tp_open_group(name, path, sizeof(path));
	size_t room = 0;

	if (!file)
		return false;
	while (getline(&line, &room, file) > 0) {
		cli_put_text(stdout, tp_trim(line));
		putchar('\n');
	}
	free(line);
	fclose(file);
	return true;
}

static int list(struct listing *listing, const char *word, enum form form)
{
	const struct topic *topic;

	/* The overview leaves out the hundreds of events. */
	if (!word)
		return show(listing, topics + (form == AS_TABLE),
			    topics + (listing->device ? 4 : 2), form);

	for (topic = topics; topic < topics + ARRAY_SIZE(topics); topic++) {
		if (strcasecmp(word, topic->name))
			continue;
		if (topic->needs_device && !listing->device)
			return EXIT_FAILURE;
		return show(listing, topic, topic + 1, form);
	}
	listing->search = strndupa(word, strcspn(word, ":"));
	return show(listing, topics, topics + 1, form);
}

static int run(int argc, char **argv)
{
	static const struct option options[] = {
		{ "json", no_argument, NULL, AS_JSON },
		{ "names", no_argument, NULL, AS_NAMES },
		{ "show", required_argument, NULL, 's' },
		{}
	};
	struct listing listing = { .generation = "" };
	enum form form = AS_TABLE;
	int option, status;

	while ((option = cli_getopt(argc, argv, "", options)) != -1) {
		if (option == 's')
			return show_group(optarg) ? 0 : cli_error("%s", topoprobe_error());
		form = option;
	}
	if (argc - optind > 1)
		return cli_usage_error("name one topic, or one word to search for");

	if (!topoprobe_open(&listing.device, O_RDONLY))
		listing.generation = listing.device->info.uncore;
	else if (form != AS_NAMES)
		cli_note("the uncore is left out: %s", topoprobe_error());

	status = list(&listing, argv[optind], form);
	if (!argv[optind] && form == AS_TABLE && !status)
		puts("\n'topoprobe list events' shows the events.");
	topoprobe_close(listing.device);
	return status;
}

static const struct cli_command list_command = {
	.name = "list",
	.summary = "Show the groups, events and boxes, and who holds counters",
	.usage = "[--json|--names] [groups|boxes|owners|events|WORD] | --show GROUP",
	.help = "With no operand, shows the groups, the boxes and their owners. WORD shows the\n"
		"events that have it in their name or count in that kind of box, with their masks.\n"
		"\n"
		"  --json         print for programs\n"
		"  --names        print only the names\n"
		"  --show GROUP   print the file of a group, with its events and formulas\n",
	.examples = "  topoprobe list\n"
		    "  topoprobe list cas_count\n"
		    "  topoprobe list --show memory > mine.group\n",
	.run = run,
};

CLI_REGISTER(list_command);
