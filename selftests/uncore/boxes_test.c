// SPDX-License-Identifier: GPL-2.0
/* Every box of a generation, its counters, their limits, and the CBo filters. */
#include "fixture.h"

#define DATA_LOOKUPS	0x0334
#define WRITE_LOOKUPS	0x0534
#define OPCODE_MISSES	0x0335
#define CBOX_OCCUPANCY	0x0111		/* counter 0 only, in every generation */
#define DEMAND_READ	0x182ULL

static struct xeon_box boxes[XEON_MAX_BOXES];
static unsigned int nr_boxes;

/* Stock intel_uncore overruns an array on the largest Ivy Bridge, so it gets a smaller one. */
static void boot_largest(const char *commands)
{
	bool ivb = !strcmp(getenv("TEST_MACHINE"), "ivb");

	power_on(with_perf && ivb ? "builtin 15" : "largest");
	xeon_do("%s\n", commands);
	module_load("topoprobe", "monitor=0");
	nr_boxes = xeon_boxes(boxes);
}

static uint64_t all_states(void)
{
	static const uint64_t states[] = { 0x7c0000, 0x7e0000, 0xfe0000, 0xfe0000, 0xfe0000 };

	return states[generation()];
}

static uint64_t invalid_state(void)
{
	return generation() == XEON_SNB ? 0x40000 : 0x20000;
}

static uint64_t opcode(uint64_t value)
{
	return generation() == XEON_SNB ? value << 23 : value << (32 + 20);
}

/* An event that is no clock, and that this counter can take while others take the rest. */
static uint32_t event_for(const struct xeon_box *box, unsigned int counter)
{
	if (box->kind == XEON_PCU)
		return 0x04 + counter;
	if (box->kind == XEON_CBOX)
		return (counter + 1) << 8 | (counter < 2 ? 0x13 : 0x1b);
	return (counter + 1) << 8 | 0x07;
}

TEST_F(uncore, the_listed_boxes_are_those_of_the_machine)
{
	static struct topoprobe_box listed[XEON_MAX_BOXES];
	unsigned int count, i;

	boot_largest("");
	ASSERT_TRUE(boxes_match());
	count = list_boxes(listed);
	for (i = 0; i < count; i++) {
		const struct topoprobe_box *box = &listed[i];
		struct xeon_box real = xeon_box(box->package,
						strcmp(box->name, "ha") ? box->name : "ha0");
		bool disputed = (real.kind == XEON_IRP && generation() == XEON_IVB) ||
				(real.kind == XEON_R3QPI && generation() >= XEON_BDW);

		EXPECT_EQ(real.counters, box->counters);
		EXPECT_EQ(disputed ? 44 : real.bits, box->counter_bits) TH_LOG("%s", box->name);
		EXPECT_EQ(real.event_mask, box->config_mask) TH_LOG("%s", box->name);
		EXPECT_EQ(real.kind == XEON_CBOX, !!box->filter_mask);
		EXPECT_EQ(real.kind == XEON_IMC || real.kind == XEON_UBOX ?
			  TOPOPROBE_BOX_HAS_FIXED : 0, box->flags);
		EXPECT_EQ(box->counters,
			  package_number(box->package, format("boxes/%s/counters", box->name)));
		EXPECT_EQ(box->counter_bits,
			  package_number(box->package, format("boxes/%s/counter_bits", box->name)));
	}
}

/* Each counter starts just below its top, so this also tries every width. */
TEST_F(uncore, pitfall22_every_counter_of_every_box_counts_its_own_event)
{
	static struct topoprobe_event events[4 * XEON_MAX_BOXES];
	static struct topoprobe_value values[4 * XEON_MAX_BOXES];
	static const struct xeon_box *places[4 * XEON_MAX_BOXES];
	unsigned int count = 0, counter, i;
	int fd;

	boot_largest("preset all boxes -500");
	for (i = 0; i < nr_boxes; i++) {
		for (counter = 0; boxes[i].live && counter < boxes[i].counters; counter++) {
			places[count] = &boxes[i];
			events[count++] = event_in(&boxes[i], event_for(&boxes[i], counter), 0);
		}
	}
	fd = claim(events, count);
	EXPECT_EQ(count, xeon_status("enabled"));
	xeon_step(STEPS);
	ASSERT_EQ(0, try_sample(fd, 0, count, values));
	for (i = 0; i < count; i++) {
		ASSERT_EQ(TOPOPROBE_VALUE_EXACT, (int)values[i].validity)
			TH_LOG("%s", places[i]->name);
		ASSERT_EQ(STEPS * xeon_box_rate(places[i], events[i].config, 0), values[i].count)
			TH_LOG("%s", places[i]->name);
	}
}

