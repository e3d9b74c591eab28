// SPDX-License-Identifier: GPL-2.0
/* What an outsider, a member of the chosen group and a job that was lent the device can do. */
#include <fnmatch.h>
#include <ftw.h>
#include <grp.h>
#include <sys/stat.h>

#include "fixture.h"

#define NOBODY		65534
#define GROUP		4242
#define HA_EVENT	0x0301

static unsigned int files_seen, files_wrong;
static bool member;

/* udev gives the device its group on a real node, and the guest runs none. */
static void boot_and_become(gid_t group, mode_t device_mode)
{
	power_on("builtin");
	module_load("topoprobe", format("gid=%d", GROUP));
	if (try_add_named("kept", "", event_at(0, "ha0", HA_EVENT)) || chown(DEVICE, 0, GROUP) ||
	    (device_mode && chmod(DEVICE, device_mode)))
		ksft_exit_fail_msg("setting up: %s\n", strerror(errno));
	for (unsigned int package = 0; package < packages(); package++)
		if (!EVENTUALLY(!package_errno(package, "memory_peak_bytes_per_second")))
			ksft_exit_fail_msg("the DRAM clock is never measured\n");
	xeon_step(STEPS);
	member = group == GROUP;
	if (setgroups(0, NULL) || setgid(group) || setuid(NOBODY))
		ksft_exit_fail_msg("dropping rights: %s\n", strerror(errno));
}

static bool is_secret(const char *path, const char *name)
{
	return !fnmatch("*_bytes", name, 0) ||
	       !strncmp(name, "energy_", 7) || !strcmp(name, "temperature_mc") ||
	       !strcmp(name, "uncounted_ns") || !strcmp(name, "owners") ||
	       strstr(path, "/events/") || strstr(path, "/metrics/package");
}

static int try_file(const char *path, const struct stat *info, int type, struct FTW *place)
{
	int expected = is_secret(path, path + place->base) && !member ? EACCES : 0;
	int error;

	if (type != FTW_F)
		return 0;
	files_seen++;
	error = textfile_try(NULL, "%s", path);
	if (error != expected || textfile_write("0", "%s", path) != EACCES) {
		ksft_print_msg("%s has mode %o and group %d\n", path, info->st_mode, info->st_gid);
		files_wrong++;
	}
	return 0;
}

TEST_F(uncore, pitfall19_an_outsider_learns_no_count_energy_or_owner)
{
	boot_and_become(NOBODY, 0);
	ASSERT_EQ(0, nftw(TOPOPROBE_TREE, try_file, 16, FTW_PHYS));
	EXPECT_LT(100U, files_seen);
	EXPECT_EQ(0U, files_wrong);
	EXPECT_EQ(EACCES, package_errno(0, "energy_package_uj"));
	EXPECT_EQ(EACCES, package_errno(0, "memory_read_bytes"));
	EXPECT_EQ(EACCES, textfile_try(NULL, DEVICE));
}

TEST_F(uncore, the_group_reads_everything_and_programs_nothing)
{
	boot_and_become(GROUP, 0);
	ASSERT_EQ(0, nftw(TOPOPROBE_TREE, try_file, 16, FTW_PHYS));
	EXPECT_LT(100U, files_seen);
	EXPECT_EQ(0U, files_wrong);
	EXPECT_EQ(xeon_status("package1.memory_read_bytes"),
		  totals_of(1, TOPOPROBE_TOTALS_ALL).memory_read.count);
	EXPECT_EQ(EACCES, textfile_write("", DEVICE));
	EXPECT_EQ(EACCES, textfile_write("0", "/sys/module/topoprobe/parameters/gid"));
}

TEST_F(uncore, a_job_that_may_write_claims_but_keeps_and_takes_nothing)
{
	struct topoprobe_take_back request = { .size = sizeof(request) };
	int control, fd;

	xeon_start("builtin");
	control = open(XEON_FILES "/control", O_WRONLY);
	boot_and_become(GROUP, 0660);
	fd = claim_one(event_at(1, "cbox0", 0x0113));
	ASSERT_LT(0, dprintf(control, "step %d", STEPS));
	EXPECT_EQ(steps_worth(1, "cbox0", 0x0113), sample(fd, 0).count);
	EXPECT_EQ(EPERM, try_add_named("mine", "", event_at(0, "ha0", HA_EVENT)));
	EXPECT_EQ(EPERM, try_remove_named("kept"));
	EXPECT_EQ(EPERM, try_call(fd, TOPOPROBE_TAKE_BACK, &request));
}

TEST_F(uncore, by_default_counts_are_for_root_alone)
{
	struct stat device, total;

	boot();
	ASSERT_EQ(0, stat(DEVICE, &device));
	ASSERT_EQ(0, stat(TOPOPROBE_TREE "/packages/package0/memory_read_bytes", &total));
	EXPECT_EQ(0640U, device.st_mode & 0777);
	EXPECT_EQ(0440U, total.st_mode & 0777);
	EXPECT_EQ(0U, device.st_uid | device.st_gid | total.st_uid | total.st_gid);
}

TEST_HARNESS_MAIN
