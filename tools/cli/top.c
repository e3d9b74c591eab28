// SPDX-License-Identifier: GPL-2.0
/* "topoprobe top": options, the sampling loop, and plain lines. */
#include <errno.h>
#include <time.h>
#include <unistd.h>

#include "top.h"

#define HEADER "time     pkg unit state   read_GBs write_GBs peak% qpi_GBs  pkg_W dram_W temp_C"
#define NS_PER_MS 1000000
/* The screen should not stay empty for a whole interval. */
#define FIRST_FRAME_MS 250

struct settings {
	uint64_t interval_ms, samples;
	bool plain, channels;
};

static void print_rate(struct rate rate, double unit, int width, int decimals)
{
	if (rate_known(rate))
		printf(" %*.*f", width, decimals, rate.value / unit);
	else
		printf(" %*s", width, "-");
}

static void print_line(const char *clock, const struct package_meters *package, int at)
{
	static const struct meter none[METERS] = {
		[0 ... METERS - 1] = { .total = { .trust = RATE_ABSENT } }
	};
	const struct meter *traffic = &package->meters[at];
	const struct meter *others = at == AT_MEMORY ? package->meters : none;
	bool gap = traffic->total.trust == RATE_GAP;

	for (int i = AT_QPI; i < METERS; i++)
		gap |= others[i].total.trust == RATE_GAP;

	printf("%s %3u %-4s %-7s", clock, package->id, at == AT_MEMORY ? "all" : traffic->label + 1,
	       gap ? "gap" : cli_state_name(package->state));
	print_rate(traffic->read, 1e9, 8, 3);
	print_rate(traffic->write, 1e9, 9, 3);
	print_rate(traffic->peak ? traffic->total : none->total, traffic->peak / 100.0, 5, 1);
	print_rate(others[AT_QPI].total, 1e9, 7, 3);
	print_rate(others[AT_POWER].total, 1, 6, 1);
	print_rate(others[AT_DRAM].total, 1, 6, 1);
	print_rate(others[AT_TEMPERATURE].total, 1, 6, 0);
	putchar('\n');
}

static void print_lines(const struct node_meters *node, bool channels)
{
	time_t now = time(NULL);
	char clock[16];

	strftime(clock, sizeof(clock), "%T", localtime(&now));
	for (const struct package_meters *package = node->packages;
	     package < node->packages + node->count; package++) {
		print_line(clock, package, AT_MEMORY);
		for (int at = AT_CHANNELS; channels && at < AT_QPI; at++)
			if (package->meters[at].total.trust != RATE_ABSENT)
				print_line(clock, package, at);
	}
}

static void sleep_until(uint64_t ns)
{
	struct timespec until = { ns / 1000000000, ns % 1000000000 };

	while (clock_nanosleep(CLOCK_BOOTTIME, TIMER_ABSTIME, &until, NULL) == EINTR)
		;
}

/* Returns 0, or the error of the reading that failed. */
static int watch(struct topoprobe_device *device, struct reading *last, struct node_meters *node,
		 const struct settings *settings)
{
	uint64_t wait_ms = settings->interval_ms, due_ns = tp_now_ns();

	if (!settings->plain)
		wait_ms = MIN(wait_ms, FIRST_FRAME_MS);
	for (uint64_t left = settings->samples; left; left--) {
		struct reading now;
		int error;

		/* Keep the beat, but do not catch up after having been stopped. */
		due_ns += wait_ms * NS_PER_MS;
		if (due_ns < tp_now_ns() + wait_ms * NS_PER_MS / 2)
			due_ns = tp_now_ns() + wait_ms * NS_PER_MS;
		wait_ms = settings->interval_ms;
		if (settings->plain && fflush(stdout))
			break;
		if (!settings->plain && node->count && !top_screen_show(node, due_ns))
			break;
		sleep_until(due_ns);

		error = reading_take(device, &now);
		if (error)
			return error;
		top_measure(node, last, &now);
		reading_free(last);
		*last = now;
		if (settings->plain)
			print_lines(node, settings->channels);
	}
	return 0;
}

static void name_processor(struct node_meters *node)
{
	char *printable = cli_printable(cli_read_line(TP_SYSFS_ROOT "/processor/brand").text);

	snprintf(node->processor, sizeof(node->processor), "%s", printable);
	free(printable);
}

static void parse(int argc, char **argv, struct settings *settings)
{
	static const struct option options[] = {
		{ "interval", required_argument, NULL, 'I' },
		{ "count", required_argument, NULL, 'n' },
		{ "plain", no_argument, NULL, 'p' },
		{ "channels", no_argument, NULL, 'c' },
		{}
	};
	int option;

	while ((option = cli_getopt(argc, argv, "I:n:pc", options)) != -1) {
		if (option == 'I')
			settings->interval_ms = cli_number("--interval", optarg, 10, 86400000);
		else if (option == 'n')
			settings->samples = cli_number("--count", optarg, 1, UINT32_MAX);
		else if (option == 'p')
			settings->plain = true;
		else
			settings->channels = true;
	}
	if (optind < argc)
		exit(cli_usage_error("unexpected argument '%s'", argv[optind]));
}

static int run_top(int argc, char **argv)
{
	struct settings settings = {
		.interval_ms = 1000,
		.samples = UINT64_MAX,
		.plain = !isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) ||
			 !strcmp(getenv("TERM") ?: "dumb", "dumb"),
	};
	struct topoprobe_device *device;
	struct node_meters node = {};
	struct reading last;
	int error;

	parse(argc, argv, &settings);
	/* The screen is gone when the command ends, and the figures with it. */
	settings.plain |= settings.samples != UINT64_MAX;
	if (reading_open(&device, &last))
		return EXIT_FAILURE;

	name_processor(&node);
	if (settings.plain)
		puts(HEADER);
	else if (top_screen_open())
		return EXIT_FAILURE;
	error = watch(device, &last, &node, &settings);
	if (!settings.plain)
		top_screen_close();

	if (error)
		cli_error("%s", topoprobe_error());
	free(node.packages);
	reading_free(&last);
	topoprobe_close(device);
	return error ? EXIT_FAILURE : EXIT_SUCCESS;
}

static const struct cli_command top_command = {
	.name = "top",
	.summary = "Watch memory and QPI bandwidth, power and temperature",
	.usage = "[OPTION...]",
	.help =
	"Shows each package and memory channel as bars, with their recent history.\n"
	"A short terminal gets fewer rows: 'a' shows all, the arrow keys scroll and 'q'\n"
	"quits. Into a pipe it prints a line for each package instead.\n"
	"\n"
	"Options:\n"
	"  -I, --interval MS  milliseconds between samples (default 1000)\n"
	"  -p, --plain        print lines on a terminal too\n"
	"  -n, --count N      print the lines of N samples, and stop\n"
	"  -c, --channels     with lines, add one for each memory channel\n",
	.examples =
	"  topoprobe top\n"
	"  topoprobe top -n 1 --channels\n"
	"  topoprobe top -I 100 -n 20 > bandwidth.txt\n",
	.run = run_top,
};

CLI_REGISTER(top_command);