TEST_F(uncore, pitfall13_a_sum_covers_slices_that_have_no_core)
{
	struct topoprobe_event event;
	int fd;

	power_on("builtin 6");
	load();
	EXPECT_TRUE(boxes_match());
	EXPECT_EQ(0, package_errno(1, "boxes/cbox5/address"));
	event = event_at(1, "cbox0", DATA_LOOKUPS);
	event.index = TOPOPROBE_ALL_BOXES;
	event.filter = all_states();
	fd = claim_one(event);
	xeon_step(STEPS);
	EXPECT_EQ(STEPS * xeon_package_rate(1, XEON_CBOX, DATA_LOOKUPS, all_states()),
		  sample(fd, 0).count);
}

TEST_F(uncore, fixed_counters_follow_their_clocks)
{
	struct topoprobe_event events[2];
	uint64_t khz[2], times[4];
	struct topoprobe_value first[2], second[2];
	int fd, i;

	boot();
	events[0] = event_at(1, "imc1", TOPOPROBE_CONFIG_FIXED);
	events[1] = event_at(1, "ubox", TOPOPROBE_CONFIG_FIXED);
	khz[0] = xeon_status("dram_khz");
	khz[1] = 2600000;
	fd = claim(events, 2);
	times[0] = now_ns();
	ASSERT_EQ(0, try_sample(fd, 0, 2, first));
	times[1] = now_ns();
	usleep(100000);
	times[2] = now_ns();
	ASSERT_EQ(0, try_sample(fd, 0, 2, second));
	times[3] = now_ns();
	for (i = 0; i < 2; i++) {
		uint64_t ticks = second[i].count - first[i].count;

		EXPECT_EQ(TOPOPROBE_VALUE_EXACT, (int)second[i].validity);
		EXPECT_LE((times[2] - times[1]) * khz[i] / 1000000, ticks + 1);
		EXPECT_GE((times[3] - times[0]) * khz[i] / 1000000 + 1, ticks);
	}
	EXPECT_EQ(ENODEV, try_claim_one(event_at(0, "ha0", TOPOPROBE_CONFIG_FIXED)));
}

/* At 200 a cycle the low half goes round in 5 ms, sooner than the next full check is due. */
TEST_F(uncore, pitfall17_a_fast_event_outruns_the_low_half_of_its_counter)
{
	struct topoprobe_value value;
	struct topoprobe_sample request = {
		.size = sizeof(request), .count = 1, .values = (uintptr_t)&value,
	};
	uint64_t steps = 0, pause;
	int fd;

	boot();
	xeon_do("rate 0 ha0 0x0107 800000");
	fd = claim_one(event_at(0, "ha0", 0x0107));
	for (pause = 500; pause < 20000; pause += pause / 4) {
		xeon_do("step %u", (unsigned int)pause);
		steps += pause;
		ASSERT_EQ(0, try_call(fd, TOPOPROBE_SAMPLE, &request));
		ASSERT_EQ(800000 * steps, value.count);
		ASSERT_EQ(TOPOPROBE_VALUE_EXACT, (int)value.validity);
	}
}

TEST_F(uncore, pitfall21_reserved_bits_are_refused_in_every_box)
{
	unsigned int i, bit;
	int fd;

	boot_largest("");
	fd = device_open(O_RDWR);
	xeon_do("recount");
	for (i = 0; i < nr_boxes && !boxes[i].package; i++) {
		for (bit = 0; !boxes[i].index && bit < 64; bit++) {
			struct topoprobe_event event = event_in(&boxes[i], 1ULL << bit | 1, 0);

			if (event.config & ~(uint64_t)boxes[i].event_mask)
				EXPECT_EQ(ERANGE, try_claim(fd, &event, 1, ""))
					TH_LOG("%s, bit %u", boxes[i].name, bit);
			/* Bit 16 is in no CBo filter but Sandy Bridge's, which has no high half. */
			event = event_in(&boxes[i], 1, 1ULL << bit);
			if (boxes[i].kind != XEON_CBOX || bit == 48)
				EXPECT_EQ(ERANGE, try_claim(fd, &event, 1, ""))
					TH_LOG("%s, filter bit %u", boxes[i].name, bit);
		}
	}
	EXPECT_EQ(0U, xeon_status("pci_writes") + xeon_status("msr_writes"));
}

static bool needs_a_register_left_out(enum xeon_kind kind, unsigned int code)
{
	return (kind == XEON_PCU && code >= 0x0b && code <= 0x0e) ||
	       (kind == XEON_HA && code == 0x20);
}

/* On the wrong counter an event counts nothing, and the model records it. */
TEST_F(uncore, pitfall21_every_event_code_gets_a_counter_that_can_count_it)
{
	static const char *const limited[] = { "cbox0", "r2pcie", "r3qpi0", "ha0", "pcu" };
	uint64_t states;
	unsigned int i, code;
	int fd;

	boot();
	states = all_states();
	fd = device_open(O_RDWR);
	for (i = 0; i < ARRAY_SIZE(limited); i++) {
		struct xeon_box box = xeon_box(0, limited[i]);

		for (code = 1; code < 0xff; code += code < 0x70 ? 1 : 0x10) {
			struct topoprobe_event event =
				event_in(&box, code | (box.kind == XEON_PCU ? 0 : 0x300), 0);
			int error;

			if (box.kind == XEON_CBOX && code == XEON_LLC_LOOKUP)
				event.filter = states;
			error = try_claim(fd, &event, 1, "");
			EXPECT_EQ(needs_a_register_left_out(box.kind, code) ? ENOSPC : 0, error)
				TH_LOG("%s, event %#x", box.name, code);
			if (!error)
				ASSERT_EQ(0, try_command(fd, TOPOPROBE_RELEASE));
		}
	}
}

