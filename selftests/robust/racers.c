// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <errno.h>
#include <ftw.h>
#include <linux/perf_event.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "audit.h"
#include "chance.h"
#include "racers.h"

#define MOST_EVENTS	3
#define PERF_EVENTS	5
#define UNLOAD_TRIES	200

/* Few boxes, so that the racers meet in them. */
static const struct {
	const char *box, *pmu;
	uint64_t config, filter;
} kinds[] = {
	{ "imc0", "imc_0", XEON_CAS_READ }, { "imc0", "imc_0", 0x0101 },
	{ "imc0", "imc_0", 0x0202 }, { "imc1", "imc_1", 0x0101 },
	{ "qpi0", "qpi_0", 0x0400 }, { "pcu", "pcu", 0x0004 },
	{ "cbox0", "cbox_0", 0x0334, 0x7c0000 }, { "cbox0", "cbox_0", 0x0136, 0x182ULL << 52 },
};

#define KINDS	(sizeof(kinds) / sizeof(*kinds))

static struct choice {
	struct xeon_box box;
	struct topoprobe_event event;
	uint64_t rate;
} choices[2 * KINDS];

/* A module in use cannot be unloaded, so nobody takes hold anew while somebody tries. */
static atomic_int *unloaders;

void racers_prepare(void)
{
	unloaders = shared_memory(sizeof(*unloaders));
	for (unsigned int i = 0; i < 2 * KINDS; i++) {
		uint64_t config = kinds[i / 2].config, filter = kinds[i / 2].filter;
		struct xeon_box box = xeon_box(i % 2, kinds[i / 2].box);

		choices[i] = (struct choice) {
			box, event_in(&box, config, filter), xeon_box_rate(&box, config, filter)
		};
	}
}

static void dawdle(unsigned int longest_ms)
{
	usleep(any_below(longest_ms * 1000));
}

#define OR(error)	((__int128)1 << (error))
#define UNLOADED	(OR(ENOENT) | OR(ENODEV) | OR(ENXIO))
#define REFUSED		(OR(EBUSY) | OR(ENOSPC) | OR(ENODEV) | OR(ENXIO) | OR(EIO))

/* Returns whether there was no error, and ends the process on one that has no excuse. */
static bool succeeded(int error, __int128 excusable)
{
	if (error && !(OR(error) & excusable))
		errx(1, "%s", strerror(error));
	return !error;
}

static int open_device(void)
{
	return *unloaders ? -1 : open(DEVICE, O_RDWR);
}

static int read_file(const char *path, const struct stat *status, int type)
{
	char text[4096];
	ssize_t length;
	int fd;

	if (type != FTW_F || !S_ISREG(status->st_mode) || !one_in(3))
		return 0;
	fd = open(path, O_RDONLY);
	length = fd < 0 ? -1 : read(fd, text, sizeof(text));
	succeeded(length < 0 ? errno : 0, UNLOADED | OR(ENODATA));
	if (length > 0 && !strstr(path, ".bin") &&
	    (text[length - 1] != '\n' || memchr(text, '\0', length)))
		errx(1, "%s is not lines of text", path);
	close(fd);
	return 0;
}

bool read_tree(void)
{
	return !ftw(TOPOPROBE_TREE, read_file, 8);
}

bool reread_total(void)
{
	int fd = open(format(TOPOPROBE_TREE "/packages/package%d/%s", one_in(2),
			     one_in(2) ? "memory_read_bytes" : "energy_package_uj"), O_RDONLY);
	uint64_t last = 0;

	for (int i = 0; fd >= 0 && i < 50; i++, dawdle(4)) {
		char text[32] = "";
		int error = pread(fd, text, sizeof(text) - 1, 0) < 0 ? errno : 0;

		if (!succeeded(error, OR(ENODEV) | OR(ENODATA)))
			continue;
		if (strtoull(text, NULL, 10) < last)
			errx(1, "a total went back to %s", text);
		last = strtoull(text, NULL, 10);
	}
	close(fd);
	return last;
}

/* Returns how many events it claimed. */
static unsigned int claim_some(int fd, const struct choice *chosen[MOST_EVENTS])
{
	struct topoprobe_event events[MOST_EVENTS];
	unsigned int count = 1 + any_below(MOST_EVENTS);

	for (unsigned int i = 0; i < count; i++) {
		chosen[i] = &ANY_OF(choices);
		events[i] = chosen[i]->event;
	}
	return fd >= 0 && succeeded(try_claim(fd, events, count, "racer"), REFUSED) ? count : 0;
}

bool claim_and_sample(void)
{
	struct topoprobe_value values[MOST_EVENTS];
	const struct choice *chosen[MOST_EVENTS];
	struct moment before[2] = { moment_now() }, after[2];
	int fd = open_device();
	unsigned int count = claim_some(fd, chosen);

	before[1] = moment_now();
	while (count && !*unloaders) {
		dawdle(50);
		after[0] = moment_now();
		if (!succeeded(try_sample(fd, 0, count, values), OR(ECANCELED)))
			break;
		after[1] = moment_now();
		for (unsigned int i = 0; i < count; i++)
			audit_claim(&values[i], chosen[i]->rate, before, after);
		if (one_in(10))
			break;
		if (!one_in(5))
			continue;
		before[0] = after[1];
		succeeded(try_command(fd, TOPOPROBE_STOP), OR(ECANCELED));
		succeeded(try_command(fd, TOPOPROBE_RESET), OR(ECANCELED));
		succeeded(try_command(fd, TOPOPROBE_START), OR(ECANCELED));
		before[1] = moment_now();
	}
	close(fd);
	return count;
}

