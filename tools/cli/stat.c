// SPDX-License-Identifier: GPL-2.0
/* topoprobe stat */
#include <unistd.h>

#include "child.h"
#include "core_events.h"
#include "error.h"
#include "meter.h"
#include "sheet.h"

/* Everything at one moment. */
struct reading {
	uint64_t time_ns;
	uint64_t *package_ns;
	struct topoprobe_value *values;	/* each package's slots in turn */
	struct tp_core_value core[TP_MAX_EVENTS];
};

struct stat_run {
	char *groups, *events;		/* lists with commas */
	uint64_t interval_ns;
	bool per_box;
	const char *output;
	char **command;			/* NULL to watch the machine */
	char *folder;			/* of the command's region files */

	struct sheet sheet;
	struct tp_meter meter;
	struct tp_core_events core;
	struct child child;
	struct printer printer;
	struct regions regions;
	struct reading first, previous, now;
};

static void append(char **list, const char *option, const char *item)
{
	if (!item[strspn(item, ", ")])
		exit(cli_usage_error("%s needs a value", option));
	cli_append(list, item);
}

static void parse_options(struct stat_run *run, int argc, char **argv)
{
	static const struct option options[] = {
		{ "group", required_argument, NULL, 'g' },
		{ "event", required_argument, NULL, 'e' },
		{ "interval", required_argument, NULL, 'I' },
		{ "per-box", no_argument, NULL, 'b' },
		{ "per-thread", no_argument, NULL, 't' },
		{ "output", required_argument, NULL, 'o' },
		{ "json", no_argument, NULL, FORMAT_JSON },
		{ "csv", no_argument, NULL, FORMAT_CSV },
		{}
	};
	int option;

	while ((option = cli_getopt(argc, argv, "+g:e:I:bto:", options)) != -1) {
		if (option == 'g')
			append(&run->groups, "-g", optarg);
		else if (option == 'e')
			append(&run->events, "-e", optarg);
		else if (option == 'I')
			run->interval_ns = cli_number("-I", optarg, 1, 86400000) * 1000000;
		else if (option == 'b')
			run->per_box = true;
		else if (option == 't')
			run->regions.per_thread = true;
		else if (option == 'o')
			run->output = optarg;
		else
			printer_choose(&run->printer, option);
	}
	run->command = optind < argc ? argv + optind : NULL;
	run->printer.by_interval = run->interval_ns;
}

static bool counts_packages(const struct tp_plan *plan)
{
	unsigned int i;

	for (i = 0; i < plan->event_count; i++)
		if (!plan->events[i].per_thread)
			return true;
	return false;
}

/* Core events go without the device, so its absence is an error only if the plan needs it. */
static int choose(struct stat_run *run, struct topoprobe_device **device)
{
	int refusal = topoprobe_open(device, O_RDONLY);
	const char *cause = strdupa(topoprobe_error());
	const struct topoprobe_info *info = refusal ? NULL : topoprobe_device_info(*device);
	struct tp_plan *plan = cli_allocated(tp_plan_new(info ? info->uncore : ""));

	run->sheet.plan = plan;
	if (!run->groups && !run->events)
		cli_append(&run->groups,
			   info && info->packages > 1 ? "memory,qpi,energy" : "memory,energy");
	if (tp_plan_choose_groups(plan, run->groups ?: "") ||
	    tp_plan_choose_events(plan, run->events ?: "") || sheet_init(&run->sheet, plan)) {
		cli_error("%s", topoprobe_error());
		return EXIT_USAGE;
	}
	if (refusal && (counts_packages(plan) || !plan->event_count))
		return cli_error("%s", cause);
	return EXIT_SUCCESS;
}

static int open_counters(struct stat_run *run)
{
	struct topoprobe_device *device;
	int status = choose(run, &device);
	struct tp_plan *plan = run->sheet.plan;
	unsigned int i;

	run->meter.device = device;
	if (status)
		return status;
	if (device &&
	    (tp_meter_open(&run->meter, device, plan, run->per_box) || run->meter.refusal))
		return cli_error("%s", topoprobe_error());

	if (run->command)
		tp_core_open(&run->core, plan, true);
	for (i = 0; i < plan->event_count && !run->command; i++)
		if (plan->events[i].per_thread)
			tp_note(&plan->notes, "core events are counted only for a command");
	return EXIT_SUCCESS;
}

static void init_reading(const struct tp_meter *meter, struct reading *reading)
{
	size_t i, slots = 1;

	for (i = 0; i < meter->package_count; i++)
		slots += meter->packages[i].slot_count;
	reading->package_ns = cli_allocated(calloc(i + 1, sizeof(*reading->package_ns)));
	reading->values = cli_allocated(calloc(slots, sizeof(*reading->values)));
}

static void take_reading(struct stat_run *run, struct reading *reading)
{
	struct topoprobe_value *values = reading->values;
	unsigned int i;

	for (i = 0; i < run->meter.package_count; i++) {
		reading->package_ns[i] = tp_meter_read(&run->meter, &run->meter.packages[i], true,
						       values);
		values += run->meter.packages[i].slot_count;
	}
	tp_core_read(&run->core, reading->core);
	reading->time_ns = tp_now_ns();
}

/* The row of a box, which is among the last ones if it exists yet. */
static struct row *box_row(struct section *section, const struct tp_plan *plan,
			   const struct row *package, const struct topoprobe_box *box)
{
	size_t i = section->count;
	struct row *row;

	while (section->rows[--i] != package)
		if (section->rows[i]->box == box->name)
			return section->rows[i];

	row = row_new(plan, SCOPE_BOX);
	row->number = package->number;
	row->time_ns = package->time_ns;
	row->box = box->name;
	section_add(section, row);
	return row;
}