TEST_F(uncore, the_most_constrained_event_is_placed_first)
{
	static const uint32_t orders[][4] = {
		{ 0x011b, 0x021b, 0x0113, CBOX_OCCUPANCY },
		{ CBOX_OCCUPANCY, 0x0113, 0x011b, 0x021b },
		{ 0x0113, 0x011b, CBOX_OCCUPANCY, 0x021b },
	};
	struct topoprobe_event events[4];
	unsigned int order, i;
	int fd;

	boot();
	for (order = 0; order < ARRAY_SIZE(orders); order++) {
		for (i = 0; i < 4; i++)
			events[i] = event_at(1, "cbox0", orders[order][i]);
		fd = claim(events, 4);
		xeon_step(STEPS);
		for (i = 0; i < 4; i++)
			EXPECT_EQ(steps_worth(1, "cbox0", orders[order][i]), sample(fd, i).count);
		close(fd);
	}
	events[0] = event_at(1, "cbox0", CBOX_OCCUPANCY);
	events[1] = event_at(1, "cbox0", CBOX_OCCUPANCY + 0x100);
	EXPECT_EQ(ENOSPC, try_claim(device_open(O_RDWR), events, 2, ""));
}

TEST_F(uncore, pitfall21_filters_count_and_conflicting_ones_are_refused)
{
	struct topoprobe_event lookups, misses;
	struct xeon_box box;
	int first, second;

	power_on("builtin");
	xeon_do("write 0 cbox0 filter0 0xffffffff");
	load();
	box = xeon_box(0, "cbox0");
	lookups = event_in(&box, DATA_LOOKUPS, invalid_state());
	misses = event_in(&box, OPCODE_MISSES, opcode(DEMAND_READ));
	EXPECT_EQ(EDOM, try_claim_one(event_in(&box, DATA_LOOKUPS, 0)));

	first = claim_one(lookups);
	EXPECT_EQ(EADDRINUSE, try_claim_one(event_in(&box, DATA_LOOKUPS, all_states())));
	EXPECT_EQ(EADDRINUSE, try_claim_one(event_in(&box, WRITE_LOOKUPS, all_states())));
	EXPECT_STREQ(format("test[%d]", getpid()), refusal.holders);
	EXPECT_STREQ("cbox0", refusal.box);

	/* The two use different fields, so they fit one filter. */
	second = claim_one(misses);
	xeon_step(STEPS);
	EXPECT_EQ(STEPS * xeon_box_rate(&box, DATA_LOOKUPS, lookups.filter),
		  sample(first, 0).count);
	close(first);
	first = claim_one(event_in(&box, WRITE_LOOKUPS, all_states()));
	xeon_step(STEPS);
	EXPECT_EQ(STEPS * xeon_box_rate(&box, WRITE_LOOKUPS, all_states()), sample(first, 0).count);
	EXPECT_EQ(2 * STEPS * xeon_box_rate(&box, OPCODE_MISSES, misses.filter),
		  sample(second, 0).count);
	EXPECT_EQ(TOPOPROBE_VALUE_EXACT, (int)sample(second, 0).validity);
}

/* intel_uncore programs a state only for the unit masks that it knows, and this is none. */
TEST_F(uncore, a_filter_is_programmed_or_refused_but_never_dropped)
{
	struct topoprobe_event event;
	struct xeon_box box;
	int fd;

	boot();
	box = xeon_box(0, "cbox0");
	event = event_in(&box, 0x0734, all_states());
	fd = device_open(O_RDWR);
	ASSERT_EQ(with_perf ? EPROTO : 0, try_claim(fd, &event, 1, ""));
	xeon_step(STEPS);
	if (!with_perf)
		EXPECT_EQ(STEPS * xeon_box_rate(&box, 0x0734, event.filter), sample(fd, 0).count);
}

TEST_F(uncore, edge_invert_and_threshold_reach_the_hardware)
{
	uint32_t config = 0x05040107;
	int fd;

	boot();
	config |= generation() == XEON_IVB ? 0 : 1 << 23;
	fd = claim_one(event_at(0, "ha0", config));
	xeon_step(STEPS);
	EXPECT_NE(steps_worth(0, "ha0", 0x0107), steps_worth(0, "ha0", config));
	EXPECT_EQ(steps_worth(0, "ha0", config), sample(fd, 0).count);
}

TEST_HARNESS_MAIN
