// SPDX-License-Identifier: GPL-2.0
/* The model keeps its promises, as judged by stock perf and by raw register accesses. */
#include <fcntl.h>
#include <time.h>

#include <kselftest_harness.h>

#include "xeon.h"

#define STEPS		20000
#define PACKAGES	2
#define CONTROL_0	0xd8
#define COUNTER_0	0xa0
#define BOX_CONTROL	0xf4

static int open_config(const char *name)
{
	return open(format("/sys/bus/pci/devices/%s/config", xeon_box(0, name).address), O_RDWR);
}

static uint32_t config_read(const char *name, off_t offset)
{
	int fd = open_config(name);
	uint32_t value = 0;

	if (pread(fd, &value, sizeof(value), offset) != sizeof(value))
		ksft_exit_fail_msg("reading %s\n", name);
	close(fd);
	return value;
}

static void config_write(const char *name, off_t offset, uint32_t value)
{
	int fd = open_config(name);

	if (pwrite(fd, &value, sizeof(value), offset) != sizeof(value))
		ksft_exit_fail_msg("writing %s\n", name);
	close(fd);
}

static int msr_read(off_t msr, uint64_t *value)
{
	int fd = open("/dev/cpu/0/msr", O_RDONLY);
	int error = pread(fd, value, sizeof(*value), msr) < 0 ? errno : 0;

	close(fd);
	return error;
}

/* perf's lines read "S1,1,2420000,,NAME,...". */
static double perf_count(const char *output, unsigned int package, const char *name)
{
	const char *line = strstr(output, format(",%s,", name));
	unsigned int socket;
	double count;

	for (; line; line = strstr(line + 1, format(",%s,", name))) {
		const char *start = line;

		while (start > output && start[-1] != '\n')
			start--;
		if (sscanf(start, "S%u,%*u,%lf", &socket, &count) == 2 && socket == package)
			return count;
	}
	return -1;
}

TEST(stock_perf_reads_exact_totals_from_every_kind_of_box)
{
	static const char *const kinds[] = XEON_KIND_NAMES;
	static const struct {
		enum xeon_kind kind;
		uint32_t event;
		uint64_t filter;
	} events[] = {
		{ XEON_IMC, XEON_CAS_READ }, { XEON_IMC, XEON_CAS_WRITE }, { XEON_HA, 0x0301 },
		{ XEON_QPI, XEON_QPI_DATA_SENT }, { XEON_R2PCIE, 0x0107 }, { XEON_R3QPI, 0x0107 },
		{ XEON_IRP, 0x0115 }, { XEON_CBOX, 0x0334, 0x7c0000 }, { XEON_SBOX, 0x011b },
		{ XEON_PCU, 0x0a }, { XEON_UBOX, 0x0842 },
	};
	const char *options = "-e power/energy-pkg/ -e power/energy-ram/", *output;
	unsigned int i, package;

	xeon_start("builtin");
	module_load("intel_uncore", "");
	module_load("rapl", "");
	for (i = 0; i < ARRAY_SIZE(events); i++)
		if (xeon_package_rate(0, events[i].kind, events[i].event, events[i].filter))
			options = strdup(format("%s -e uncore_%s/config=%#x,config1=%#lx,name=e%u/",
						options, kinds[events[i].kind], events[i].event,
						events[i].filter, i));
	ASSERT_EQ(0, shell(&output, "perf stat -a -x, --per-socket %s -- sh -c 'echo step %d >%s'",
			   options, STEPS, XEON_FILES "/control"))
		TH_LOG("%s", output);
	output = strdup(output);

	for (package = 0; package < PACKAGES; package++) {
		for (i = 0; i < ARRAY_SIZE(events); i++) {
			int64_t rate = xeon_package_rate(package, events[i].kind, events[i].event,
							 events[i].filter);

			EXPECT_EQ(rate ? STEPS * rate : -1,
				  (int64_t)perf_count(output, package, format("e%u", i)))
				TH_LOG("e%u, package %u of\n%s", i, package, output);
		}
		/* perf prints hundredths of a joule, which the steps amount to exactly. */
		EXPECT_EQ(xeon_status("package%u.energy_package_uj", package) / 10000,
			  (uint64_t)(100 * perf_count(output, package, "power/energy-pkg/") + 0.5));
		EXPECT_EQ(xeon_status("package%u.energy_dram_uj", package) / 10000,
			  (uint64_t)(100 * perf_count(output, package, "power/energy-ram/") + 0.5));
		EXPECT_EQ(xeon_status("package%u.memory_read_bytes", package),
			  64 * (uint64_t)perf_count(output, package, "e0"));
	}
	EXPECT_STREQ("", textfile_read(XEON_FILES "/violations"));
}

