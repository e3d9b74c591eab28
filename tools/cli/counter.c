// SPDX-License-Identifier: GPL-2.0
/* topoprobe counter: events that the module keeps counting under a name. */
#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <unistd.h>

#include "device.h"
#include "error.h"
#include "lines.h"
#include "table.h"

#define DEFAULT_FILE TOPOPROBE_SYSCONFDIR "/counters.conf"
#define PACKAGES TP_SYSFS_ROOT "/packages/package"

/* What a file asks for. */
struct wishes {
	struct topoprobe_device *device;
	unsigned int count;
	struct wish {
		struct topoprobe_add_named request;
		unsigned int line;
	} wishes[TOPOPROBE_MAX_NAMED_EVENTS];
};

static int outcome(int error)
{
	return error ? cli_error("%s", topoprobe_error()) : EXIT_SUCCESS;
}

static int add(struct topoprobe_device *device, char **operands)
{
	return outcome(topoprobe_add_named_event(device, operands[0], operands[1]));
}

static int remove_each(struct topoprobe_device *device, char **names)
{
	int status = EXIT_SUCCESS;

	for (; *names; names++)
		status |= outcome(topoprobe_remove_named_event(device, *names));
	return status;
}

static int reset(struct topoprobe_device *device, char **operands __attribute__((__unused__)))
{
	unsigned int revoked, cleared;

	if (outcome(topoprobe_take_counters_back(device, &revoked, &cleared)))
		return EXIT_FAILURE;
	printf("Claims revoked: %u. Counters of other tools cleared: %u.\n", revoked, cleared);
	return EXIT_SUCCESS;
}

static int read_wish(void *context, struct tp_line *line)
{
	char *event = tp_cut_comment(line->text), *name = tp_next_word(&event);
	struct wishes *file = context;
	struct wish *wish;

	if (!event[0])
		return tp_fail(-EINVAL, "a line is written 'NAME EVENT'");
	for (wish = file->wishes; wish < file->wishes + file->count; wish++)
		if (!strcmp(wish->request.name, name))
			return tp_fail(-EINVAL, "'%s' is in line %u too", name, wish->line);
	if (file->count == TOPOPROBE_MAX_NAMED_EVENTS)
		return tp_fail(-EDQUOT, "there can be at most %u named counters", file->count);

	file->count++;
	wish->line = line->number;
	return tp_describe_named(file->device, name, event, &wish->request);
}

/* Whether the counter of this name counts the wished event, however that is spelled. */
static bool exists(struct topoprobe_device *device, const struct topoprobe_add_named *wish)
{
	char pattern[PATH_MAX], text[TOPOPROBE_TEXT_SIZE + 1];
	struct topoprobe_event event;
	glob_t found = {};
	bool same;

	snprintf(pattern, sizeof(pattern), PACKAGES "*/events/%s/event", wish->name);
	same = !glob(pattern, GLOB_NOSORT, NULL, &found) &&
	       !tp_read_attribute(text, sizeof(text), "%s", found.gl_pathv[0]) &&
	       !topoprobe_find_event(device, text, &event) &&
	       !memcmp(&event, &wish->event, sizeof(event));
	globfree(&found);
	return same;
}

static int grant(struct topoprobe_device *device, const struct topoprobe_add_named *wish)
{
	int error = topoprobe_add_named_event(device, wish->name, wish->text);

	if (error != -EEXIST)
		return error;
	if (exists(device, wish))
		return 0;
	return tp_fail(error, "'%s' counts another event; to start it anew, remove it first",
		       wish->name);
}

/* A file with a bad line changes nothing. An event that is refused does not hold up the rest. */
static int load(struct topoprobe_device *device, char **operands)
{
	const char *path = operands[0] ?: DEFAULT_FILE;
	struct wishes file = { .device = device };
	const struct wish *wish;
	int status = EXIT_SUCCESS;

	if (outcome(tp_each_line(fopen(path, "re"), path, read_wish, &file)))
		return EXIT_FAILURE;
	for (wish = file.wishes; wish < file.wishes + file.count; wish++)
		if (grant(device, &wish->request))
			status = cli_error("%s:%u: %s", path, wish->line, topoprobe_error());
	return status;
}

/* Returns NULL if the counter was removed just now. */
static json_t *describe(const char *folder)
{
	char event[TOPOPROBE_TEXT_SIZE + 1], count[32], uncounted[32];
	json_int_t uncounted_ns;
	bool lost;

	lost = tp_read_attribute(count, sizeof(count), "%s/count", folder);
	if (tp_read_attribute(event, sizeof(event), "%s/event", folder) ||
	    tp_read_attribute(uncounted, sizeof(uncounted), "%s/uncounted_ns", folder))
		return NULL;

	uncounted_ns = strtoull(uncounted, NULL, 10);
	return json_pack("{ss si ss so sI ss}", "name", basename(folder),
			 "package", (int)strtol(folder + strlen(PACKAGES), NULL, 10),
			 "event", event,
			 "count", lost ? json_null() : json_integer(strtoull(count, NULL, 10)),
			 "uncounted_ns", uncounted_ns,
			 "status", lost ? "lost" : uncounted_ns ? "gap" : "exact");
}

