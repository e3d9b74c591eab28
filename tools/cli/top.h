/* SPDX-License-Identifier: GPL-2.0 */
/* "topoprobe top": the meters, and the two ways to show them. */
#ifndef CLI_TOP_H
#define CLI_TOP_H

#include "reading.h"

#define HISTORY_LENGTH 200

/* From best to worst, so that a sum takes the greatest. */
enum trust { RATE_EXACT, RATE_GAP, RATE_LOST, RATE_ABSENT };

struct rate {
	double value;		/* 0 unless rate_known() */
	enum trust trust;
};

static inline bool rate_known(struct rate rate)
{
	return rate.trust <= RATE_GAP;
}

/* A short terminal leaves out the last of these first. */
enum detail {
	DETAIL_MEMORY, DETAIL_PACKAGE, DETAIL_DRAM, DETAIL_CHANNELS, DETAIL_CORES, DETAIL_SPACING
};

enum meter_kind { METER_MEMORY, METER_CHANNEL, METER_QPI, METER_POWER, METER_TEMPERATURE };

struct meter {
	enum meter_kind kind;
	enum detail detail;
	char label[16];
	const char *unit;
	struct rate total, read, write;
	double peak;		/* what the hardware can do, or 0 if not known */
	double full_scale;	/* what fills the bar */
	float history[HISTORY_LENGTH];	/* totals, newest last; NAN where there was none */
};

/* The places in package_meters.meters. */
enum {
	AT_MEMORY,
	AT_CHANNELS,
	AT_QPI = AT_CHANNELS + TOPOPROBE_CHANNELS,
	AT_POWER,
	AT_CORES,
	AT_DRAM,
	AT_TEMPERATURE,
	METERS
};

struct package_meters {
	unsigned int id;
	enum topoprobe_state state;
	struct meter meters[METERS];
};

struct node_meters {
	char processor[64];
	struct rate read, write, power;
	unsigned int count;
	struct package_meters *packages;
};

/* top_meters.c */
void top_measure(struct node_meters *node, const struct reading *before,
		 const struct reading *after);

/* top_screen.c */
int top_screen_open(void);
void top_screen_close(void);

/* Draws and follows keys until the time given. Returns false if the user has left. */
bool top_screen_show(const struct node_meters *node, uint64_t until_ns);

#endif
