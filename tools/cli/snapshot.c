// SPDX-License-Identifier: GPL-2.0
/* "topoprobe snapshot", and reading its files back. */
#include <errno.h>
#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "snapshot.h"

#define FORMAT		"topoprobe-snapshot"
#define VERSION		1
/* A package takes about 1 KiB. */
#define MAX_FILE_SIZE	(1 << 20)
#define BYTE_ORDER_MARK	"\xef\xbb\xbf"

#define AT(member) offsetof(struct topoprobe_package, member)

const struct total snapshot_totals[TOTALS] = {
	{ "memory_read_bytes", "memory", NULL, AT(memory_read) },
	{ "memory_write_bytes", "memory", NULL, AT(memory_write) },
	{ "qpi_sent_bytes", "qpi", NULL, AT(qpi_sent) },
	{ "energy_package_uj", "energy", "package_joules", AT(energy[TOPOPROBE_ENERGY_PACKAGE]) },
	{ "energy_dram_uj", "energy", "dram_joules", AT(energy[TOPOPROBE_ENERGY_DRAM]) },
	{ "energy_cores_uj", "energy", "cores_joules", AT(energy[TOPOPROBE_ENERGY_CORES]) },
};

static void spell_uuid(char *text, const uint8_t bytes[16])
{
	for (int i = 0; i < 16; i++)
		text += sprintf(text, i >= 4 && i <= 10 && i % 2 == 0 ? "-%02x" : "%02x", bytes[i]);
}

int snapshot_take(struct snapshot *snapshot)
{
	struct topoprobe_device *device;
	time_t now = time(NULL);

	*snapshot = (struct snapshot){};
	if (reading_open(&device, &snapshot->reading))
		return EXIT_FAILURE;
	snapshot->boottime_ns = tp_now_ns();
	strftime(snapshot->time, sizeof(snapshot->time), "%FT%TZ", gmtime(&now));
	gethostname(snapshot->host, sizeof(snapshot->host) - 1);
	spell_uuid(snapshot->load_id, topoprobe_device_info(device)->load_id);
	topoprobe_close(device);
	return 0;
}

/* As a string: many JSON tools round numbers above 2^53, which is a day of traffic. */
static json_t *exact_number(uint64_t number)
{
	return json_sprintf("%" PRIu64, number);
}

static bool parse_exact_number(const char *text, void *number)
{
	char *end;

	errno = 0;
	*(uint64_t *)number = strtoull(text, &end, 10);
	return isdigit((unsigned char)*text) && !*end && !errno;
}

static json_t *value_json(const struct topoprobe_value *value)
{
	return json_pack("{s:o, s:o, s:o, s:b}", "count", exact_number(value->count),
			 "time_ns", exact_number(value->time_ns),
			 "uncounted_ns", exact_number(value->uncounted_ns),
			 "counting", value->validity != TOPOPROBE_VALUE_LOST);
}

static json_t *package_json(const struct topoprobe_package *package)
{
	json_t *object = json_pack("{s:I, s:s}", "package", (json_int_t)package->package,
				   "state", cli_state_name(package->state));

	for (int i = 0; i < TOTALS; i++) {
		const struct topoprobe_value *value = total_in(&snapshot_totals[i], package);

		if (value->validity != TOPOPROBE_VALUE_ABSENT)
			json_object_set_new(object, snapshot_totals[i].name, value_json(value));
	}
	return object;
}

static json_t *snapshot_json(const struct snapshot *snapshot)
{
	json_t *packages = json_array();

	for (unsigned int i = 0; i < snapshot->reading.count; i++)
		json_array_append_new(packages, package_json(&snapshot->reading.packages[i]));
	return json_pack("{s:s, s:i, s:o, s:s, s:s, s:o, s:o}", "format", FORMAT,
			 "version", VERSION, "host", cli_json_text(snapshot->host),
			 "load_id", snapshot->load_id, "time", snapshot->time,
			 "boottime_ns", exact_number(snapshot->boottime_ns), "packages", packages);
}

static bool parse_value(json_t *object, struct topoprobe_value *value, json_error_t *error)
{
	const char *count, *time_ns, *uncounted_ns;
	int counting;

	if (json_unpack_ex(object, error, 0, "{s:s, s:s, s:s, s:b}", "count", &count, "time_ns",
			   &time_ns, "uncounted_ns", &uncounted_ns, "counting", &counting))
		return false;

	strcpy(error->text, "a count or a time is not a whole number of 64 bits");
	value->validity = counting ? TOPOPROBE_VALUE_GAP : TOPOPROBE_VALUE_LOST;
	return parse_exact_number(count, &value->count) &&
	       parse_exact_number(time_ns, &value->time_ns) &&
	       parse_exact_number(uncounted_ns, &value->uncounted_ns);
}