TEST(a_step_takes_its_time_and_counts_exactly)
{
	struct timespec before, after;

	xeon_start("builtin");
	config_write("imc1", CONTROL_0, XEON_ENABLE | XEON_CAS_READ);
	clock_gettime(CLOCK_MONOTONIC, &before);
	xeon_do("step %d", STEPS);
	clock_gettime(CLOCK_MONOTONIC, &after);
	EXPECT_EQ(51U * STEPS, config_read("imc1", COUNTER_0));
	EXPECT_LE(STEPS, (after.tv_sec - before.tv_sec) * 1000000 +
			 (after.tv_nsec - before.tv_nsec) / 1000 + 1);

	xeon_do("rate 0 imc1 0x304 7\nstep 10");
	EXPECT_EQ(51U * STEPS + 70, config_read("imc1", COUNTER_0));
}

TEST(a_frozen_box_stands_still_and_does_not_say_so)
{
	xeon_start("builtin");
	config_write("imc0", CONTROL_0, XEON_ENABLE | XEON_CAS_READ);
	config_write("imc0", BOX_CONTROL, 0x10100);
	xeon_step(100);
	EXPECT_EQ(0U, config_read("imc0", COUNTER_0));
	EXPECT_EQ(0x10000U, config_read("imc0", BOX_CONTROL));
	config_write("imc0", BOX_CONTROL, 0x10000);
	xeon_step(100);
	EXPECT_EQ(5000U, config_read("imc0", COUNTER_0));

	if (xeon_status("generation") == XEON_SNB)
		return;
	xeon_do("write 0 global box 0x80000000\nstep 100\nwrite 0 global box 0x20000000\nstep 1");
	EXPECT_EQ(5050U, config_read("imc0", COUNTER_0));
}

TEST(counters_wrap_at_their_width_and_can_tear)
{
	xeon_start("builtin");
	config_write("imc0", CONTROL_0, XEON_ENABLE | XEON_CAS_READ);
	xeon_do("preset 0 imc0 -20");
	EXPECT_EQ(0xffffU, config_read("imc0", COUNTER_0 + 4));
	xeon_step(1);
	EXPECT_EQ(30U, xeon_box(0, "imc0").count[0]);

	xeon_do("preset 0 imc0 0xfffffff0\ncarry 0 imc0 1 32");
	EXPECT_EQ(0xfffffff0, config_read("imc0", COUNTER_0));
	EXPECT_EQ(1U, config_read("imc0", COUNTER_0 + 4));
}

TEST(forbidden_writes_are_recorded)
{
	uint64_t untouched;

	xeon_start("builtin");
	untouched = xeon_status("checksum");
	config_write("imc0", CONTROL_0, XEON_ENABLE | XEON_CAS_READ);
	EXPECT_EQ(0U, xeon_status("violations"));
	EXPECT_NE(untouched, xeon_status("checksum"));

	config_write("imc0", CONTROL_0, 1 << 20);
	config_write("imc0", 0x80, 1);
	config_write("r2pcie", CONTROL_0 + 8, XEON_ENABLE | 0x0123);
	EXPECT_EQ(3U, xeon_status("violations"));
	EXPECT_EQ(4U, xeon_status("pci_writes"));
	xeon_step(10);
	EXPECT_EQ(0U, xeon_box(0, "r2pcie").count[2]);
}

TEST(it_misbehaves_on_request)
{
	uint64_t value;

	xeon_start("builtin");
	module_load("msr", "");
	xeon_do("fault 0 imc0 ones\nfault 0 energy error");
	EXPECT_EQ(UINT32_MAX, config_read("imc0", COUNTER_0));
	EXPECT_EQ(EIO, msr_read(0x611, &value));

	xeon_do("reset\nfail 2");
	EXPECT_EQ(0, msr_read(0x611, &value));
	EXPECT_EQ(EIO, msr_read(0x611, &value));
	EXPECT_EQ(0, msr_read(0x611, &value));
	EXPECT_EQ(3U, xeon_status("cpu0.msr_accesses"));
}

TEST(bad_commands_are_refused)
{
	static const char *const commands[] = {
		"frobnicate", "step", "step x", "step 1 2", "hide 99 imc", "hide 0 imc99",
		"fault 0 imc sulky", "write 0 ubox box 0", "builtin 99", "builtin", "bus 0 0 0x7f",
	};
	unsigned int i;

	xeon_start("builtin");
	for (i = 0; i < ARRAY_SIZE(commands); i++) {
		EXPECT_NE(0, textfile_write(commands[i], XEON_FILES "/control"))
			TH_LOG("command %u", i);
	}
}

TEST(it_survives_hotplug_and_unloads)
{
	xeon_start("builtin");
	ASSERT_EQ(0, try_online(1, false));
	ASSERT_EQ(0, try_online(1, true));
	module_unload("xeon_model");
	EXPECT_EQ(ENOENT, textfile_try(NULL, "/sys/bus/pci/devices/0000:ff:10.0/vendor"));
}

TEST_HARNESS_MAIN
