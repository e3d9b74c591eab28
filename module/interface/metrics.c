// SPDX-License-Identifier: GPL-2.0
/*
 * The counts in Prometheus' text format. Each file is one sample, and stays
 * within a page when every value has 20 digits.
 */
#include <linux/math64.h>

#include "counters/monitor.h"
#include "interface.h"

struct family {
	const char *name, *header;
	/* The value is in 10^-@decimals of the metric's base unit. */
	unsigned int decimals;
};

#define FAMILY(name, type, decimals, help) \
	(&(const struct family) { "topoprobe_" name, \
	 "# HELP topoprobe_" name " " help "\n# TYPE topoprobe_" name " " type "\n", decimals })

static const struct family *const memory_read =
	FAMILY("memory_read_bytes_total", "counter", 0, "Bytes read from DRAM.");
static const struct family *const memory_write =
	FAMILY("memory_write_bytes_total", "counter", 0, "Bytes written to DRAM.");
static const struct family *const memory_peak =
	FAMILY("memory_peak_bytes_per_second", "gauge", 0, "What the memory channels can carry.");
static const struct family *const memory_channels =
	FAMILY("memory_channels", "gauge", 0, "Memory channels that hold a DIMM.");
static const struct family *const qpi_sent =
	FAMILY("qpi_sent_bytes_total", "counter", 0, "Bytes of data sent over QPI.");
static const struct family *const qpi_peak =
	FAMILY("qpi_peak_bytes_per_second", "gauge", 0, "What the QPI links can send.");
static const struct family *const energy =
	FAMILY("energy_joules_total", "counter", 6, "Energy used. The package includes the cores.");
static const struct family *const temperature =
	FAMILY("temperature_celsius", "gauge", 0, "Temperature of the package.");
static const struct family *const uncounted =
	FAMILY("uncounted_seconds_total", "counter", 9, "Time when a total was not counting.");
static const struct family *const state =
	FAMILY("state", "gauge", 0, "1 for the state that the package is in.");
static const struct family *const channel_read =
	FAMILY("channel_read_bytes_total", "counter", 0, "Bytes read from one memory channel.");
static const struct family *const channel_write =
	FAMILY("channel_write_bytes_total", "counter", 0, "Bytes written to one memory channel.");
static const struct family *const event_count =
	FAMILY("event_total", "counter", 0, "Count of a named event.");
static const struct family *const event_uncounted =
	FAMILY("event_uncounted_seconds_total", "counter", 9, "Time when it was not counting.");

static const char * const domains[TP_ENERGY_DOMAINS] = {
	[TOPOPROBE_ENERGY_PACKAGE] = "package",
	[TOPOPROBE_ENERGY_DRAM] = "dram",
	[TOPOPROBE_ENERGY_CORES] = "cores",
};

/* Written piece by piece, as one format string for each line takes several times as long. */
struct page_text {
	char *buf;
	size_t length;
	const struct family *family;
	char package[12];
};

static void put(struct page_text *text, const char *piece)
{
	size_t length = min(strlen(piece), PAGE_SIZE - 1 - text->length);

	memcpy(text->buf + text->length, piece, length);
	text->length += length;
}

static void begin(struct page_text *text, char *buf, const struct tp_package *package)
{
	*text = (struct page_text) { buf };
	snprintf(text->package, sizeof(text->package), "%u", package->uncore.id);
}

/* Labels need no escaping: they are ours, or names that the device has vetted. */
static void put_series(struct page_text *text, const struct family *family, const char *label,
		       const char *value)
{
	if (text->family != family)
		put(text, family->header);
	text->family = family;
	put(text, family->name);
	put(text, "{package=\"");
	put(text, text->package);
	if (label) {
		put(text, "\",");
		put(text, label);
		put(text, "=\"");
		put(text, value);
	}
	put(text, "\"} ");
}