static int parse_packages(json_t *array, struct reading *reading, const char *path)
{
	json_t *object, *value;
	json_error_t error;
	double id, last = -1;
	size_t i;

	reading->count = json_array_size(array);
	if (!reading->count)
		return cli_error("%s: the snapshot lists no packages", path);

	reading->packages = cli_allocated(calloc(reading->count, sizeof(*reading->packages)));
	json_array_foreach(array, i, object) {
		struct topoprobe_package *package = &reading->packages[i];

		if (json_unpack(object, "{s:F}", "package", &id) || id < 0 || id > INT_MAX ||
		    id != (int)id)
			return cli_error("%s: a package's ID is missing or not a whole number",
					 path);
		if (id <= last)
			return cli_error("%s: the packages' IDs are not in rising order", path);
		last = id;
		package->package = id;
		for (int n = 0; n < TOTALS; n++) {
			const struct total *total = &snapshot_totals[n];

			value = json_object_get(object, total->name);
			if (value && !parse_value(value, total_in(total, package), &error))
				return cli_error("%s: %s of package %d: %s", path, total->name,
						 (int)id, error.text);
		}
	}
	return 0;
}

static int parse_snapshot(json_t *root, struct snapshot *snapshot, const char *path)
{
	const char *format, *host, *load_id, *time, *boottime_ns;
	json_error_t error;
	json_t *packages;
	double version;

	if (json_unpack(root, "{s:s}", "format", &format) || strcmp(format, FORMAT))
		return cli_error("%s is not the output of 'topoprobe snapshot'", path);
	if (json_unpack(root, "{s:F}", "version", &version))
		return cli_error("%s: its version is missing or not a number", path);
	if (version != VERSION)
		return cli_error("%s has version %g, and this program reads version %d",
				 path, version, VERSION);
	if (json_unpack_ex(root, &error, 0, "{s:s, s:s, s:s, s:s, s:o}", "host", &host,
			   "load_id", &load_id, "time", &time, "boottime_ns", &boottime_ns,
			   "packages", &packages))
		return cli_error("%s: %s", path, error.text);
	if (!parse_exact_number(boottime_ns, &snapshot->boottime_ns))
		return cli_error("%s: boottime_ns is not a whole number of 64 bits", path);

	snprintf(snapshot->host, sizeof(snapshot->host), "%s", host);
	snprintf(snapshot->load_id, sizeof(snapshot->load_id), "%s", load_id);
	snprintf(snapshot->time, sizeof(snapshot->time), "%s", time);
	return parse_packages(packages, &snapshot->reading, path);
}

static int parse_file(FILE *file, struct snapshot *snapshot, const char *path)
{
	static char text[MAX_FILE_SIZE + 1];
	size_t size = fread(text, 1, sizeof(text), file), start = 0;
	json_error_t error;
	json_t *root;
	int status;

	if (ferror(file))
		return cli_error("cannot read %s: %s", path, strerror(errno));
	if (!size)
		return cli_error("%s is empty: 'topoprobe snapshot' may have failed", path);
	if (size > MAX_FILE_SIZE)
		return cli_error("%s is no snapshot: it is larger than %s", path,
				 cli_size(MAX_FILE_SIZE).text);
	if (!strncmp(text, BYTE_ORDER_MARK, MIN(size, strlen(BYTE_ORDER_MARK))))
		start = MIN(size, strlen(BYTE_ORDER_MARK));

	root = json_loadb(text + start, size - start, JSON_REJECT_DUPLICATES, &error);
	if (!root)
		return cli_error("%s:%d: not one whole snapshot in UTF-8 JSON: %s", path,
				 error.line, error.text);
	status = parse_snapshot(root, snapshot, path);
	json_decref(root);
	return status;
}

int snapshot_load(struct snapshot *snapshot, const char *path)
{
	FILE *file;
	int status;

	*snapshot = (struct snapshot){};
	if (!strcmp(path, "-"))
		return parse_file(stdin, snapshot, "standard input");

	file = fopen(path, "re");
	if (!file)
		return cli_error("cannot open %s: %s", path, strerror(errno));
	status = parse_file(file, snapshot, path);
	fclose(file);
	return status;
}

static int run_snapshot(int argc, char **argv)
{
	static const struct option options[] = { {} };
	struct snapshot snapshot;

	cli_getopt(argc, argv, "", options);
	if (optind < argc)
		return cli_usage_error("unexpected argument '%s'; use '> FILE'", argv[optind]);
	if (snapshot_take(&snapshot))
		return EXIT_FAILURE;

	cli_json_print(stdout, snapshot_json(&snapshot));
	reading_free(&snapshot.reading);
	return EXIT_SUCCESS;
}

static const struct cli_command snapshot_command = {
	.name = "snapshot",
	.summary = "Save this moment's totals, for 'diff'",
	.usage = "> FILE",
	.help =
	"Prints each package's memory, QPI and energy totals as JSON. It claims no\n"
	"counters, and nothing runs between one snapshot and the next.\n",
	.examples =
	"  topoprobe snapshot > before.json; sleep 1; topoprobe diff before.json\n",
	.run = run_snapshot,
};

CLI_REGISTER(snapshot_command);