/* Two processes share the descriptor, so its own commands race too. */
bool kill_owner(void)
{
	struct topoprobe_value value;
	int fd = open_device(), status;
	pid_t owners[2];

	for (int i = 0; fd >= 0 && i < 2; i++) {
		unsigned int stream = random();

		owners[i] = fork();
		if (owners[i] < 0)
			err(1, "fork");
		if (owners[i])
			continue;
		for (chance_start(stream);; dawdle(2)) {
			succeeded(try_claim(fd, &ANY_OF(choices).event, 1, ""),
				  REFUSED | OR(EALREADY));
			succeeded(try_sample(fd, 0, 1, &value), OR(ENODATA) | OR(ECANCELED));
			if (one_in(5))
				succeeded(try_command(fd, TOPOPROBE_RELEASE), OR(ENODATA));
		}
	}
	if (close(fd))
		return false;
	dawdle(100);
	for (int i = 0; i < 2; i++)
		if (kill(owners[i], SIGKILL) || waitpid(owners[i], &status, 0) < 0 ||
		    !WIFSIGNALED(status) || WTERMSIG(status) != SIGKILL)
			errx(1, "an owner ended by itself");
	return true;
}

bool name_event(void)
{
	struct topoprobe_add_named add = {
		.size = sizeof(add), .name = "raced", .event = ANY_OF(choices).event,
	};
	struct topoprobe_remove_named remove = { .size = sizeof(remove), .name = "raced" };
	int fd = open_device();
	bool added;

	if (fd < 0)
		return false;
	if (one_in(2))
		add.event.package = TOPOPROBE_ALL_PACKAGES;
	added = succeeded(try_call(fd, TOPOPROBE_ADD_NAMED, &add), REFUSED | OR(EEXIST));
	dawdle(300);
	/* Now and then the unload has to remove it. */
	if (!one_in(4))
		succeeded(try_call(fd, TOPOPROBE_REMOVE_NAMED, &remove), OR(ENOENT));
	close(fd);
	return added;
}

bool take_all_back(void)
{
	struct topoprobe_take_back request = { sizeof(request) };
	int fd = open_device();

	return fd >= 0 && succeeded(try_call(fd, TOPOPROBE_TAKE_BACK, &request), 0) && !close(fd);
}

bool toggle_monitor(void)
{
	succeeded(try_monitor(false), UNLOADED);
	dawdle(100);
	return succeeded(try_monitor(true), UNLOADED);
}

/* Enough events in one box to make perf rotate them, and some pinned to push ours aside. */
bool use_perf(void)
{
	const char *pmu = ANY_OF(kinds).pmu;
	int fds[PERF_EVENTS], count = 1 + any_below(PERF_EVENTS), opened = 0;
	int cpu = any_below(sysconf(_SC_NPROCESSORS_CONF));
	uint64_t type;

	if (*unloaders || textfile_try(&type, "/sys/bus/event_source/devices/uncore_%s/type", pmu))
		return false;
	while (count--) {
		struct perf_event_attr attr = {
			.type = type, .size = sizeof(attr), .config = 0x05, .pinned = one_in(4),
		};

		fds[opened] = syscall(SYS_perf_event_open, &attr, -1, cpu, -1, 0);
		opened += fds[opened] >= 0;
	}
	dawdle(200);
	for (int i = 0; i < opened; i++)
		close(fds[i]);
	return opened;
}

/* Often all of a package's. */
bool replug_cpus(void)
{
	int cpus = sysconf(_SC_NPROCESSORS_CONF);

	/* Binding a PCI driver holds hotplug off. */
	for (int cpu = 1; cpu < cpus; cpu++)
		if (!one_in(3))
			succeeded(try_online(cpu, false), OR(EBUSY));
	dawdle(300);
	for (int cpu = cpus - 1; cpu; cpu--)
		while (!succeeded(try_online(cpu, true), OR(EBUSY)))
			dawdle(10);
	return true;
}

bool replug_function(void)
{
	const char *address = ANY_OF(choices).box.address;

	if (!strcmp(address, "msr"))
		return false;
	succeeded(textfile_write("1", "/sys/bus/pci/devices/%s/remove", address), 0);
	dawdle(100);
	return succeeded(textfile_write("1", "/sys/bus/pci/rescan"), 0);
}

static bool unload(const char *module, void (*make_way)(void))
{
	bool unloaded = false;

	++*unloaders;
	for (int tries = 0; !unloaded && tries < UNLOAD_TRIES; tries++, dawdle(20)) {
		if (make_way)
			make_way();
		unloaded = succeeded(try_unload(module), OR(EWOULDBLOCK));
	}
	--*unloaders;
	return unloaded;
}

bool reload_topoprobe(void)
{
	if (!unload("topoprobe", NULL))
		return false;
	dawdle(100);
	return succeeded(module_try_load("topoprobe", ""), 0);
}

static void free_perfs_counters(void)
{
	struct topoprobe_remove_named remove = { .size = sizeof(remove), .name = "raced" };
	int fd = open(DEVICE, O_RDWR);

	try_call(fd, TOPOPROBE_REMOVE_NAMED, &remove);
	close(fd);
	try_monitor(false);
}

/* It stays away for a while, so that direct claims get their turn. */
bool reload_intel_uncore(void)
{
	bool unloaded = unload("intel_uncore", free_perfs_counters);

	succeeded(try_monitor(true), UNLOADED);
	if (!unloaded)
		return false;
	dawdle(6000);
	return succeeded(module_try_load("intel_uncore", ""), 0);
}
