// SPDX-License-Identifier: GPL-2.0
/* The module's arithmetic of totals and gaps, with a fake clock, against 128-bit truth. */
#include <kselftest_harness.h>

#include "chance.h"

typedef uint32_t u32;
typedef uint64_t u64;
#define u128 unsigned __int128

#include "counters/count.h"
#include "counters/gap.h"

#define MILLISECOND	1000000ULL
#define SECOND		(1000 * MILLISECOND)
#define TEN_YEARS	(3653 * 86400 * SECOND)
#define POLL		(6 * SECOND)
#define ROUNDS		1000000

/* A register, what it truly counted, and the module's view of it. */
struct meter {
	struct tp_count count;
	u128 truth;
	u64 first_value, now_ns;
};

static u64 value_of(const struct meter *meter)
{
	return (meter->first_value + meter->truth) & meter->count.mask;
}

static struct meter new_meter(unsigned int bits, u32 ceiling)
{
	struct meter meter = {
		.count = { .mask = (1ULL << bits) - 1, .ceiling = ceiling },
		/* Often just below a carry or the wrap. */
		.first_value = any_bits() | (one_in(2) ? ~0ULL << 8 >> 32 * any_below(2) : 0),
		.now_ns = any_below(TEN_YEARS),
	};

	tp_count_restart(&meter.count, value_of(&meter), meter.now_ns);
	return meter;
}

static struct meter any_meter(void)
{
	static const u32 ceilings[] = { 2 * 1024, 8 * 1024, 1024 * 1024 };

	if (one_in(4))
		return new_meter(32, 1 + any_below(269));
	return new_meter(one_in(2) ? 44 : 48, ANY_OF(ceilings));
}

/* Short spans are as likely as long ones. */
static u64 any_span(u64 longest)
{
	return any_below((longest >> any_below(40)) + 1);
}

static u128 most_in(const struct meter *meter, u64 span_ns)
{
	return (u128)span_ns * meter->count.ceiling / 1024;
}

/* Counts at any speed that the hardware can, and often at the highest. */
static void run_for(struct meter *meter, u64 span_ns)
{
	meter->truth += one_in(3) ? most_in(meter, span_ns) : any_span(most_in(meter, span_ns));
	meter->now_ns += span_ns;
}

static enum tp_step read_meter(struct meter *meter)
{
	return tp_count_advance(&meter->count, value_of(meter), meter->now_ns, meter->now_ns);
}

FIXTURE(decade) {
};

FIXTURE_VARIANT(decade) {
	unsigned int bits, shift;
	u32 ceiling, multiplier;
	u64 per_second;
};

/* The most whose bytes fit into 64 bits for ten years, 58 GB/s, all on one counter. */
FIXTURE_VARIANT_ADD(decade, memory) { 48, 0, 2 * 1024, 64, 913000007 };
FIXTURE_VARIANT_ADD(decade, three_qpi_links) { 48, 0, 8 * 1024, 8, 7199999993 };
FIXTURE_VARIANT_ADD(decade, cache_occupancy) { 44, 0, 1024 * 1024, 1, 57999999997 };
FIXTURE_VARIANT_ADD(decade, coarse_energy_at_999_watts) { 32, 14, 17, 1000000, 16367617 };
FIXTURE_VARIANT_ADD(decade, fine_energy_at_999_watts) { 32, 16, 68, 1000000, 65470469 };

FIXTURE_SETUP(decade)
{
	chance_start(variant->bits);
}

FIXTURE_TEARDOWN(decade)
{
}

TEST_F(decade, neither_overflows_nor_drifts)
{
	struct meter meter = new_meter(variant->bits, variant->ceiling);
	u64 begun_ns = meter.now_ns, shown = 0;

	while (meter.now_ns - begun_ns < TEN_YEARS) {
		u64 before = shown;

		meter.now_ns += POLL + random();
		meter.truth = (u128)(meter.now_ns - begun_ns) * variant->per_second / SECOND;
		ASSERT_EQ(TP_STEP_TAKEN, read_meter(&meter));
		shown = tp_count_scale(meter.count.total, variant->multiplier, variant->shift);
		ASSERT_TRUE(shown == meter.truth * variant->multiplier >> variant->shift);
		ASSERT_GT(shown, before);
	}
}

TEST(a_difference_stays_exact_when_bytes_pass_64_bits)
{
	u64 lines = (1ULL << 58) - 3;

	EXPECT_EQ(640U, tp_count_scale(lines + 10, 64, 0) - tp_count_scale(lines, 64, 0));
}

TEST(scaling_rounds_down_exactly)
{
	chance_start(1);
	for (int round = 0; round < ROUNDS; round++) {
		unsigned int shift = any_below(19);
		u64 count = any_bits() >> any_below(64);
		u32 multiplier = one_in(2) ? 1000000 : 1 + any_below(64);

		ASSERT_EQ((u64)((u128)count * multiplier >> shift),
			  tp_count_scale(count, multiplier, shift));
	}
}

TEST(every_step_within_a_poll_is_taken_across_wraps)
{
	chance_start(2);
	for (int round = 0; round < ROUNDS / 100; round++) {
		struct meter meter = any_meter();

		for (int read = 0; read < 100; read++) {
			u64 before_ns, value;

			/* The register is read at some time between two looks at the clock. */
			run_for(&meter, any_span(POLL));
			before_ns = meter.now_ns;
			run_for(&meter, any_span(SECOND));
			value = value_of(&meter);
			ASSERT_EQ(TP_STEP_TAKEN,
				  tp_count_advance(&meter.count, value, before_ns,
						   meter.now_ns + any_span(SECOND)));
			ASSERT_TRUE(meter.count.total == meter.truth);
		}
	}
}

