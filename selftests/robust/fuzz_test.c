// SPDX-License-Identifier: GPL-2.0
/* Makes $CALLS random calls, and accounts for every byte that comes back. */
#include <ctype.h>
#include <err.h>
#include <kselftest_harness.h>
#include <stddef.h>

#include "chance.h"
#include "requests.h"

#define TIMEOUT		7200
#define DESCRIPTORS	6
#define ERRNOS		(ECANCELED + 1)
/* Far above any count that a test reaches, and below a kernel address or a poison pattern. */
#define HIGHEST_COUNT	(1ULL << 52)

#define REQUIRE(condition) do {							\
	if (!(condition))							\
		errx(1, "call %lu, line %d: %s", serial, __LINE__, #condition);	\
} while (0)

static unsigned long serial, outcomes[COMMANDS][ERRNOS];
static bool with_perf;
static struct topoprobe_info known_info = { sizeof(known_info) };

static bool is_documented(int error)
{
	static const int errors[] = {
		0, ENOTTY, E2BIG, EOPNOTSUPP, EINVAL, EFAULT, EBADF, EMSGSIZE, EDQUOT, ENODEV,
		ERANGE, EDOM, ENOSPC, EADDRINUSE, EBUSY, EPROTO, EALREADY, ENODATA, ECANCELED,
		EEXIST, ENOENT,
	};

	for (size_t i = 0; i < ARRAY_SIZE(errors); i++)
		if (errors[i] == error)
			return true;
	/* perf takes event code 0xff for a kind of counter that these boxes lack. */
	return with_perf && error == EIO;
}

static bool is_all(unsigned char byte, const void *memory, size_t size)
{
	const unsigned char *bytes = memory;

	return !size || (*bytes == byte && !memcmp(bytes, bytes + 1, size - 1));
}

static void check_text(const char *text, size_t size)
{
	size_t length = strnlen(text, size);

	REQUIRE(length < size && is_all(0, text + length, size - length));
	while (length--)
		REQUIRE(isprint(text[length]));
}

static void check_refusal(const struct topoprobe_refusal *refusal, uint32_t events)
{
	REQUIRE(refusal->event < events || refusal->event == TOPOPROBE_NO_EVENT);
	REQUIRE(refusal->package < packages());
	check_text(refusal->box, sizeof(refusal->box));
	check_text(refusal->holders, sizeof(refusal->holders));
}

static void check_values(const void *memory, size_t count)
{
	struct topoprobe_value value;
	uint64_t now = now_ns();

	while (count--) {
		memcpy(&value, memory + count * sizeof(value), sizeof(value));
		REQUIRE(value.validity <= TOPOPROBE_VALUE_EXACT && !value.reserved);
		REQUIRE(value.validity || is_all(0, &value, sizeof(value)));
		REQUIRE(value.count < HIGHEST_COUNT);
		REQUIRE(value.time_ns <= now && value.uncounted_ns <= now);
	}
}

static void check_packages(const void *memory, size_t count, bool brief)
{
	const size_t brief_size = offsetof(struct topoprobe_package, channel_read);
	struct topoprobe_package report;

	while (count--) {
		memcpy(&report, memory + count * sizeof(report), sizeof(report));
		REQUIRE(report.package < packages() && report.state <= TOPOPROBE_STATE_OK);
		REQUIRE(report.uncounted_ns <= now_ns());
		check_values(&report.memory_read, 1);
		check_values(&report.memory_write, 1);
		check_values(&report.qpi_sent, 1);
		check_values(report.energy, ARRAY_SIZE(report.energy));
		if (brief) {
			REQUIRE(is_all(CANARY, (char *)&report + brief_size,
				       sizeof(report) - brief_size));
			continue;
		}
		check_values(report.channel_read, TOPOPROBE_CHANNELS);
		check_values(report.channel_write, TOPOPROBE_CHANNELS);
		REQUIRE(report.memory_peak < HIGHEST_COUNT && report.qpi_peak < HIGHEST_COUNT);
		REQUIRE(report.memory_channels <= TOPOPROBE_CHANNELS && !report.reserved);
		REQUIRE(report.temperature_validity <= TOPOPROBE_VALUE_EXACT);
		REQUIRE(report.temperature_mc >= 0 && report.temperature_mc < 100000);
	}
}

/* Copies the fields that the module may write into @expected, once they have passed. */
static void check_request(const struct call *call, int error, union request *expected)
{
	const union request *got = call->request;
	bool refused = error && memcmp(got, expected, call->size);

	if (call->command == TOPOPROBE_GET_INFO && !error) {
		expected->info = known_info;
		expected->info.size = call->sent.info.size;
	} else if (call->command == TOPOPROBE_GET_BOXES && (!error || error == EMSGSIZE)) {
		expected->boxes.count = nr_known_boxes;
	} else if (call->command == TOPOPROBE_GET_TOTALS && (!error || error == EMSGSIZE)) {
		bool one = got->totals.flags & TOPOPROBE_TOTALS_ONE_PACKAGE;

		expected->totals.count = one ? 1 : packages();
	} else if (call->command == TOPOPROBE_TAKE_BACK && !error) {
		REQUIRE(got->take_back.revoked < DESCRIPTORS);
		expected->take_back.revoked = got->take_back.revoked;
		expected->take_back.cleared = 0;
	} else if (call->command == TOPOPROBE_CLAIM && refused) {
		check_refusal(&got->claim.refusal, got->claim.count);
		expected->claim.refusal = got->claim.refusal;
	} else if (call->command == TOPOPROBE_ADD_NAMED && refused) {
		check_refusal(&got->add_named.refusal, 1);
		expected->add_named.refusal = got->add_named.refusal;
	}
	REQUIRE(!memcmp(got, expected, sizeof(*got)));
}