static void print_counters(json_t *counters)
{
	struct table table = { .columns = 5, .text_columns = 2 };
	json_t *counter, *count;
	const char *name, *event;
	json_int_t uncounted_ns;
	int package;
	size_t i;

	table_add(&table, "name");
	table_add(&table, "event");
	table_add(&table, "package");
	table_add(&table, "count");
	table_add(&table, "uncounted");
	json_array_foreach(counters, i, counter) {
		json_unpack(counter, "{ss ss si so sI}", "name", &name, "event", &event,
			    "package", &package, "count", &count, "uncounted_ns", &uncounted_ns);
		table_add(&table, "%s", name);
		table_add(&table, "%s", event);
		table_add(&table, "%d", package);
		table_add(&table, json_is_null(count) ? "lost" : "%" PRIu64,
			  (uint64_t)json_integer_value(count));
		table_add(&table, uncounted_ns ? "%.3g s" : "0", uncounted_ns / 1e9);
	}
	if (i)
		table_print(&table, stdout);
	else
		cli_note("there are no named counters");
	table_clear(&table);
}

static int compare_folders(const void *left, const void *right)
{
	const char *a = *(char *const *)left, *b = *(char *const *)right;

	return strverscmp(basename(a), basename(b)) ?: strverscmp(a, b);
}

static int list(bool as_json)
{
	json_t *counters = json_array();
	glob_t found = {};
	size_t i;

	if (!glob(PACKAGES "*/events/*", GLOB_NOSORT, NULL, &found))
		qsort(found.gl_pathv, found.gl_pathc, sizeof(char *), compare_folders);
	for (i = 0; i < found.gl_pathc; i++) {
		json_t *counter = describe(found.gl_pathv[i]);

		if (counter)
			json_array_append_new(counters, counter);
		else if (!access(found.gl_pathv[i], F_OK))
			return cli_error("%s", topoprobe_error());
	}
	globfree(&found);

	if (as_json) {
		cli_json_print(stdout, json_pack("{si so}", "version", 1, "counters", counters));
	} else {
		print_counters(counters);
		json_decref(counters);
	}
	return EXIT_SUCCESS;
}

static const struct action {
	const char *name, *operands;
	int least, most;
	int (*run)(struct topoprobe_device *device, char **operands);	/* NULL for list */
} actions[] = {
	{ "list", "no operand", 0, 0, NULL },
	{ "add", "NAME EVENT", 2, 2, add },
	{ "remove", "NAME...", 1, INT_MAX, remove_each },
	{ "load", "one FILE", 0, 1, load },
	{ "reset", "no operand", 0, 0, reset },
};

static int perform(const struct action *action, char **operands, int count, bool as_json)
{
	struct topoprobe_device *device;
	int error, status;

	if (count < action->least || count > action->most)
		return cli_usage_error("'counter %s' takes %s", action->name, action->operands);
	if (as_json && action->run)
		return cli_usage_error("--json goes only with 'counter list'");

	error = topoprobe_open(&device, action->run ? O_RDWR : O_RDONLY);
	if (error == -EACCES && action->run)
		return cli_error("only root may %s counters", action->name);
	if (error)
		return outcome(error);
	status = action->run ? action->run(device, operands) : list(as_json);
	topoprobe_close(device);
	return status;
}

static int run(int argc, char **argv)
{
	static const struct option options[] = { { "json", no_argument, NULL, 'j' }, {} };
	struct tp_suggestion suggestion = {};
	const struct action *action;
	bool as_json = false;

	while (cli_getopt(argc, argv, "", options) != -1)
		as_json = true;
	suggestion.typed = optind < argc ? argv[optind++] : "list";

	for (action = actions; action < actions + ARRAY_SIZE(actions); action++) {
		if (!strcmp(suggestion.typed, action->name))
			return perform(action, argv + optind, argc - optind, as_json);
		tp_suggest(&suggestion, action->name);
	}
	return cli_unknown("action", &suggestion);
}

static const struct cli_command counter_command = {
	.name = "counter",
	.summary = "Keep counting an event under a name, in sysfs and the metrics",
	.usage = "add NAME EVENT | remove NAME... | list [--json] | load [FILE] | reset",
	.help = "A named counter runs until it is removed or the module is unloaded. It is in\n"
		TP_SYSFS_ROOT "/packages/packageN/events/NAME/. All but list need root.\n"
		"\n"
		"  add NAME EVENT   start counting; 'topoprobe list events' shows the events\n"
		"  remove NAME...   stop counting\n"
		"  list [--json]    show each counter in each package\n"
		"  load [FILE]      add those of a file's NAME EVENT lines that are not there yet;\n"
		"                   the default is " DEFAULT_FILE "\n"
		"  reset            revoke the claims of running programs, and clear counters that\n"
		"                   other tools left enabled or frozen; named counters stay\n",
	.examples = "  sudo topoprobe counter add llc_reads UNC_C_LLC_LOOKUP:DATA_READ\n"
		    "  topoprobe counter list\n",
	.run = run,
};

CLI_REGISTER(counter_command);
