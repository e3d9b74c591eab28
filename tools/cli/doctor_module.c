// SPDX-License-Identifier: GPL-2.0
/* Why the module is not loaded, or its counts are not to be read. */
#include <errno.h>
#include <grp.h>
#include <libtopoprobe.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "device.h"
#include "doctor.h"

#define MODULE_FILES	"/sys/module/topoprobe"
#define SETUP		TOPOPROBE_LIBEXECDIR "/topoprobe-setup"
#define NEEDS_SIGNATURE	"Not loaded. This kernel wants a trusted signature, as under Secure Boot"

#define no_module(...)	doctor_find("module", NO_PACKAGE, VERDICT_NO_MODULE, __VA_ARGS__)
#define no_rights(...)	doctor_find("rights", NO_PACKAGE, VERDICT_NO_RIGHTS, __VA_ARGS__)

/* A field of the module that is installed for this kernel, or nothing. */
static struct cli_line installed_module(const char *field)
{
	struct cli_line line = {};
	FILE *pipe;

	snprintf(line.text, sizeof(line.text), "/sbin/modinfo -F %s topoprobe 2>/dev/null", field);
	pipe = popen(line.text, "re");
	if (!pipe || !fgets(line.text, sizeof(line.text), pipe))
		line.text[0] = '\0';
	if (pipe)
		pclose(pipe);
	*strchrnul(line.text, '\n') = '\0';
	return line;
}

/* Distributions turn on one or the other under Secure Boot. */
static bool signature_required(void)
{
	struct cli_line lockdown = cli_read_line("/sys/kernel/security/lockdown");

	return cli_read_line("/sys/module/module/parameters/sig_enforce").text[0] == 'Y' ||
	       (lockdown.text[0] && !strstr(lockdown.text, "[none]"));
}

static void explain_not_built(void)
{
	struct utsname system;

	uname(&system);
	no_module("Not loaded, and not installed for the running kernel, %s.", system.release);
	if (!cli_read_line("/lib/modules/%s/build/Makefile", system.release).text[0]) {
		doctor_advise("Building it takes that kernel's headers, which are missing:");
		doctor_advise(access("/etc/debian_version", F_OK) ?
			      "$ sudo dnf install kernel-devel-%s" :
			      "$ sudo apt install linux-headers-%s", system.release);
	}
	doctor_advise("$ sudo dkms autoinstall && sudo " SETUP " start");
}

static void explain_signature(void)
{
	struct cli_line signer = installed_module("signer");

	if (signer.text[0]) {
		no_module(NEEDS_SIGNATURE ", and ours is signed by '%s'.", signer.text);
		doctor_advise("If 'modprobe topoprobe' says that the key was rejected, enrol it.");
	} else {
		no_module(NEEDS_SIGNATURE ", and ours is unsigned.");
		doctor_advise("Install a module package that is signed with your site's key.");
		doctor_advise("Or build it with DKMS 3, which signs it with a key of its own.");
	}
	doctor_advise("To enrol DKMS's key, run this and confirm at the next boot:");
	doctor_advise("$ sudo mokutil --import /var/lib/dkms/mok.pub");
}

static void explain_not_loaded(void)
{
	if (!access(TP_DEVICE_PATH, F_OK) && access("/sys/kernel", F_OK)) {
		no_module("The host's /sys is not mounted here.");
		doctor_advise("Mount it in this container or chroot. Read-only is enough.");
	} else if (!installed_module("filename").text[0]) {
		explain_not_built();
	} else if (cli_read_line("/proc/sys/kernel/modules_disabled").text[0] == '1') {
		no_module("Not loaded, and kernel.modules_disabled forbids loading any now.");
		doctor_advise("Reboot, and have it loaded before that setting is applied.");
	} else if (signature_required()) {
		explain_signature();
	} else {
		no_module("Installed, but not loaded.");
		doctor_advise("$ sudo " SETUP " start");
		doctor_advise("If that fails, dmesg says why.");
	}
}

bool doctor_check_module(void)
{
	struct cli_line version = cli_read_line(MODULE_FILES "/version");
	int abi_version = atoi(cli_read_line(TP_SYSFS_ROOT "/abi_version").text);

	if (!abi_version) {
		explain_not_loaded();
		return false;
	}
	if (abi_version == TOPOPROBE_ABI_VERSION && !strcmp(version.text, topoprobe_version())) {
		doctor_find("module", NO_PACKAGE, VERDICT_OK, "Version %s is loaded.",
			    version.text);
		return true;
	}

	doctor_find("module", NO_PACKAGE,
		    abi_version == TOPOPROBE_ABI_VERSION ? VERDICT_NOTE : VERDICT_NO_MODULE,
		    "Version %s is loaded, and this program is version %s.", version.text,
		    topoprobe_version());
	doctor_advise("After an upgrade, stop what uses the device and load the new module:");
	doctor_advise("$ sudo " SETUP " start");
	return abi_version == TOPOPROBE_ABI_VERSION;
}

static bool is_listed(const struct group *group, const char *user)
{
	for (char **member = group->gr_mem; *member; member++)
		if (!strcmp(*member, user))
			return true;
	return false;
}

static void explain_refusal(void)
{
	gid_t gid = strtoul(cli_read_line(MODULE_FILES "/parameters/gid").text, NULL, 10);
	const struct passwd *account = getpwuid(geteuid());
	const char *user = account ? account->pw_name : "USER";
	const struct group *group = getgrgid(gid);

	if (!gid) {
		no_rights("Only root may read the counts, as the module was given no group.");
		doctor_advise("$ sudo " SETUP " start");
	} else if (group_member(gid) || getegid() == gid || !geteuid()) {
		no_rights("You may read the counts in sysfs, but not " TP_DEVICE_PATH ".");
		doctor_advise("Its udev rule has not run, or a container forbids the device.");
		doctor_advise("$ sudo chgrp %u %s && sudo chmod g+r %s", gid, TP_DEVICE_PATH,
			      TP_DEVICE_PATH);
	} else if (!group) {
		no_rights("The counts are for root and group %u, which has no name here.", gid);
		doctor_advise("In a container, add that group with --group-add %u.", gid);
	} else if (is_listed(group, user)) {
		no_rights("You joined the group %s after this session began.", group->gr_name);
		doctor_advise("Log in again, or for this shell:");
		doctor_advise("$ newgrp %s", group->gr_name);
	} else {
		no_rights("The counts are for root and the group %s.", group->gr_name);
		doctor_advise("$ sudo usermod -aG %s %s", group->gr_name, user);
		doctor_advise("Then log in again.");
	}
}

void doctor_check_rights(struct topoprobe_device **device)
{
	int error = topoprobe_open(device, O_RDONLY);

	if (error == -EACCES || error == -EPERM) {
		explain_refusal();
	} else if (error == -ENOENT) {
		no_rights("The module is loaded, but " TP_DEVICE_PATH " is missing here.");
		doctor_advise("In a container, pass it in with --device " TP_DEVICE_PATH ".");
	} else if (error) {
		no_rights("%s.", topoprobe_error());
	} else if (euidaccess(TP_DEVICE_PATH, W_OK)) {
		doctor_find("rights", NO_PACKAGE, VERDICT_OK,
			    "You may read the totals. To count other events too, ask for:");
		doctor_advise("$ sudo setfacl -m user:%u:rw " TP_DEVICE_PATH, geteuid());
	} else {
		doctor_find("rights", NO_PACKAGE, VERDICT_OK,
			    "You may read the totals and program counters.");
	}
}