/* Returns how many bytes are accounted for. */
static size_t check_array(const struct call *call)
{
	const union request *got = call->request;

	switch (call->command) {
	case TOPOPROBE_GET_BOXES:
		REQUIRE(!memcmp(call->array, known_boxes, nr_known_boxes * sizeof(*known_boxes)));
		return nr_known_boxes * sizeof(*known_boxes);
	case TOPOPROBE_GET_TOTALS:
		check_packages(call->array, got->totals.count,
			       got->totals.flags & TOPOPROBE_TOTALS_BRIEF);
		return got->totals.count * sizeof(struct topoprobe_package);
	default:
		check_values(call->array, got->sample.count);
		return got->sample.count * sizeof(struct topoprobe_value);
	}
}

static void check_reply(const struct call *call, int error)
{
	union request expected = call->sent;
	size_t written;

	if (call->argument != call->request)
		return;
	check_request(call, error, &expected);
	if (!call->array)
		return;
	written = error ? 0 : check_array(call);
	REQUIRE(is_all(CANARY, call->array + written, call->array_size - written));
}

/* perf allows some events on more counters than Intel's lists. The module then refuses them. */
static void check_violations(void)
{
	const char *text = textfile_read(XEON_FILES "/violations");
	uint64_t excused = 0;

	for (const char *rest = text; with_perf && (rest = strstr(rest, "wrong counter")); rest++)
		excused++;
	for (const char *rest = text; *text && rest; rest = strchr(rest + 1, '\n'))
		if (!excused--)
			errx(1, "call %lu: %s", serial, text);
	xeon_do("recount");
}

static void make_call(int fd)
{
	uint64_t enabled = one_in(200) ? xeon_status("enabled") : 0;
	struct call call;
	int error;

	any_call(&call);
	error = try_call(fd, call.command, call.argument);
	if (!is_documented(error))
		errx(1, "call %lu: command %#lx: %s", serial, call.command, strerror(error));
	check_reply(&call, error);
	REQUIRE(!error || !enabled || enabled == xeon_status("enabled"));
	if (call.command - TOPOPROBE_GET_INFO < COMMANDS)
		outcomes[call.command - TOPOPROBE_GET_INFO][error]++;
}

FIXTURE(fuzz) {
};

FIXTURE_VARIANT(fuzz) {
	bool perf;
};

FIXTURE_VARIANT_ADD(fuzz, direct) { false };
FIXTURE_VARIANT_ADD(fuzz, perf) { true };

FIXTURE_SETUP(fuzz)
{
	with_perf = variant->perf;
	machine_start("builtin", with_perf);
	module_load("topoprobe", "");
	requests_prepare();
	chance_start(sizeof(void *) + with_perf);
}

FIXTURE_TEARDOWN_PARENT(fuzz)
{
	EXPECT_TRUE(machine_ends_clean());
}

TEST_F_TIMEOUT(fuzz, gets_only_documented_answers, TIMEOUT)
{
	uint64_t calls = setting("CALLS", 20000);
	unsigned long succeeded = 0, kinds = 0;
	int fds[DESCRIPTORS];

	for (int i = 0; i < DESCRIPTORS; i++)
		fds[i] = device_open(i ? O_RDWR : O_RDONLY);
	ASSERT_EQ(0, try_call(fds[0], TOPOPROBE_GET_INFO, &known_info));
	check_text(known_info.uncore, sizeof(known_info.uncore));
	for (unsigned int i = 0; i < nr_known_boxes; i++)
		check_text(known_boxes[i].name, sizeof(known_boxes[i].name));

	xeon_do("run");
	for (serial = 0; serial < calls; serial++) {
		int i = any_below(DESCRIPTORS);

		make_call(fds[i]);
		if (i && one_in(200) && !close(fds[i]))
			fds[i] = device_open(O_RDWR);
		if (serial % 100 == 0)
			check_violations();
	}
	xeon_do("stop");
	for (int i = 0; i < DESCRIPTORS; i++)
		close(fds[i]);
	EXPECT_TRUE(all_count_exactly());
	module_unload("topoprobe");
	check_violations();

	for (unsigned int command = 0; command < COMMANDS; command++) {
		EXPECT_LT(0U, outcomes[command][0]);
		succeeded += outcomes[command][0];
		for (int error = 0; error < ERRNOS; error++)
			kinds += !!outcomes[command][error];
	}
	ksft_print_msg("%lu calls, %lu succeeded, %lu pairs of command and answer\n", serial,
		       succeeded, kinds);
}

TEST_HARNESS_MAIN
