// SPDX-License-Identifier: GPL-2.0
#include <linux/math64.h>

#include "event.h"

#define IMC_CAS_COUNT	0x04
#define QPI_TX_FLITS	0x00

/* Per nanosecond. No uncore clock passes 4 GHz, and an event adds up to 255 a cycle. */
#define MOST_CAS	2
#define MOST_TICKS	8
#define MOST_OF_ANY	1024
#define MOST_WATTS	1000ULL

static unsigned int event_code(u32 config)
{
	return (config & 0xff) | (config & TP_CONTROL_EXTENDED ? 0x100 : 0);
}

static u32 ceiling_of(const struct tp_box *box, u32 config)
{
	unsigned int code = event_code(config);

	if (tp_box_is_energy(box))
		return DIV_ROUND_UP_ULL((MOST_WATTS * 1024) << box->energy_shift, NSEC_PER_SEC);
	if (box->type == TOPOPROBE_BOX_IMC && code == IMC_CAS_COUNT)
		return MOST_CAS * 1024;
	if ((box->type == TOPOPROBE_BOX_QPI && code == QPI_TX_FLITS) ||
	    config == TOPOPROBE_CONFIG_FIXED)
		return MOST_TICKS * 1024;
	return MOST_OF_ANY * 1024;
}

static u8 counters_for(const struct tp_box_kind *kind, u32 config)
{
	const struct tp_limit *limit = kind->limits;
	unsigned int code = event_code(config);

	if (!limit)
		return BIT(kind->counters) - 1;
	while (code < limit->first || code > limit->last)
		limit++;
	return limit->counters;
}

u64 tp_filter_mask(const struct tp_box_kind *kind)
{
	const struct tp_filter_field *field;
	u64 mask = 0;

	for (field = kind->filter_fields; field && field->bits; field++)
		mask |= field->bits;
	return mask;
}

static int find_filter_bits(struct tp_event *event, const struct tp_box_kind *kind)
{
	const struct tp_filter_field *field;

	for (field = kind->filter_fields; field && field->bits; field++) {
		bool given = event->filter & field->bits;
		bool used = (event->config & field->config_mask) == field->config;

		if (used && field->required && !given)
			return -EDOM;
		if (used || given)
			event->filter_bits |= field->bits;
	}
	return 0;
}

/* The only way from a user's words to a register's. The errors are the ioctl's. */
int tp_event_init(struct tp_event *event, const struct tp_box *box, u64 config, u64 filter)
{
	const struct tp_box_kind *kind = box->kind;

	if ((config & ~(u64)kind->config_mask) || (filter & ~tp_filter_mask(kind)))
		return -ERANGE;

	*event = (struct tp_event) {
		.config = config,
		.filter = filter,
		.ceiling = ceiling_of(box, config),
	};
	if (config == TOPOPROBE_CONFIG_FIXED) {
		event->control = TP_CONTROL_ENABLE;
		event->mask = BIT_ULL(kind->fixed_bits) - 1;
		event->counters = BIT(TP_FIXED);
		return kind->fixed_bits ? 0 : -ENODEV;
	}
	event->control = config | TP_CONTROL_ENABLE;
	event->mask = BIT_ULL(kind->bits) - 1;
	event->counters = counters_for(kind, config);
	return find_filter_bits(event, kind);
}

/**
 * tp_events_place - choose a counter that leaves one for each other event
 * @counters: For each event, the mask of the counters that can count it.
 * @nr: How many events, at least one.
 * @free: The counters to choose from.
 *
 * High counters go first, since most limited events need a low one.
 *
 * Return: The counter for the first event, or -ENOSPC if not all of them fit.
 */
int tp_events_place(const u8 *counters, unsigned int nr, unsigned long free)
{
	int index;

	for (index = TP_COUNTERS - 1; index >= 0; index--) {
		if (!(counters[0] & free & BIT(index)))
			continue;
		if (nr == 1 || tp_events_place(counters + 1, nr - 1, free & ~BIT(index)) >= 0)
			return index;
	}
	return -ENOSPC;
}
