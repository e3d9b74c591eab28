// SPDX-License-Identifier: GPL-2.0
/* "topoprobe doctor": options, and the list of findings. */
#include <stdarg.h>

#include "doctor.h"

#define FORMAT	"topoprobe-doctor"
#define VERSION	1
#define INDENT	20

static json_t *findings;
static enum verdict worst;

static __printf(1, 0) json_t *format_text(const char *format, va_list arguments)
{
	json_t *value;
	char *text;

	if (vasprintf(&text, format, arguments) < 0)
		text = NULL;
	value = cli_json_text(cli_allocated(text));
	free(text);
	return value;
}

static const char *status_of(enum verdict verdict)
{
	return verdict == VERDICT_NOTE ? "note" : verdict == VERDICT_OK ? "ok" :
	       verdict == VERDICT_PARTIAL ? "warning" : "failed";
}

static json_t *latest_finding(void)
{
	return json_array_get(findings, json_array_size(findings) - 1);
}

void doctor_attach(const char *key, json_t *value)
{
	json_object_set_new(latest_finding(), key, value);
}

void doctor_find(const char *check, int package, enum verdict verdict, const char *format, ...)
{
	va_list arguments;
	json_t *finding;

	va_start(arguments, format);
	finding = json_pack("{s:s, s:o*, s:s, s:i, s:o, s:[]}", "check", check,
			    "package", package < 0 ? NULL : json_integer(package),
			    "status", status_of(verdict), "code", MAX(verdict, 0),
			    "message", format_text(format, arguments), "advice");
	va_end(arguments);
	json_array_append_new(findings, finding);
	worst = MAX(worst, verdict);
}

void doctor_advise(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	json_array_append_new(json_object_get(latest_finding(), "advice"),
			      format_text(format, arguments));
	va_end(arguments);
}

/* Breaks between words. A command, which starts with "$ ", stays whole for pasting. */
static void print_wrapped(const char *text)
{
	size_t width = MAX(cli_columns(stdout), 2 * INDENT) - INDENT - 1;
	char *printable = cli_printable(text), *line = printable, *space;

	while (*text != '$' && strlen(line) > width && (space = memrchr(line, ' ', width + 1))) {
		printf("%.*s\n%*s", (int)(space - line), line, INDENT, "");
		line = space + 1;
	}
	puts(line);
	free(printable);
}

static void print_finding(json_t *finding)
{
	const char *check, *status, *message;
	json_t *advice, *step;
	int package = NO_PACKAGE, code;
	char subject[32];
	size_t i;

	json_unpack(finding, "{s:s, s?i, s:s, s:i, s:s, s:o}", "check", &check, "package", &package,
		    "status", &status, "code", &code, "message", &message, "advice", &advice);
	snprintf(subject, sizeof(subject), "package %d", package);
	printf("%s%-8s%s%-*s",
	       cli_style(stdout, code > VERDICT_PARTIAL ? CLI_RED : code ? CLI_YELLOW :
				 strcmp(status, "ok") ? CLI_CYAN : CLI_GREEN),
	       status, cli_style(stdout, CLI_PLAIN), INDENT - 8, package < 0 ? check : subject);
	print_wrapped(message);
	json_array_foreach(advice, i, step) {
		printf("%*s", INDENT, "");
		print_wrapped(json_string_value(step));
	}
}

static void examine(unsigned int verify_mebibytes)
{
	struct topoprobe_device *device = NULL;

	if (!doctor_check_module())
		return;
	doctor_check_rights(&device);
	doctor_check_counters(device);
	if (device && verify_mebibytes)
		doctor_verify(device, verify_mebibytes);
	topoprobe_close(device);
}

static int run_doctor(int argc, char **argv)
{
	static const struct option options[] = {
		{ "json", no_argument, NULL, 'j' },
		{ "verify", no_argument, NULL, 'v' },
		{ "size", required_argument, NULL, 's' },
		{ "report", required_argument, NULL, 'r' },
		{}
	};
	unsigned int mebibytes = 0;
	const char *folder = NULL;
	bool json = false, verify = false;
	json_t *result, *finding;
	int option, status;
	size_t i;

	while ((option = cli_getopt(argc, argv, "", options)) != -1) {
		json |= option == 'j';
		verify |= option == 'v';
		if (option == 's')
			mebibytes = cli_number("--size", optarg, 16, 1 << 20);
		if (option == 'r')
			folder = optarg;
	}
	if (optind < argc)
		return cli_usage_error("unexpected argument '%s'", argv[optind]);
	if (mebibytes && !verify)
		return cli_usage_error("--size goes with --verify");

	findings = json_array();
	examine(verify ? mebibytes ?: 4096 : 0);
	result = json_pack("{s:s, s:i, s:s, s:i, s:o}", "format", FORMAT, "version", VERSION,
			   "status", status_of(worst), "code", worst, "findings", findings);
	if (json)
		cli_json_print(stdout, json_incref(result));
	else
		json_array_foreach(findings, i, finding)
			print_finding(finding);
	status = folder && doctor_report(folder, result) ? EXIT_FAILURE : worst;
	json_decref(result);
	return status;
}

static const struct cli_command doctor_command = {
	.name = "doctor",
	.summary = "Say why something is missing, and what mends it",
	.usage = "[OPTION...]",
	.help =
	"Checks the module, your rights and each package's counters. It changes nothing.\n"
	"\n"
	"Options:\n"
	"  --json        print the findings as JSON\n"
	"  --verify      stream known bytes on each package of an idle machine, and check\n"
	"                the totals against them and, as root, against perf\n"
	"  --size MIB    how much --verify reads and writes on each (default 4096)\n"
	"  --report DIR  save the findings, a CPUID dump and a PCI listing in a new folder\n"
	"\n"
	"Exit status, the highest that applies:\n"
	"  0  all is well\n"
	"  3  counting, but firmware hides some boxes or another tool holds some\n"
	"  4  not counting: switched off, or counters lost\n"
	"  5  this processor or virtual machine has no counters that the module knows\n"
	"  6  no right to read the counts\n"
	"  7  the module is not loaded, or does not match this program\n"
	"  8  --verify could not measure\n"
	"  9  --verify found a wrong total\n",
	.examples =
	"  topoprobe doctor\n"
	"  sudo topoprobe doctor --verify\n"
	"  topoprobe doctor --report report\n",
	.run = run_doctor,
};

CLI_REGISTER(doctor_command);
