// SPDX-License-Identifier: GPL-2.0
/* topoprobe report */
#include <sys/stat.h>

#include "lines.h"
#include "region.h"
#include "sheet.h"

/* As in "report -o run-*.regions", where the name of the output was forgotten. */
static bool is_region_file(const char *path)
{
	struct stat status;
	char line[64];

	return !stat(path, &status) && S_ISREG(status.st_mode) &&
	       !tp_read_attribute(line, sizeof(line), "%s", path) && strstr(line, TP_REGION_FORMAT);
}

static int run(int argc, char **argv)
{
	static const struct option options[] = {
		{ "per-thread", no_argument, NULL, 't' },
		{ "output", required_argument, NULL, 'o' },
		{ "json", no_argument, NULL, FORMAT_JSON },
		{ "csv", no_argument, NULL, FORMAT_CSV },
		{}
	};
	static struct regions regions;
	struct printer printer = {};
	const char *output = "-";
	int option;

	while ((option = cli_getopt(argc, argv, "to:", options)) != -1) {
		if (option == 't')
			regions.per_thread = true;
		else if (option == 'o')
			output = optarg;
		else
			printer_choose(&printer, option);
	}
	if (optind == argc)
		return cli_usage_error("name the region files");
	if (is_region_file(output))
		return cli_usage_error("-o would overwrite the region file %s", output);

	for (; optind < argc; optind++)
		if (regions_read(&regions, argv[optind]))
			return cli_error("%s", topoprobe_error());
	regions_merge(&regions);
	if (!regions.count && !regions.notes.count)
		tp_note(&regions.notes, "no region was entered");

	if (printer_open(&printer, output))
		return EXIT_FAILURE;
	print_result(&printer, &(struct result){ .regions = &regions });
	return printer_close(&printer) ?: !regions.count;
}

static const struct cli_command report_command = {
	.name = "report",
	.summary = "Merge the region files of ranks and hosts into one table",
	.usage = "[-t] [-o FILE] [--json|--csv] FILE...",
	.help = "Shows the regions that programs wrote under TOPOPROBE_GROUP or TOPOPROBE_EVENTS.\n"
		"Calls and core events are summed. Each package takes the uncore figures of the\n"
		"rank that was inside longest. Exits with 1 if the files hold no region.\n"
		"\n"
		"  -t, --per-thread    show each thread too\n"
		"  -o, --output FILE   write to FILE\n"
		"      --json, --csv   print for programs\n",
	.examples = "  TOPOPROBE_GROUP=memory TOPOPROBE_OUTPUT=run-%R.regions mpirun ./solver\n"
		    "  topoprobe report run-*.regions\n",
	.run = run,
};

CLI_REGISTER(report_command);
