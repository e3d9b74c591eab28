// SPDX-License-Identifier: GPL-2.0
/* Records this machine in the forms that the tests replay. Needs neither the module nor root. */
#include <cpuid.h>
#include <errno.h>
#include <glob.h>
#include <sched.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "doctor.h"

#define MAX_CPUS		8192
#define MAX_LEAVES		0x100
#define MAX_SUBLEAVES		64
#define LEAF_SERIAL_NUMBER	3
#define PCI_VENDOR_INTEL	0x8086
#define IRP_SLOT		5
#define FIRST_UNCORE_SLOT	8

struct registers {
	unsigned int eax, ebx, ecx, edx;
};

static struct registers cpuid(unsigned int leaf, unsigned int subleaf)
{
	struct registers r = {};

	if (leaf != LEAF_SERIAL_NUMBER)
		__cpuid_count(leaf, subleaf, r.eax, r.ebx, r.ecx, r.edx);
	return r;
}

/* The topology leaves echo the subleaf and the APIC ID past their last level. */
static bool is_empty(unsigned int leaf, struct registers r)
{
	return !r.eax && !r.ebx &&
	       (leaf == 0xb || leaf == 0x1f || leaf == 0x80000026 || (!r.ecx && !r.edx));
}

/* A leaf without subleaves gives the same answer for each. */
static void dump_leaf(FILE *file, unsigned int leaf)
{
	struct registers first = cpuid(leaf, 0), r;

	for (unsigned int subleaf = 0; subleaf < MAX_SUBLEAVES; subleaf++) {
		r = cpuid(leaf, subleaf);
		if (subleaf == 1 && !memcmp(&r, &first, sizeof(r)))
			return;
		if (!subleaf || !is_empty(leaf, r))
			fprintf(file,
				"   0x%08x 0x%02x: eax=0x%08x ebx=0x%08x ecx=0x%08x edx=0x%08x\n",
				leaf, subleaf, r.eax, r.ebx, r.ecx, r.edx);
	}
}

static void dump_cpu(FILE *file, unsigned int cpu)
{
	/* Basic, hypervisor, extended and Centaur's. */
	static const unsigned int ranges[] = { 0, 0x40000000, 0x80000000, 0xc0000000 };

	fprintf(file, "CPU %u:\n", cpu);
	for (unsigned int i = 0; i < ARRAY_SIZE(ranges); i++) {
		unsigned int last = cpuid(ranges[i], 0).eax - ranges[i];

		for (unsigned int leaf = 0; last < MAX_LEAVES && leaf <= last; leaf++)
			dump_leaf(file, ranges[i] + leaf);
	}
}

static void write_cpuid(FILE *file, json_t *unused)
{
	cpu_set_t cpus[MAX_CPUS / CPU_SETSIZE];
	long dumped = 0, online = sysconf(_SC_NPROCESSORS_ONLN);

	(void)unused;
	for (unsigned int cpu = 0; cpu < MAX_CPUS && dumped < online; cpu++) {
		CPU_ZERO_S(sizeof(cpus), cpus);
		CPU_SET_S(cpu, sizeof(cpus), cpus);
		if (sched_setaffinity(0, sizeof(cpus), cpus))
			continue;
		dump_cpu(file, cpu);
		dumped++;
	}
	if (dumped < online)
		cli_note("the dump has %ld of %ld CPUs: this process may not run on the others",
			 dumped, online);
}

static unsigned int pci_id(const char *device, const char *which)
{
	return strtoul(cli_read_line("%s/%s", device, which).text, NULL, 16);
}

/* A generation's IDs share their first byte. */
static bool is_uncore(unsigned int id, unsigned int slot)
{
	unsigned int family = id >> 8;

	return (family == 0x3c || family == 0x0e || family == 0x2f || family == 0x6f) &&
	       (slot >= FIRST_UNCORE_SLOT || slot == IRP_SLOT);
}

static void write_pci(FILE *file, json_t *unused)
{
	unsigned int segment, bus, slot, func, id, last_segment = 0;
	glob_t devices = {};
	struct utsname system;

	(void)unused;
	uname(&system);
	fprintf(file, "# Uncore PCI functions under Linux %s.\n", system.release);
	glob("/sys/bus/pci/devices/*", 0, NULL, &devices);
	for (size_t i = 0; i < devices.gl_pathc; i++) {
		const char *device = devices.gl_pathv[i];

		id = pci_id(device, "device");
		if (sscanf(basename(device), "%x:%x:%x.%x", &segment, &bus, &slot, &func) != 4 ||
		    pci_id(device, "vendor") != PCI_VENDOR_INTEL || !is_uncore(id, slot))
			continue;
		if (segment != last_segment)
			fprintf(file, "# segment %04x\n", segment);
		last_segment = segment;
		/* A replay takes each bus for a package, and the IRP is on the I/O bus. */
		fprintf(file, "%s%02x:%02x.%x %04x:%04x\n", slot == IRP_SLOT ? "# " : "", bus, slot,
			func, PCI_VENDOR_INTEL, id);
	}
	globfree(&devices);
}

static void write_findings(FILE *file, json_t *findings)
{
	cli_json_print(file, json_incref(findings));
}

static int save(const char *folder, const char *name, void (*write)(FILE *file, json_t *findings),
		json_t *findings)
{
	char path[PATH_MAX];
	FILE *file;
	int failed;

	snprintf(path, sizeof(path), "%s/%s", folder, name);
	file = fopen(path, "wxe");
	if (!file)
		return cli_error("cannot create %s: %s", path, strerror(errno));
	write(file, findings);
	failed = ferror(file);
	return fclose(file) || failed ? cli_error("cannot write %s: %s", path, strerror(errno)) : 0;
}

int doctor_report(const char *folder, json_t *findings)
{
	if (mkdir(folder, 0777))
		return cli_error("cannot create the folder %s: %s", folder, strerror(errno));
	if (save(folder, "doctor.json", write_findings, findings) ||
	    save(folder, "pci.txt", write_pci, NULL) ||
	    save(folder, "machine.cpuid", write_cpuid, NULL))
		return EXIT_FAILURE;
	cli_note("saved doctor.json, pci.txt and machine.cpuid in %s", folder);
	return 0;
}