static void add_packages(const struct stat_run *run, const struct reading *from,
			 struct section *section)
{
	const struct tp_plan *plan = run->sheet.plan;
	const struct tp_slot *slot;
	size_t i, value = 0;

	for (i = 0; i < run->meter.package_count; i++) {
		const struct tp_meter_package *package = &run->meter.packages[i];
		struct row *row = row_new(plan, SCOPE_PACKAGE);

		row->number = package->id;
		row->time_ns = run->now.package_ns[i] - from->package_ns[i];
		row->memory_peak = package->memory_peak;
		row->qpi_peak = package->qpi_peak;
		section_add(section, row);

		for (slot = package->slots; slot < package->slots + package->slot_count; slot++) {
			struct row *to = slot->box ? box_row(section, plan, row, slot->box) : row;
			struct tp_count *count = &to->cells[slot->event];

			count->status = TP_EXACT;
			tp_slot_add(slot, &from->values[value], &run->now.values[value], count);
			value++;
		}
	}
}

/* Prints what was counted between @from and the latest reading. */
static void print_since(struct stat_run *run, const struct reading *from, bool is_interval)
{
	struct row *total = row_new(run->sheet.plan, SCOPE_TOTAL);
	struct section section = {};
	struct result result = {
		.is_interval = is_interval,
		.elapsed_s = (run->now.time_ns - run->first.time_ns) / 1e9,
		.sheet = &run->sheet,
		.section = &section,
		.regions = &run->regions,
	};
	unsigned int i;

	total->time_ns = run->now.time_ns - from->time_ns;
	for (i = 0; i < run->core.count; i++) {
		struct tp_core_value sum = {};

		tp_core_add(&from->core[i], &run->now.core[i], &sum);
		total->cells[run->core.slots[i].event] = tp_core_count(&sum);
	}
	add_packages(run, from, &section);
	section_sum_up(&section, run->sheet.plan, total);
	print_result(&run->printer, &result);
	section_clear(&section);
}

/* Returns with the last reading taken. */
static void watch(struct stat_run *run)
{
	const struct reading *from = &run->first;
	uint64_t deadline_ns = 0, step = run->interval_ns;
	struct reading spare;
	bool ended;

	for (;; from = &run->previous) {
		/* An interval that was slept through is not made up for. */
		if (step)
			deadline_ns = run->first.time_ns +
				      ((tp_now_ns() - run->first.time_ns) / step + 1) * step;
		ended = child_wait(&run->child, deadline_ns);
		take_reading(run, &run->now);
		if (step)
			print_since(run, from, true);
		if (ended || (!run->command && ferror(run->printer.stream)))
			return;

		spare = run->previous;
		run->previous = run->now;
		run->now = spare;
	}
}

static int measure(struct stat_run *run)
{
	struct tp_notes *notes = &run->sheet.plan->notes;
	unsigned int i;
	int status;

	init_reading(&run->meter, &run->first);
	init_reading(&run->meter, &run->previous);
	init_reading(&run->meter, &run->now);
	child_init(&run->child);
	if (run->command)
		run->folder = regions_ask_for(run->groups ?: "", run->events ?: "", notes);
	else if (!run->interval_ns && isatty(STDERR_FILENO))
		cli_note("counting until Ctrl-C");

	take_reading(run, &run->first);
	status = run->command ? child_start(&run->child, run->command) : 0;
	if (!status)
		watch(run);

	for (i = 0; i < notes->count; i++)
		tp_note(&run->regions.notes, "%s", notes->texts[i]);
	regions_collect(&run->regions, run->folder);
	if (!status)
		print_since(run, &run->first, false);
	return status;
}

static int run_stat(int argc, char **argv)
{
	static struct stat_run run;
	int status;

	parse_options(&run, argc, argv);
	status = open_counters(&run) ?: printer_open(&run.printer, run.output ?: "-");
	if (status)
		return status;

	/* The command's output stays its own. */
	if (run.command && !run.output) {
		run.printer.stream = stderr;
		setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
	}
	status = measure(&run) ?: printer_close(&run.printer);
	fflush(stderr);
	return child_pass_on(&run.child) ?: status;
}

static const struct cli_command stat_command = {
	.name = "stat",
	.summary = "Count memory traffic, energy and other events while a command runs",
	.usage = "[-g GROUP] [-e EVENT] [-I MS] [-b] [-t] [-o FILE] [--json|--csv] [-- COMMAND...]",
	.help = "Counts until COMMAND ends, or without one until Ctrl-C. Shows the command's\n"
		"regions too, and exits as it did. With a command, results go to standard error.\n"
		"\n"
		"  -g, --group GROUP   groups to count; the default is memory,qpi,energy\n"
		"  -e, --event EVENT   events to count; 'topoprobe list' shows both\n"
		"  -I, --interval MS   print every MS milliseconds as well\n"
		"  -b, --per-box       show each memory channel, link or cache slice\n"
		"  -t, --per-thread    show each thread of a region\n"
		"  -o, --output FILE   write to FILE, or with - to standard output\n"
		"      --json, --csv   print for programs\n",
	.examples = "  topoprobe stat -- ./solver\n"
		    "  topoprobe stat -g memory -b -I 1000\n"
		    "  topoprobe stat -e UNC_M_ACT_COUNT:RD,page-faults --json -o run.json -- make\n",
	.run = run_stat,
};

CLI_REGISTER(stat_command);