TEST(a_late_read_is_right_or_refused)
{
	unsigned int refused = 0;

	chance_start(3);
	for (int round = 0; round < ROUNDS; round++) {
		struct meter meter = any_meter();
		u64 span_ns = any_span(TEN_YEARS);

		meter.truth = most_in(&meter, span_ns) >> any_below(8);
		meter.now_ns += span_ns;
		if (read_meter(&meter) == TP_STEP_TAKEN) {
			ASSERT_TRUE(meter.count.total == meter.truth);
		} else {
			ASSERT_EQ(TP_STEP_TOO_LATE, read_meter(&meter));
			ASSERT_EQ(0U, meter.count.total);
			refused++;
		}
	}
	EXPECT_GT(refused, ROUNDS / 10U);
	EXPECT_LT(refused, ROUNDS - ROUNDS / 10U);
}

TEST(a_low_half_gives_the_whole_value_or_nothing)
{
	unsigned int carries = 0;

	chance_start(4);
	for (int round = 0; round < ROUNDS; round++) {
		struct meter meter = any_meter();
		u64 span_ns = any_span(2 * POLL), value;
		bool proved;

		run_for(&meter, span_ns);
		proved = tp_count_extend(&meter.count, value_of(&meter), meter.now_ns, &value);
		ASSERT_EQ(tp_count_low_suffices(&meter.count, meter.now_ns), proved);
		ASSERT_TRUE(proved || most_in(&meter, span_ns + 1024) >> 32);
		if (!proved)
			continue;
		ASSERT_EQ(value_of(&meter), value);
		carries += value >> 32 != meter.count.value >> 32;
	}
	EXPECT_GT(carries, ROUNDS / 100U);
}

TEST(an_overwritten_register_is_refused_and_counting_goes_on)
{
	chance_start(5);
	for (int round = 0; round < ROUNDS; round++) {
		struct meter meter = any_meter();
		u64 span_ns = any_span(POLL), least, lost;

		run_for(&meter, any_span(POLL));
		ASSERT_EQ(TP_STEP_TAKEN, read_meter(&meter));

		/* Any jump that is more than hardware can count in the time, and 11 ms more. */
		least = most_in(&meter, span_ns + 11 * MILLISECOND);
		lost = one_in(2) ? least : meter.count.mask - any_span(meter.count.mask - least);
		meter.truth += lost;
		meter.now_ns += span_ns;
		ASSERT_EQ(TP_STEP_IMPOSSIBLE, read_meter(&meter));

		tp_count_restart(&meter.count, value_of(&meter), meter.now_ns);
		run_for(&meter, any_span(POLL));
		ASSERT_EQ(TP_STEP_TAKEN, read_meter(&meter));
		ASSERT_TRUE(meter.count.total == meter.truth - lost);
	}
}

/* The truth is a map of each nanosecond: lost if some report said so before its gap closed. */
TEST(gaps_add_up_to_the_time_that_was_lost)
{
	chance_start(6);
	for (int round = 0; round < ROUNDS / 100; round++) {
		u64 now = 0, closed_at = 0, shown = 0;
		struct tp_gap gap = {};
		bool lost[500] = {}, open = false;

		while ((now += 1 + any_below(20)) < ARRAY_SIZE(lost)) {
			u64 since = any_below(now), truth = 0;

			for (u64 time = closed_at; open && time < now; time++)
				lost[time] |= time > closed_at && lost[time - 1];
			if (one_in(2)) {
				tp_gap_open(&gap, since);
				for (u64 time = since; time < now; time++)
					lost[time] |= time >= closed_at;
				open = true;
			} else if (one_in(2)) {
				tp_gap_close(&gap, now);
				closed_at = open ? now : closed_at;
				open = false;
			}
			for (u64 time = 0; time < now; time++)
				truth += lost[time];
			ASSERT_EQ(truth, tp_gap_ns(&gap, now));
			ASSERT_GE(truth, shown);
			shown = truth;
		}
	}
}

TEST(even_the_shortest_gap_shows)
{
	struct tp_gap gap = {};

	tp_gap_open(&gap, SECOND);
	EXPECT_EQ(1U, tp_gap_ns(&gap, SECOND - 1));
	tp_gap_close(&gap, SECOND);
	EXPECT_EQ(1U, tp_gap_ns(&gap, TEN_YEARS));
}

TEST(missed_moments_count_once_and_only_since_the_last_gap)
{
	struct tp_gap gap = {};

	tp_gap_add(&gap, 7, SECOND);
	EXPECT_EQ(7U, tp_gap_ns(&gap, SECOND));
	tp_gap_open(&gap, SECOND);
	tp_gap_add(&gap, 7, 2 * SECOND);
	tp_gap_close(&gap, SECOND + TEN_YEARS);
	EXPECT_EQ(TEN_YEARS + 7, tp_gap_ns(&gap, 2 * TEN_YEARS));
	tp_gap_add(&gap, SECOND, SECOND + TEN_YEARS + 3);
	EXPECT_EQ(TEN_YEARS + 10, tp_gap_ns(&gap, 2 * TEN_YEARS));
}

TEST_HARNESS_MAIN
