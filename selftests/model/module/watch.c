// SPDX-License-Identifier: GPL-2.0
/* Counts register accesses, fails the ones that a test asked for, and records forbidden ones. */
#include <linux/delay.h>
#include <linux/percpu.h>
#include <linux/sched.h>

#include "model.h"

#define KEPT_VIOLATIONS	16
#define SLOW_ACCESS_US	300

static DEFINE_PER_CPU(u64[ACCESSES], accesses);
static u64 accesses_to_failure, violations;
static char violation_texts[KEPT_VIOLATIONS][112];

/* Code that cannot see a failure, being not @checked, does not use up the one that is due. */
bool xm_access_succeeds(enum access access, const struct box *box, bool checked)
{
	__this_cpu_inc(accesses[access]);
	if (unlikely(accesses_to_failure) && checked && !--accesses_to_failure)
		return false;
	if (likely(!box || !box->fault))
		return true;
	if (box->fault == FAULT_SLOW)
		udelay(SLOW_ACCESS_US);
	return box->fault != FAULT_ERROR;
}

void xm_fail_nth(u64 nth)
{
	accesses_to_failure = nth;
}

void xm_violation(const struct box *box, const char *what, unsigned int address, u64 value)
{
	if (violations < KEPT_VIOLATIONS)
		snprintf(violation_texts[violations], sizeof(violation_texts[0]),
			 "package %d %s: %s: address %#x, value %#llx, in %s",
			 box ? box->package->id : -1, box ? box->name : "msr", what, address, value,
			 current->comm);
	violations++;
}

void xm_watch_reset(void)
{
	unsigned int cpu;

	for_each_possible_cpu(cpu)
		memset(per_cpu(accesses, cpu), 0, sizeof(accesses));
	accesses_to_failure = 0;
	violations = 0;
}

void xm_watch_show(struct seq_file *file)
{
	static const char *const names[] = { "pci_reads", "pci_writes", "msr_reads", "msr_writes" };
	unsigned int cpu, i;

	for (i = 0; i < ACCESSES; i++) {
		u64 sum = 0;

		for_each_possible_cpu(cpu)
			sum += per_cpu(accesses, cpu)[i];
		seq_printf(file, "%s %llu\n", names[i], sum);
	}
	for_each_possible_cpu(cpu) {
		const u64 *counts = per_cpu(accesses, cpu);

		seq_printf(file, "cpu%u.pci_accesses %llu\ncpu%u.msr_accesses %llu\n",
			   cpu, counts[PCI_READ] + counts[PCI_WRITE],
			   cpu, counts[MSR_READ] + counts[MSR_WRITE]);
	}
	seq_printf(file, "accesses_to_failure %llu\nviolations %llu\n", accesses_to_failure,
		   violations);
}

int xm_violations_show(struct seq_file *file, void *unused)
{
	unsigned int i;

	raw_spin_lock_irq(&xm_lock);
	for (i = 0; i < min_t(u64, violations, KEPT_VIOLATIONS); i++)
		seq_printf(file, "%s\n", violation_texts[i]);
	raw_spin_unlock_irq(&xm_lock);
	return 0;
}
