/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The modelled workload: how often each event happens in one step, which stands for a
 * microsecond. The model counts by these rules and tests predict by them. The rates differ by
 * event, box and package, so that a mix-up gives a wrong total.
 */
#ifndef XEON_RATES_H
#define XEON_RATES_H

#include <linux/types.h>

enum xeon_generation { XEON_SNB, XEON_IVB, XEON_HSW, XEON_BDW, XEON_DE, XEON_NO_UNCORE };

enum xeon_kind {
	XEON_IMC, XEON_HA, XEON_QPI, XEON_R2PCIE, XEON_R3QPI, XEON_IRP,
	XEON_CBOX, XEON_SBOX, XEON_PCU, XEON_UBOX,
	XEON_COUNTING_KINDS,
	XEON_GLOBAL = XEON_COUNTING_KINDS, XEON_ENERGY, XEON_THERMAL,
	XEON_MAP, XEON_CAPS, XEON_LINK, XEON_DECODER, XEON_SLICE, XEON_OTHER,
};

#define XEON_KIND_NAMES { \
	"imc", "ha", "qpi", "r2pcie", "r3qpi", "irp", "cbox", "sbox", "pcu", "ubox", \
	"global", "energy", "thermal", "map", "caps", "link", "decoder", "slice", "other" }

#define XEON_COUNTERS		5	/* four general ones, then the fixed one */
#define XEON_FIXED		4

#define XEON_THREAD_FILTER	(1U << 19)
#define XEON_ENABLE		(1U << 22)
#define XEON_EVENT_BITS		0xffacffffU	/* those of a control word that say what to count */

#define XEON_CAS_READ		0x0304
#define XEON_CAS_WRITE		0x0c04
#define XEON_QPI_DATA_SENT	0x0200
#define XEON_LLC_LOOKUP		0x34
#define XEON_TOR_INSERTS	0x35
#define XEON_TOR_OCCUPANCY	0x36

struct xeon_event {
	enum xeon_generation generation;
	unsigned int package;
	enum xeon_kind kind;
	unsigned int index;
	__u32 control;
	__u32 filter[2];
};

static inline __u32 xeon_cas_rate(const struct xeon_event *event)
{
	__u32 reads = 50 + 8 * event->package + event->index;
	__u32 writes = 17 + 3 * event->package + 2 * event->index;
	__u32 umask = event->control >> 8;

	/* Each direction has two umask bits, whose counts add up. */
	return (umask & 1 ? reads - 2 : 0) + (umask & 2 ? 2 : 0) +
	       (umask & 4 ? writes - 5 : 0) + (umask & 8 ? 5 : 0);
}

/* A filter field acts only on the events that ask for it. */
static inline __u32 xeon_filtered_rate(const struct xeon_event *event, __u32 rate)
{
	const __u32 *filter = event->filter;
	int snb = event->generation == XEON_SNB;
	__u32 states = snb ? filter[0] >> 18 & 0x1f : filter[0] >> 17 & 0x7f;
	__u32 opcode = snb ? filter[0] >> 23 : filter[1] >> 20 & 0x1ff;
	__u32 nodes = snb ? filter[0] >> 10 & 0xff : filter[1] & 0xffff;
	__u32 code = event->control & 0xff, umask = event->control >> 8 & 0xff;

	if (code == XEON_LLC_LOOKUP && !states)
		return 0;
	if (code == XEON_LLC_LOOKUP)
		rate += 2 * states;
	if ((code == XEON_TOR_INSERTS || code == XEON_TOR_OCCUPANCY) && umask & 0x01)
		rate += opcode;
	if (code >= XEON_LLC_LOOKUP && code <= 0x37 && umask & 0x40)
		rate += nodes % 61;
	if (event->control & XEON_THREAD_FILTER)
		rate += filter[0] & 0x1f;
	return rate;
}

/* Not for clock events, which follow real time. */
static inline __u32 xeon_rate(const struct xeon_event *event)
{
	__u32 word = event->control & XEON_EVENT_BITS;
	__u32 rate = 1 + (word % 251 + 31 * event->kind) % 251 + 3 * event->index +
		     97 * event->package;

	if (event->kind == XEON_IMC && (word & ~0x0f00U) == 0x04)
		return xeon_cas_rate(event);
	return event->kind == XEON_CBOX ? xeon_filtered_rate(event, rate) : rate;
}

#endif