static void put_number(struct page_text *text, u64 number)
{
	unsigned int decimals = text->family->decimals;
	char digits[24], *point;
	int length = snprintf(digits, sizeof(digits), "%0*llu\n", decimals + 1, number);

	if (decimals) {
		point = digits + length - 1 - decimals;
		memmove(point + 1, point, decimals + sizeof("\n"));
		*point = '.';
	}
	put(text, digits);
}

static void put_gauge(struct page_text *text, const struct family *family, u64 number)
{
	if (!number)
		return;
	put_series(text, family, NULL, NULL);
	put_number(text, number);
}

static void put_value(struct page_text *text, const struct family *family, const char *label,
		      const char *name, const struct topoprobe_value *value)
{
	if (value->validity <= TOPOPROBE_VALUE_LOST)
		return;
	put_series(text, family, label, name);
	put_number(text, value->count);
}

static void sample(struct tp_package *package, u32 what, struct topoprobe_package *report)
{
	mutex_lock(&tp_lock);
	tp_monitor_report(package, what, tp_monitor_read(package, what, TP_FILE_MAX_AGE_NS), report);
	mutex_unlock(&tp_lock);
}

static ssize_t package_show(void *package, char *buf)
{
	struct topoprobe_package report;
	struct page_text text;
	unsigned int i;

	sample(package, TOPOPROBE_TOTALS_ALL, &report);
	begin(&text, buf, package);
	put_value(&text, memory_read, NULL, NULL, &report.memory_read);
	put_value(&text, memory_write, NULL, NULL, &report.memory_write);
	put_gauge(&text, memory_peak, report.memory_peak);
	put_gauge(&text, memory_channels, report.memory_channels);
	put_value(&text, qpi_sent, NULL, NULL, &report.qpi_sent);
	put_gauge(&text, qpi_peak, report.qpi_peak);
	for (i = 0; i < TP_ENERGY_DOMAINS; i++)
		put_value(&text, energy, "domain", domains[i], &report.energy[i]);
	if (report.temperature_validity == TOPOPROBE_VALUE_EXACT) {
		put_series(&text, temperature, NULL, NULL);
		put(&text, report.temperature_mc < 0 ? "-" : "");
		put_number(&text, abs(report.temperature_mc) / 1000);
	}
	if (tp_monitor_has_any(package)) {
		put_series(&text, uncounted, NULL, NULL);
		put_number(&text, report.uncounted_ns);
	}
	for (i = 0; i < ARRAY_SIZE(tp_state_names); i++) {
		put_series(&text, state, "state", tp_state_names[i]);
		put(&text, i == report.state ? "1\n" : "0\n");
	}
	return text.length;
}

static void put_channels(struct page_text *text, const struct family *family,
			 const struct topoprobe_value *values)
{
	char channel[] = "0";

	for (; channel[0] < '0' + TOPOPROBE_CHANNELS; channel[0]++)
		put_value(text, family, "channel", channel, values++);
}

static ssize_t channels_show(void *package, char *buf)
{
	struct topoprobe_package report;
	struct page_text text;

	sample(package, TOPOPROBE_TOTALS_MEMORY, &report);
	begin(&text, buf, package);
	put_channels(&text, channel_read, report.channel_read);
	put_channels(&text, channel_write, report.channel_write);
	return text.length;
}

ssize_t tp_metrics_show_event(const struct tp_tally *tally, const char *name, char *buf)
{
	struct topoprobe_value value;
	struct page_text text;

	tp_read_tally(tally, &value);
	begin(&text, buf, tally->package);
	put_value(&text, event_count, "name", name, &value);
	put_series(&text, event_uncounted, "name", name);
	put_number(&text, value.uncounted_ns);
	return text.length;
}

int tp_metrics_add(struct tp_dir *package_dir)
{
	struct tp_package *package = package_dir->object;
	const struct tp_uncore *uncore = &package->uncore;
	int err = tp_dir_add_metrics(package_dir, package_show, "package%u.prom", uncore->id);

	if (err || !uncore->nr_boxes || uncore->boxes[0].type != TOPOPROBE_BOX_IMC)
		return err;
	return tp_dir_add_metrics(package_dir, channels_show, "package%u-channels.prom", uncore->id);
}
