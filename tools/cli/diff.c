// SPDX-License-Identifier: GPL-2.0
/* "topoprobe diff": what a node did between two snapshots. */
#include <inttypes.h>

#include "snapshot.h"

#define FORMAT	"topoprobe-diff"
#define VERSION	1

struct settings {
	json_t *labels;
	json_t *chosen;		/* package IDs, or none for all */
	json_t *shared;		/* by package ID, an array of those who shared it */
	bool compact;
};

static struct cli_figure package_key(unsigned int id)
{
	struct cli_figure key;

	snprintf(key.text, sizeof(key.text), "%u", id);
	return key;
}

static void lower_coverage(json_t *coverages, const char *group, double coverage)
{
	json_t *so_far = json_object_get(coverages, group);

	if (!so_far || coverage < json_real_value(so_far))
		json_object_set_new(coverages, group, json_real(coverage));
}

/* What was not counted at all is null, as 0 would pass for a measurement. */
static void add_figures(json_t *object, const struct span spans[TOTALS])
{
	json_t *coverages = json_object();

	for (int i = 0; i < TOTALS; i++) {
		const struct total *total = &snapshot_totals[i];

		if (!spans[i].present)
			continue;
		json_object_set_new(object, total->joules ?: total->name,
				    !spans[i].counted ? json_null() :
				    total->joules ? json_real(spans[i].count / 1e6) :
				    json_integer(spans[i].count));
		lower_coverage(coverages, total->group, spans[i].coverage);
	}
	json_object_set_new(object, "coverage", coverages);
}

static void add_to_sum(struct span *sum, const struct span *part)
{
	sum->present |= part->present;
	sum->counted &= part->counted;
	sum->coverage = MIN(sum->coverage, part->coverage);
	if (__builtin_add_overflow(sum->count, part->count, &sum->count) || sum->count > INT64_MAX)
		exit(cli_error("the snapshots are more than 2^63 counts apart"));
}

static json_t *subtract_package(const struct topoprobe_package *before,
				const struct topoprobe_package *after, struct span sums[TOTALS],
				json_t *sharers)
{
	json_t *object = json_pack("{s:I}", "package", (json_int_t)after->package);
	struct span spans[TOTALS];

	for (int i = 0; i < TOTALS; i++) {
		const struct topoprobe_value *first = total_in(&snapshot_totals[i], before);
		const struct topoprobe_value *last = total_in(&snapshot_totals[i], after);

		spans[i] = span_between(first, last);
		if (last->validity != TOPOPROBE_VALUE_ABSENT &&
		    (last->count < first->count || last->uncounted_ns < first->uncounted_ns))
			exit(cli_error("%s of package %u goes back: a snapshot was changed",
				       snapshot_totals[i].name, after->package));
		add_to_sum(&sums[i], &spans[i]);
	}
	add_figures(object, spans);
	json_object_set_new(object, "shared_with", sharers ? json_incref(sharers) : json_array());
	return object;
}

static json_t *subtract(const struct snapshot *before, const struct snapshot *after,
			const struct settings *settings)
{
	json_t *packages = json_array(), *total = json_object();
	struct span sums[TOTALS];
	bool all = !json_object_size(settings->chosen), shared = false;

	for (int i = 0; i < TOTALS; i++)
		sums[i] = (struct span){ .counted = true, .coverage = 1 };
	for (unsigned int i = 0; i < after->reading.count; i++) {
		const struct topoprobe_package *package = &after->reading.packages[i];
		struct cli_figure key = package_key(package->package);
		json_t *sharers = json_object_get(settings->shared, key.text);
		const struct topoprobe_package *earlier;

		if (!all && !json_object_get(settings->chosen, key.text))
			continue;
		shared |= !!sharers;
		earlier = reading_package(&before->reading, package->package);
		json_array_append_new(packages, subtract_package(earlier, package, sums, sharers));
	}
	add_figures(total, sums);

	return json_pack("{s:s, s:i, s:O, s:o, s:o, s:o, s:f, s:b, s:o, s:o}",
			 "format", FORMAT, "version", VERSION, "labels", settings->labels,
			 "host", cli_json_text(after->host), "start", cli_json_text(before->time),
			 "end", cli_json_text(after->time),
			 "seconds", (after->boottime_ns - before->boottime_ns) / 1e9,
			 "shared", shared, "total", total, "packages", packages);
}

static int check_packages_exist(json_t *named, const struct snapshot *snapshot)
{
	const char *key;
	json_t *unused;

	json_object_foreach(named, key, unused)
		if (reading_package(&snapshot->reading, atoi(key)) == &no_package)
			return cli_error("%s has no package %s", snapshot->host, key);
	return 0;
}

