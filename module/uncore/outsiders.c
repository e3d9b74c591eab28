// SPDX-License-Identifier: GPL-2.0
#include <linux/perf_event.h>
#include <linux/smp.h>

#include "outsiders.h"
#include "perf.h"
#include "pmu.h"

#define GLOBAL_UNFREEZE	BIT(29)

struct survey {
	struct tp_box *box;
	struct perf_event *perf;
	bool clear;
	struct tp_outsiders found;
	int err;
};

static bool is_ours(const struct tp_box *box, int index, u32 control)
{
	const struct tp_slot *slot;

	list_for_each_entry(slot, &box->slots, node) {
		bool here = slot->perf_opaque || (tp_slot_is_direct(slot) && slot->index == index);

		if (here && tp_slot_shows(slot, control))
			return true;
	}
	return false;
}

static bool is_perfs(const struct survey *survey, int index, u32 control)
{
	const struct tp_slot *slot;

	list_for_each_entry(slot, &survey->box->slots, node)
		if (slot->perf_opaque)
			index = -1;
	return survey->perf && tp_perf_programmed(survey->perf, index, control);
}

static int sort_counters(struct survey *survey)
{
	const struct tp_box *box = survey->box;
	unsigned long counters = tp_box_counters(box);
	struct tp_outsiders *found = &survey->found;
	int index;

	memset(found, 0, sizeof(*found));
	for_each_set_bit(index, &counters, TP_COUNTERS) {
		u16 reg = box->kind->registers->control[index];
		u32 control;

		if (tp_box_read(box, reg, &control))
			return -EIO;
		if (!(control & TP_CONTROL_ENABLE))
			continue;
		if (is_ours(box, index, control))
			found->ours |= BIT(index);
		else if (is_perfs(survey, index, control))
			found->perf |= BIT(index);
		else if (!survey->clear || !tp_box_write(box, reg, 0))
			found->tools |= BIT(index);
	}
	return 0;
}

static void survey_here(void *arg)
{
	struct survey *survey = arg;
	unsigned long flags;

	if (!survey->perf) {
		survey->err = sort_counters(survey);
		return;
	}
	flags = tp_perf_hold(survey->perf);
	survey->err = sort_counters(survey);
	tp_perf_unhold(survey->perf, flags);
}

static int survey_box(struct survey *survey, bool clear)
{
	struct perf_event *borrowed = NULL;
	struct tp_box *box = survey->box;

	survey->err = -EIO;
	survey->perf = tp_perf_any_event(box);
	survey->clear = clear && survey->perf;
	tp_box_call(box, survey_here, survey);
	if (survey->err || survey->perf || !survey->found.tools)
		return survey->err;

	/* What is enabled may be perf's. It takes an event of our own to tell. */
	if (tp_pmu_exists(box)) {
		borrowed = tp_pmu_create_event(box, 0, 0);
		if (!borrowed)
			return -EIO;
	} else if (!clear) {
		return 0;
	}
	survey->perf = borrowed;
	survey->clear = clear;
	tp_box_call(box, survey_here, survey);
	if (borrowed)
		perf_event_release_kernel(borrowed);
	return survey->err;
}

int tp_outsiders_find(struct tp_box *box, struct tp_outsiders *outsiders)
{
	struct survey survey = { .box = box };
	int err = survey_box(&survey, false);

	*outsiders = survey.found;
	return err;
}

/* Disables the counters that other tools have enabled, and says how many. */
unsigned int tp_outsiders_clear(struct tp_box *box)
{
	struct survey survey = { .box = box };

	return survey_box(&survey, true) ? 0 : hweight_long(survey.found.tools);
}

bool tp_box_has_tools(struct tp_box *box)
{
	struct tp_outsiders outsiders;

	return !tp_box_is_energy(box) && tp_box_reachable(box) &&
	       !tp_outsiders_find(box, &outsiders) && outsiders.tools;
}

bool tp_uncore_has_tools(struct tp_uncore *uncore)
{
	struct tp_box *box;

	tp_for_each_box(box, uncore)
		if (tp_box_has_tools(box))
			return true;
	return false;
}

static void thaw_box_here(void *arg)
{
	struct tp_box *box = arg;

	tp_box_write(box, box->kind->registers->box_control, tp_generation->box_run);
}

void tp_box_thaw(struct tp_box *box)
{
	if (box->kind->registers->box_control)
		tp_box_call(box, thaw_box_here, box);
}

static void thaw_uncore_here(void *unused)
{
	wrmsr_safe(tp_generation->global_control, GLOBAL_UNFREEZE, 0);
}

/* A freeze of the whole package outlives the tool that set it, and even kexec. */
void tp_uncore_thaw(struct tp_uncore *uncore)
{
	int cpu = uncore->reader;

	if (!tp_generation || !tp_generation->global_control || !uncore->awake)
		return;
	/* With every CPU isolated, only a caller that is there already may do it. */
	if (cpu < 0 && cpumask_test_cpu(raw_smp_processor_id(), uncore->cpus))
		cpu = raw_smp_processor_id();
	if (cpu >= 0)
		smp_call_function_single(cpu, thaw_uncore_here, NULL, true);
}
