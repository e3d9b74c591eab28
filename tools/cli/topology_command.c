// SPDX-License-Identifier: GPL-2.0
/* topoprobe topology: gets a topology from the module or a dump, and picks the view. */
#include <errno.h>

#include "dump.h"
#include "topology_views.h"

static int load_from_module(struct topoprobe_topology **topology)
{
	int error = topoprobe_topology_load(topology);

	if (error == -ENOENT) {
		cli_error("the module is not loaded; run `sudo modprobe topoprobe`");
		return cli_error("or do without it: cpuid -r | topoprobe topology --dump -");
	}
	if (error == -EPROTO)
		return cli_error("the loaded module is of another version; reload it");
	if (error)
		return cli_error("cannot read %s/%s: %s", TP_SYSFS_ROOT, TP_SNAPSHOT_FILE,
				 strerror(-error));
	return EXIT_SUCCESS;
}

static int load_from_dump(const char *path, struct topoprobe_topology **topology)
{
	FILE *file = strcmp(path, "-") ? fopen(path, "re") : stdin;
	struct tp_dump_report report;
	int error;

	if (!file)
		return cli_error("%s: %s", path, strerror(errno));

	error = tp_dump_decode(file, topology, &report);
	if (file == stdin)
		path = "standard input";
	else
		fclose(file);

	if (error == -ENOMEM)
		return cli_error("out of memory");
	if (report.message[0])
		cli_note("%s: line %lu: %s", path, report.line, report.message);
	if (!error && report.one_of_many)
		cli_note("%s was made with -1, so the counts cover that one CPU only", path);
	return error ? EXIT_FAILURE : EXIT_SUCCESS;
}

static bool repeats_apic_id(const struct topoprobe_topology *topology)
{
	const struct topoprobe_domain *core;

	for (core = tp_domains(topology, TOPOPROBE_CORE); core; core = tp_next(core))
		for (unsigned int i = 1; i < core->cpu_count; i++)
			for (unsigned int j = 0; j < i; j++)
				if (topoprobe_cpu(topology, core->cpus[i])->apic_id ==
				    topoprobe_cpu(topology, core->cpus[j])->apic_id)
					return true;
	return false;
}

static void note_doubts(const struct topoprobe_topology *topology)
{
	for (const u8 *code = topology->snapshot->processor.descriptors; *code; code++)
		if (!tp_descriptor_is_known(*code))
			cli_note("skipped the unknown cache descriptor 0x%02x", *code);
	if (repeats_apic_id(topology))
		cli_note("some CPUs report the same APIC ID, so they count as one core");
	if (!topoprobe_domain_count(topology, TOPOPROBE_CORE))
		cli_note("cores and shared caches are hidden; turn off the BIOS's CPUID limit");
}

static int run_topology(int argc, char **argv)
{
	static const struct option options[] = {
		{ "json", no_argument, NULL, 'j' },
		{ "dump", required_argument, NULL, 'd' },
		{ "cpus", required_argument, NULL, 'c' },
		{ "cachegrind", no_argument, NULL, 'g' },
		{}
	};
	const char *dump = NULL, *domain = NULL;
	struct topoprobe_topology *topology;
	int option, view = 0, status;

	while ((option = cli_getopt(argc, argv, "", options)) != -1) {
		if (option == 'd') {
			dump = optarg;
			continue;
		}
		if (view)
			return cli_usage_error("give only one of --json, --cpus and --cachegrind");
		view = option;
		domain = optarg;
	}
	if (optind < argc)
		return cli_usage_error("unexpected '%s'; a file goes after --dump", argv[optind]);

	status = dump ? load_from_dump(dump, &topology) : load_from_module(&topology);
	if (status)
		return status;

	note_doubts(topology);
	switch (view) {
	case 'j':
		topology_print_json(topology);
		break;
	case 'c':
		status = topology_print_cpus(topology, domain);
		break;
	case 'g':
		topology_print_cachegrind(topology);
		break;
	default:
		topology_print_summary(topology);
		topology_print_picture(topology);
	}
	topoprobe_topology_free(topology);
	return status;
}

static const struct cli_command topology_command = {
	.name = "topology",
	.summary = "Show the processor, its caches, and how its CPUs are grouped",
	.usage = "[--dump FILE] [--json | --cpus DOMAIN | --cachegrind]",
	.help =
	"Shows a summary, and a picture of packages, caches, cores and threads.\n"
	"\n"
	"Options:\n"
	"  --json         Print the static part of " TP_SYSFS_ROOT " as JSON\n"
	"  --cpus DOMAIN  Print a CPU list for pinning, physical cores first. DOMAIN is\n"
	"                 'machine' or a name such as package0, node1 or l3-16\n"
	"  --cachegrind   Print valgrind's --I1, --D1 and --LL options for this machine\n"
	"  --dump FILE    Decode the output of `cpuid -r` instead of this machine; '-' is\n"
	"                 standard input. Needs no module. The limit is 8192 CPUs\n",
	.examples =
	"  topoprobe topology\n"
	"  topoprobe topology --json | jq .processor.name\n"
	"  taskset -c $(topoprobe topology --cpus package1) ./solver\n"
	"  valgrind --tool=cachegrind $(topoprobe topology --cachegrind) ./solver\n"
	"  ssh node17 cpuid -r | topoprobe topology --dump -\n",
	.run = run_topology,
};

CLI_REGISTER(topology_command);