static int check_comparable(const struct snapshot *before, const struct snapshot *after)
{
	if (strcmp(before->load_id, after->load_id) && strcmp(before->host, after->host))
		return cli_error("the snapshots are from two machines, %s and %s", before->host,
				 after->host);
	if (strcmp(before->load_id, after->load_id))
		return cli_error("the module was loaded again in between, so its totals restarted");
	if (before->boottime_ns > after->boottime_ns)
		return cli_error("the first snapshot is the later one; give the earlier first");
	return 0;
}

static struct cli_figure parse_package(const char *option, const char *text)
{
	return package_key(cli_number(option, text, 0, INT_MAX));
}

/* Splits "NAME=VALUE" in place, and returns the value. */
static char *split_pair(const char *option, const char *form, char *text)
{
	char *sign = strchr(text, '=');

	if (!sign || sign == text)
		exit(cli_usage_error("%s takes %s, not '%s'", option, form, text));
	*sign = '\0';
	return sign + 1;
}

static void parse_label(json_t *labels, char *text)
{
	const char *value = split_pair("--label", "NAME=VALUE", text);

	if (json_object_set_new(labels, text, cli_json_text(value)))
		exit(cli_usage_error("the label's name '%s' is not UTF-8", text));
}

static void parse_sharers(json_t *shared, char *text)
{
	char *names = split_pair("--shared", "PACKAGE=NAME,...", text);
	struct cli_figure key = parse_package("--shared", text);

	if (!json_object_get(shared, key.text))
		json_object_set_new(shared, key.text, json_array());
	while (names)
		json_array_append_new(json_object_get(shared, key.text),
				      cli_json_text(strsep(&names, ",")));
}

static void parse(int argc, char **argv, struct settings *settings)
{
	static const struct option options[] = {
		{ "packages", required_argument, NULL, 'p' },
		{ "shared", required_argument, NULL, 's' },
		{ "label", required_argument, NULL, 'l' },
		{ "compact", no_argument, NULL, 'c' },
		{}
	};
	int option;

	while ((option = cli_getopt(argc, argv, "p:s:l:c", options)) != -1) {
		for (char *ids = optarg; option == 'p' && ids;)
			json_object_set_new(settings->chosen,
					    parse_package("--packages", strsep(&ids, ",")).text,
					    json_true());
		if (option == 's')
			parse_sharers(settings->shared, optarg);
		if (option == 'l')
			parse_label(settings->labels, optarg);
		settings->compact |= option == 'c';
	}
	if (argc - optind < 1 || argc - optind > 2)
		exit(cli_usage_error("give one or two files from 'topoprobe snapshot'"));
}

static int run_diff(int argc, char **argv)
{
	struct settings settings = { json_object(), json_object(), json_object(), false };
	struct snapshot before = {}, after = {};
	bool failed;

	parse(argc, argv, &settings);
	failed = snapshot_load(&before, argv[optind]) ||
		 (argv[optind + 1] ? snapshot_load(&after, argv[optind + 1]) :
				     snapshot_take(&after)) ||
		 check_comparable(&before, &after) ||
		 check_packages_exist(settings.chosen, &after) ||
		 check_packages_exist(settings.shared, &after);
	if (!failed)
		(settings.compact ? cli_json_print_line : cli_json_print)
			(stdout, subtract(&before, &after, &settings));

	reading_free(&before.reading);
	reading_free(&after.reading);
	json_decref(settings.labels);
	json_decref(settings.chosen);
	json_decref(settings.shared);
	return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

static const struct cli_command diff_command = {
	.name = "diff",
	.summary = "Give the bytes and joules between two snapshots",
	.usage = "[OPTION...] BEFORE [AFTER]",
	.help =
	"Prints the bytes, joules and seconds between two files from 'topoprobe snapshot'\n"
	"as JSON, for each package and in total. Without AFTER it counts until now, and\n"
	"'-' is standard input. A coverage below 1 shows a gap in counting. It refuses\n"
	"snapshots from two loads of the module.\n"
	"\n"
	"Options:\n"
	"  -p, --packages LIST       only these packages, such as 0,1\n"
	"  -l, --label NAME=VALUE    add a label; may be repeated\n"
	"  -s, --shared PACKAGE=WHO  note who else used a package; may be repeated\n"
	"  -c, --compact             print one line\n",
	.examples =
	"  topoprobe snapshot > before.json; sleep 1; topoprobe snapshot > after.json\n"
	"  topoprobe diff before.json after.json\n"
	"  topoprobe diff --compact --label run=7 before.json >> runs.jsonl\n",
	.run = run_diff,
};

CLI_REGISTER(diff_command);
