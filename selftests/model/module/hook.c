// SPDX-License-Identifier: GPL-2.0
/*
 * Gets beneath the kernel's MSR accessors. Their call sites were patched at boot to call the
 * functions in pv_ops directly, so each of those is made to start with a jump to ours.
 */
#include <linux/mm.h>
#include <linux/stop_machine.h>
#include <linux/vmalloc.h>
#include <asm/msr.h>
#include <asm/paravirt.h>
#include <asm/text-patching.h>

#include "model.h"

#ifndef CONFIG_PARAVIRT_XXL
#error "The Xeon model needs a kernel with CONFIG_PARAVIRT_XXL"
#endif

#define NOMINAL_RATIO	26

struct jump {
	u8 opcode;
	s32 distance;
} __packed;

static struct hook {
	struct jump *alias;	/* the function's start, mapped writable */
	struct jump spare;	/* whichever of its own bytes and our jump is not in place */
} hooks[4];

/* The ranges of all generations, so that using another one's addresses shows. */
static __always_inline bool modelled(u32 msr)
{
	switch (msr) {
	case MSR_PKG_C6_RESIDENCY:
	case MSR_IA32_THERM_STATUS:
	case MSR_IA32_TEMPERATURE_TARGET:
	case MSR_IA32_PACKAGE_THERM_STATUS:
	case MSR_RAPL_POWER_UNIT:
	case MSR_PKG_ENERGY_STATUS:
	case MSR_PKG_POWER_INFO:
	case MSR_DRAM_ENERGY_STATUS:
	case MSR_PP0_ENERGY_STATUS:
	case MSR_PP1_ENERGY_STATUS:
	case 0x700 ... 0x74f:
	case 0xc00 ... 0xc7f:
		return true;
	case 0xd00 ... 0xfff:
		return msr != MSR_IA32_XSS;
	default:
		return false;
	}
}

static u64 hooked_read(unsigned int msr)
{
	u64 value;

	if (!modelled(msr))
		return native_read_msr(msr);
	xm_msr_read(msr, &value, false);
	return value;
}

static __always_inline bool answers_safely(u32 msr, u64 *value, int *err)
{
	/* Other tools divide by the nominal frequency, which QEMU gives as zero. */
	if (msr == MSR_PLATFORM_INFO) {
		*value = NOMINAL_RATIO << 8;
		*err = 0;
		return true;
	}
	if (!modelled(msr))
		return false;
	*err = xm_msr_read(msr, value, true) ? 0 : -EIO;
	return true;
}

/* This macro came with Linux 6.16, in which the other three accessors changed their types. */
#ifdef native_wrmsrq
static int hooked_read_safe(u32 msr, u64 *value)
{
	int err;

	return answers_safely(msr, value, &err) ? err : native_read_msr_safe(msr, value);
}

static void hooked_write(u32 msr, u64 value)
{
	if (modelled(msr))
		xm_msr_write(msr, value, false);
	else
		native_write_msr(msr, value);
}

static int hooked_write_safe(u32 msr, u64 value)
{
	if (!modelled(msr))
		return native_write_msr_safe(msr, value);
	return xm_msr_write(msr, value, true) ? 0 : -EIO;
}
#else
static u64 hooked_read_safe(unsigned int msr, int *err)
{
	u64 value;

	return answers_safely(msr, &value, err) ? value : native_read_msr_safe(msr, err);
}

static void hooked_write(unsigned int msr, u32 low, u32 high)
{
	if (modelled(msr))
		xm_msr_write(msr, (u64)high << 32 | low, false);
	else
		native_write_msr(msr, low, high);
}

static int hooked_write_safe(unsigned int msr, u32 low, u32 high)
{
	if (!modelled(msr))
		return native_write_msr_safe(msr, low, high);
	return xm_msr_write(msr, (u64)high << 32 | low, true) ? 0 : -EIO;
}
#endif

static int prepare(struct hook *hook, void *function, void *replacement)
{
	struct page *pages[] = {
		pfn_to_page(PHYS_PFN(slow_virt_to_phys(function))),
		pfn_to_page(PHYS_PFN(slow_virt_to_phys(function + sizeof(struct jump) - 1))),
	};
	void *mapping = vmap(pages, ARRAY_SIZE(pages), VM_MAP, PAGE_KERNEL);

	if (!mapping)
		return -ENOMEM;
	hook->alias = mapping + offset_in_page(function);
	hook->spare.opcode = JMP32_INSN_OPCODE;
	hook->spare.distance = replacement - (function + sizeof(struct jump));
	return 0;
}

static void unmap_all(void)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(hooks); i++)
		vunmap(PTR_ALIGN_DOWN((void *)hooks[i].alias, PAGE_SIZE));
}

/* QEMU notices writes to code that it has translated, on behalf of every CPU. */
static int exchange(void *unused)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(hooks); i++)
		swap(*hooks[i].alias, hooks[i].spare);
	return 0;
}

int xm_hook_msrs(void)
{
	int err = prepare(&hooks[0], pv_ops.cpu.read_msr, hooked_read) ?:
		  prepare(&hooks[1], pv_ops.cpu.read_msr_safe, hooked_read_safe) ?:
		  prepare(&hooks[2], pv_ops.cpu.write_msr, hooked_write) ?:
		  prepare(&hooks[3], pv_ops.cpu.write_msr_safe, hooked_write_safe) ?:
		  stop_machine(exchange, NULL, NULL);

	if (err)
		unmap_all();
	return err;
}

void xm_unhook_msrs(void)
{
	stop_machine(exchange, NULL, NULL);
	unmap_all();
}
