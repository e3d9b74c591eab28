// SPDX-License-Identifier: GPL-2.0
/*
 * Records a sample's register reads, and replays them with nothing around them, behind an ioctl
 * and a sysfs file. No module that makes those reads can be faster: it is a benchmark's floor.
 * The caller stays on its CPU and leaves the machine as it is.
 */
#include <linux/module.h>
#include <asm/msr.h>

#include "floor.h"
#include "model.h"

#define MAX_READS	2048

bool xm_recording;

static struct config_read {
	struct pci_bus *bus;
	u16 devfn, where;
} config_reads[MAX_READS];

static struct msr_read {
	u32 cpu, msr;
} msr_reads[MAX_READS];

static unsigned int nr_config_reads, nr_msr_reads;
static struct cpumask readers;
static atomic_t unfinished;

void xm_record_config_read(struct pci_bus *bus, unsigned int devfn, int where)
{
	if (nr_config_reads < MAX_READS)
		config_reads[nr_config_reads++] = (struct config_read) { bus, devfn, where };
}

void xm_record_msr_read(u32 msr)
{
	cpumask_set_cpu(smp_processor_id(), &readers);
	if (nr_msr_reads < MAX_READS)
		msr_reads[nr_msr_reads++] = (struct msr_read) { smp_processor_id(), msr };
}

void xm_forget_recording(void)
{
	nr_config_reads = 0;
	nr_msr_reads = 0;
	cpumask_clear(&readers);
}

static void replay_msr_reads(void *unused)
{
	const struct msr_read *read;
	u32 low, high;

	for (read = msr_reads; read < msr_reads + nr_msr_reads; read++)
		if (read->cpu == smp_processor_id())
			rdmsr_safe(read->msr, &low, &high);
	atomic_dec(&unfinished);
}

static void replay(void)
{
	const struct config_read *read;
	u32 value;

	if (nr_msr_reads) {
		atomic_set(&unfinished, cpumask_weight(&readers));
		on_each_cpu_mask(&readers, replay_msr_reads, NULL, false);
	}
	for (read = config_reads; read < config_reads + nr_config_reads; read++)
		pci_bus_read_config_dword(read->bus, read->devfn, read->where, &value);
	while (atomic_read(&unfinished))
		cpu_relax();
}

long xm_floor_ioctl(struct file *file, unsigned int command, unsigned long unused)
{
	if (command == XEON_FLOOR_RECORD)
		xm_forget_recording();
	xm_recording = command == XEON_FLOOR_RECORD;
	if (command == XEON_FLOOR_REPLAY)
		replay();
	return 0;
}

static int floor_get(char *buffer, const struct kernel_param *unused)
{
	xm_recording = false;
	replay();
	return sprintf(buffer, "0\n");
}

static const struct kernel_param_ops floor_ops = { .get = floor_get };
module_param_cb(floor, &floor_ops, NULL, 0400);
