// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include "machine.h"

void machine_start(const char *description, bool perf)
{
	xeon_start("%s", description);
	if (perf)
		module_load("intel_uncore", "");
}

/* A leaked perf event would keep intel_uncore loaded, and a leaked PCI function its bus. */
bool machine_ends_clean(void)
{
	const char *violations;
	uint64_t left;

	for (int cpu = 1; cpu < sysconf(_SC_NPROCESSORS_CONF); cpu++)
		try_online(cpu, true);
	module_unload("topoprobe");
	module_unload("intel_uncore");
	left = xeon_status("enabled") + xeon_status("frozen");
	if (left)
		warnx("left running or frozen:\n%s", textfile_read(XEON_FILES "/boxes"));
	violations = textfile_read(XEON_FILES "/violations");
	if (*violations)
		warnx("%s", violations);
	if (left || *violations)
		return false;

	xeon_do("clear");
	if (EVENTUALLY(!xeon_status("buses")))
		return true;
	warnx("a PCI function is still held");
	return false;
}

void *shared_memory(size_t size)
{
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	if (memory == MAP_FAILED)
		err(1, "mmap");
	return memory;
}

int try_unload(const char *module)
{
	return syscall(SYS_delete_module, module, O_NONBLOCK) ? errno : 0;
}
