// SPDX-License-Identifier: GPL-2.0
/* What each package counts and what it does not. The module names the cause, and we the remedy. */
#include <cpuid.h>
#include <dirent.h>

#include "doctor.h"

#define PACKAGE		TP_SYSFS_ROOT "/packages/package%d"
#define HYPERVISOR_BIT	(1U << 31)

static bool under_hypervisor(void)
{
	unsigned int eax, ebx, ecx, edx;

	return __get_cpuid(1, &eax, &ebx, &ecx, &edx) && ecx & HYPERVISOR_BIT;
}

static void explain_unsupported(const char *status)
{
	doctor_find("processor", NO_PACKAGE, VERDICT_UNSUPPORTED, "%s", status);
	if (under_hypervisor())
		doctor_advise("Load the module on the host instead. No setting of a guest helps.");
	doctor_advise("'topoprobe topology' works here all the same.");
}

static void explain_lost(int id, const char *status)
{
	doctor_find("counters", id, VERDICT_NOT_COUNTING, "%s", status);
	if (!cli_read_line(PACKAGE "/cpu_list", id).text[0]) {
		doctor_advise("'lscpu -ae' shows the offline CPUs. Bring one back with:");
		doctor_advise("$ sudo chcpu --enable CPU");
		return;
	}
	doctor_advise("If LIKWID, PCM or the like is running, counting resumes when it ends.");
	doctor_advise("If one was killed, clear what it left. This ends others' measurements too:");
	doctor_advise("$ sudo topoprobe counter reset");
}

/* Returns false if what it found holds for every package. */
static bool check_state(int id)
{
	struct cli_line state = cli_read_line(PACKAGE "/state", id);
	struct cli_line status = cli_read_line(PACKAGE "/status", id);

#define IS(name) (!strcmp(state.text, cli_state_name(TOPOPROBE_STATE_##name)))
	if (IS(UNSUPPORTED)) {
		explain_unsupported(status.text);
		return false;
	} else if (IS(OFF)) {
		doctor_find("monitor", NO_PACKAGE, VERDICT_NOT_COUNTING,
			    "The memory and QPI totals are switched off.");
		doctor_advise("$ echo 1 | sudo tee " TP_SYSFS_ROOT "/monitor");
		doctor_advise("If it is off after each boot, look in /etc/modprobe.d.");
		return false;
	} else if (IS(PARTIAL)) {
		doctor_find("counters", id, VERDICT_PARTIAL, "%s", status.text);
		doctor_advise("The firmware setting may be called 'PerfMon and DFX devices'.");
		doctor_advise("Not every firmware has one.");
	} else if (IS(OK)) {
		doctor_find("counters", id, VERDICT_OK, "%s", status.text);
	} else {
		explain_lost(id, status.text);
	}
#undef IS
	return true;
}

static void check_gaps(struct topoprobe_device *device, int id)
{
	struct topoprobe_package package;

	if (!topoprobe_read_package(device, TOPOPROBE_TOTALS_ALL, id, &package) &&
	    package.state >= TOPOPROBE_STATE_PARTIAL && package.uncounted_ns)
		doctor_find("gaps", id, VERDICT_NOTE,
			    "Since the module was loaded, %.3f s went uncounted.",
			    package.uncounted_ns / 1e9);
}

/* Labels end in "[PID]" and named events begin with "event:", so neither can pass for it. */
static bool has_other_tool(const struct topoprobe_box *box)
{
	struct cli_line owners = cli_read_line(PACKAGE "/boxes/%s/owners", box->package, box->name);
	const char *space = strrchr(owners.text, ' ');

	return !strcmp(space ? space + 1 : owners.text, "other-tool");
}

static void check_other_tools(struct topoprobe_device *device, int id)
{
	const struct topoprobe_box *box;
	unsigned int found = 0;
	const char *first = NULL;

	for (unsigned int i = 0; (box = topoprobe_device_box(device, i)); i++) {
		if (box->package == (unsigned int)id && has_other_tool(box) && !found++)
			first = box->name;
	}
	if (!found)
		return;

	if (found == 1)
		doctor_find("other-tool", id, VERDICT_PARTIAL,
			    "Another tool has enabled counters in %s.", first);
	else
		doctor_find("other-tool", id, VERDICT_PARTIAL,
			    "Another tool has enabled counters in %s and %u more.", first,
			    found - 1);
	doctor_advise("If no such tool is running now, clear them:");
	doctor_advise("$ sudo topoprobe counter reset");
}

void doctor_check_counters(struct topoprobe_device *device)
{
	struct dirent **entries = NULL;
	int count = scandir(TP_SYSFS_ROOT "/packages", &entries, NULL, versionsort), id;
	bool go_on = true;

	for (int i = 0; i < count; i++) {
		if (go_on && sscanf(entries[i]->d_name, "package%d", &id) == 1) {
			go_on = check_state(id);
			if (go_on && device) {
				check_gaps(device, id);
				check_other_tools(device, id);
			}
		}
		free(entries[i]);
	}
	free(entries);
}
