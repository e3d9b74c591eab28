// SPDX-License-Identifier: GPL-2.0
/*
 * What makes counters move. Steps pass at one per microsecond until a goal is reached, so a
 * reader never sees a jump that hardware could not make. Nothing ticks: a value is worked out
 * when it is read, and a machine at rest does not even look at the time.
 */
#include <linux/ktime.h>
#include <linux/math64.h>

#include "model.h"

#define UNCORE_KHZ	2600000
#define CACHE_LINE	64
#define FLIT_BYTES	8

static u64 steps, goal, start_steps, start_ns;

static u64 now_ns(void)
{
	static u64 latest;

	latest = max(latest, ktime_get_mono_fast_ns());
	return latest;
}

u64 xm_steps(void)
{
	if (steps < goal)
		steps = min(goal, start_steps + (now_ns() - start_ns) / NSEC_PER_USEC);
	return steps;
}

/* Goes on for @more steps: 0 stops, and U64_MAX never does. */
void xm_run(u64 more)
{
	start_steps = xm_steps();
	start_ns = now_ns();
	goal = steps + min(more, U64_MAX - steps);
}

bool xm_running(void)
{
	return xm_steps() < goal;
}

static u64 progress(u32 rate, u32 khz, u64 at_steps, u64 at_ns)
{
	return khz ? mul_u64_u32_div(at_ns, khz, USEC_PER_SEC) : rate * at_steps;
}

u64 xm_tally_read(const struct tally *tally)
{
	return tally->offset +
	       progress(tally->rate, tally->khz, xm_steps(), tally->khz ? now_ns() : 0);
}

void xm_tally_set(struct tally *tally, u64 value)
{
	tally->offset += value - xm_tally_read(tally);
}

void xm_tally_pace(struct tally *tally, u32 rate, u32 khz)
{
	u64 at_steps, at_ns;

	if (tally->rate == rate && tally->khz == khz)
		return;
	at_steps = xm_steps();
	at_ns = now_ns();
	tally->offset += progress(tally->rate, tally->khz, at_steps, at_ns) -
			 progress(rate, khz, at_steps, at_ns);
	tally->rate = rate;
	tally->khz = khz;
}

/* A channel without DIMMs, or with nothing behind it at all, has registers and counts nothing. */
bool xm_box_is_live(const struct box *box)
{
	return box->kind != XEON_IMC || box->dimms;
}

bool xm_counter_fits(const struct box *box, unsigned int counter, u32 control)
{
	const struct constraint *limit = box->layout->constraints;
	u8 code = control & 0xff;

	if (!limit || counter == XEON_FIXED)
		return true;
	while (code != limit->first && (code < limit->first || code > limit->last))
		limit++;
	return limit->counters & BIT(counter);
}

static u32 clock_khz(const struct box *box, u32 control)
{
	u32 word = control & XEON_EVENT_BITS;
	u32 kilotransfers = 4000000 + 800000 * box->package->link_rate;

	switch (box->kind) {
	case XEON_IMC:
		return word ? 0 : xm_generation->dram_khz;
	case XEON_PCU:
		return word ? 0 : xm_generation->pcu_khz;
	case XEON_QPI:
		return word == 0x14 ? kilotransfers / (xm_generation->id < XEON_HSW ? 8 : 4) : 0;
	case XEON_R2PCIE:
	case XEON_R3QPI:
		return word == 0x01 ? UNCORE_KHZ : 0;
	default:
		return word ? 0 : UNCORE_KHZ;
	}
}

static u32 event_rate(const struct box *box, u32 control)
{
	struct xeon_event event = {
		.generation = xm_generation->id, .package = box->package->id, .kind = box->kind,
		.index = box->index, .control = control,
		.filter = { box->regs.filter[0], box->regs.filter[1] },
	};
	unsigned int i;

	for (i = 0; i < box->nr_rates; i++)
		if (box->rates[i].event == (control & XEON_EVENT_BITS))
			return box->rates[i].rate;
	return xeon_rate(&event);
}

/* Call after any change that may start, stop or redirect a counter. */
void xm_pace_box(struct box *box)
{
	const struct package *package = box->package;
	bool runs = xm_box_is_live(box) && !box->regs.frozen && !package->frozen &&
		    !package->asleep;
	unsigned int i;

	/* Steps pass meanwhile, so the freeze must enclose the counters' standstill. */
	if (box->regs.frozen)
		xm_tally_pace(&box->frozen_steps, 1, 0);
	for (i = 0; box->kind < XEON_COUNTING_KINDS && i < XEON_COUNTERS; i++) {
		struct counter *counter = &box->regs.counters[i];
		u32 control = counter->control, rate = 0, khz = 0;

		if (runs && control & XEON_ENABLE && xm_counter_fits(box, i, control)) {
			khz = clock_khz(box, i == XEON_FIXED ? 0 : control);
			rate = khz ? 0 : event_rate(box, control);
		}
		xm_tally_pace(&counter->tally, rate, khz);
	}
	xm_tally_pace(&box->frozen_steps, box->regs.frozen, 0);
}

/* Also paces the true traffic, which goes on whether or not anything counts it. */
void xm_pace_package(struct package *package)
{
	u32 bytes[TRAFFICS] = {};
	struct box *box;
	unsigned int i;

	for (box = package->boxes; box->package; box++) {
		xm_pace_box(box);
		if (box->kind == XEON_IMC && xm_box_is_live(box)) {
			bytes[TRAFFIC_READ] += CACHE_LINE * event_rate(box, XEON_CAS_READ);
			bytes[TRAFFIC_WRITE] += CACHE_LINE * event_rate(box, XEON_CAS_WRITE);
		} else if (box->kind == XEON_QPI) {
			bytes[TRAFFIC_QPI] += FLIT_BYTES * event_rate(box, XEON_QPI_DATA_SENT);
		}
	}
	for (i = 0; i < TRAFFICS; i++)
		xm_tally_pace(&package->bytes[i], package->asleep ? 0 : bytes[i], 0);
	xm_tally_pace(&package->sleep_ticks, 0, package->asleep ? UNCORE_KHZ : 0);
}
