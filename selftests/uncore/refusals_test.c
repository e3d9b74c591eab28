// SPDX-License-Identifier: GPL-2.0
/* Each bad request gets its documented errno and changes nothing. Also built for 32 bits. */
#include "fixture.h"

#define HA_EVENT	0x0301
#define BAD_POINTER	8

static struct topoprobe_event event;
static struct topoprobe_value value;
static struct topoprobe_box box_list[XEON_MAX_BOXES];
static struct topoprobe_package package_list[MAX_PACKAGES];

union request {
	struct topoprobe_command head;
	struct topoprobe_info info;
	struct topoprobe_boxes boxes;
	struct topoprobe_totals totals;
	struct topoprobe_claim claim;
	struct topoprobe_sample sample;
	struct topoprobe_add_named add;
	struct topoprobe_remove_named remove;
	unsigned char bytes[2 * TOPOPROBE_MAX_REQUEST_SIZE];
};

/* In an order in which each succeeds. The sizes are those of the ABI, for any word size. */
static const struct {
	unsigned long number;
	uint32_t size;
	bool writes;
} commands[] = {
	{ TOPOPROBE_GET_INFO, 56 }, { TOPOPROBE_GET_BOXES, 24 }, { TOPOPROBE_GET_TOTALS, 32 },
	{ TOPOPROBE_CLAIM, 208, true }, { TOPOPROBE_SAMPLE, 32, true },
	{ TOPOPROBE_START, 8, true }, { TOPOPROBE_STOP, 8, true }, { TOPOPROBE_RESET, 8, true },
	{ TOPOPROBE_RELEASE, 8, true }, { TOPOPROBE_ADD_NAMED, 352, true },
	{ TOPOPROBE_REMOVE_NAMED, 40, true }, { TOPOPROBE_TAKE_BACK, 16, true },
};

static union request *good_request(unsigned long command)
{
	static union request request;
	unsigned int i = 0;

	while (commands[i].number != command)
		i++;
	memset(&request, 0, sizeof(request));
	request.head.size = commands[i].size;
	switch (command) {
	case TOPOPROBE_GET_BOXES:
		request.boxes.count = ARRAY_SIZE(box_list);
		request.boxes.boxes = (uintptr_t)box_list;
		break;
	case TOPOPROBE_GET_TOTALS:
		request.totals.flags = TOPOPROBE_TOTALS_ALL;
		request.totals.count = ARRAY_SIZE(package_list);
		request.totals.packages = (uintptr_t)package_list;
		break;
	case TOPOPROBE_CLAIM:
		request.claim.count = 1;
		request.claim.events = (uintptr_t)&event;
		break;
	case TOPOPROBE_SAMPLE:
		request.sample.count = 1;
		request.sample.values = (uintptr_t)&value;
		break;
	case TOPOPROBE_ADD_NAMED:
		request.add.event = event;
		strcpy(request.add.name, "named");
		break;
	case TOPOPROBE_REMOVE_NAMED:
		strcpy(request.remove.name, "named");
		break;
	}
	return &request;
}

/* What the command answers once @change is made to a good request. */
#define ANSWER(fd, command, change) ({			\
	unsigned long number = command;			\
	union request *request = good_request(number);	\
							\
	change;						\
	try_call(fd, number, request);			\
})

static int boot_and_open(void)
{
	boot();
	event = event_at(1, "ha0", HA_EVENT);
	return device_open(O_RDWR);
}

TEST_F(uncore, every_command_checks_size_flags_pointer_and_mode)
{
	int fd = boot_and_open(), reader = device_open(O_RDONLY);
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(commands); i++) {
		unsigned long command = commands[i].number;
		uint64_t controls = xeon_status("checksum");

		TH_LOG("command %#lx", command);
		EXPECT_EQ(EINVAL, ANSWER(fd, command, request->head.size = 0));
		EXPECT_EQ(EINVAL, ANSWER(fd, command, request->head.size--));
		EXPECT_EQ(E2BIG, ANSWER(fd, command, request->bytes[request->head.size++] = 1));
		EXPECT_EQ(E2BIG, ANSWER(fd, command,
					request->head.size = TOPOPROBE_MAX_REQUEST_SIZE + 1));
		EXPECT_EQ(E2BIG, ANSWER(fd, command, request->head.size = UINT32_MAX));
		EXPECT_EQ(EOPNOTSUPP, ANSWER(fd, command, request->head.flags |= 1U << 31));
		EXPECT_EQ(EFAULT, try_call(fd, command, NULL));
		EXPECT_EQ(commands[i].writes ? EBADF : 0, ANSWER(reader, command, (void)0));
		EXPECT_EQ(controls, xeon_status("checksum"));
		EXPECT_EQ(0, ANSWER(fd, command, request->head.size += 24));
	}
	EXPECT_EQ(ENOTTY, try_command(fd, _IO(TOPOPROBE_IOCTL_TYPE, 0x3f)));
	EXPECT_EQ(ENOTTY, try_command(fd, TOPOPROBE_TAKE_BACK + 1));
	EXPECT_EQ(ENOTTY, try_command(fd, _IO('x', 0x40)));
}

TEST_F(uncore, discovery_and_totals)
{
	int fd = boot_and_open();
	struct topoprobe_info info = { .size = sizeof(info) };
	struct topoprobe_boxes boxes = { .size = sizeof(boxes) };
	struct topoprobe_totals totals = { .size = sizeof(totals), .count = 1 };

	ASSERT_EQ(0, try_call(fd, TOPOPROBE_GET_INFO, &info));
	EXPECT_EQ(textfile_number("abi_version"), info.abi_version);
	EXPECT_EQ(packages(), info.packages);
	EXPECT_STREQ("hswep", info.uncore);
	EXPECT_EQ(0, strncmp(textfile_read("load_id"),
			     format("%02x%02x", info.load_id[0], info.load_id[1]), 4));
	EXPECT_EQ(EMSGSIZE, try_call(fd, TOPOPROBE_GET_BOXES, &boxes));
	EXPECT_EQ(info.boxes, boxes.count);
	EXPECT_EQ(EMSGSIZE, try_call(fd, TOPOPROBE_GET_TOTALS, &totals));
	EXPECT_EQ(packages(), totals.count);

	EXPECT_EQ(EOPNOTSUPP, ANSWER(fd, TOPOPROBE_GET_INFO, request->info.reserved = 1));
	EXPECT_EQ(EOPNOTSUPP, ANSWER(fd, TOPOPROBE_GET_BOXES, request->boxes.reserved = 1));
	EXPECT_EQ(EOPNOTSUPP, ANSWER(fd, TOPOPROBE_GET_TOTALS, request->totals.package = 1));
	totals.flags = TOPOPROBE_TOTALS_ONE_PACKAGE;
	totals.package = packages();
	EXPECT_EQ(ENODEV, try_call(fd, TOPOPROBE_GET_TOTALS, &totals));
	EXPECT_EQ(EFAULT, ANSWER(fd, TOPOPROBE_GET_BOXES, request->boxes.boxes = BAD_POINTER));
	EXPECT_EQ(EFAULT, ANSWER(fd, TOPOPROBE_GET_TOTALS, request->totals.packages = BAD_POINTER));
	EXPECT_TRUE(boxes_match());
	xeon_step(STEPS);
	EXPECT_EQ(xeon_status("package1.memory_read_bytes"),
		  totals_of(1, TOPOPROBE_TOTALS_MEMORY).memory_read.count);
}

TEST_F(uncore, bad_claims)
{
	int fd = boot_and_open();
	uint64_t controls = xeon_status("checksum");

	EXPECT_EQ(EINVAL, ANSWER(fd, TOPOPROBE_CLAIM, request->claim.count = 0));
	EXPECT_EQ(EDQUOT, ANSWER(fd, TOPOPROBE_CLAIM,
				 request->claim.count = TOPOPROBE_MAX_CLAIM_EVENTS + 1));
	EXPECT_EQ(EDQUOT, ANSWER(fd, TOPOPROBE_CLAIM, request->claim.count = UINT32_MAX));
	EXPECT_EQ(EOPNOTSUPP, ANSWER(fd, TOPOPROBE_CLAIM, request->claim.reserved = 1));
	EXPECT_EQ(EFAULT, ANSWER(fd, TOPOPROBE_CLAIM, request->claim.events = BAD_POINTER));
	EXPECT_EQ(EINVAL, ANSWER(fd, TOPOPROBE_CLAIM, strcpy(request->claim.label, "two words")));
	EXPECT_EQ(EINVAL, ANSWER(fd, TOPOPROBE_CLAIM, strcpy(request->claim.label, "a\nb")));
	EXPECT_EQ(EINVAL, ANSWER(fd, TOPOPROBE_CLAIM,
				 memset(request->claim.label, 'a', TOPOPROBE_NAME_SIZE)));
	EXPECT_EQ(controls, xeon_status("checksum"));
	EXPECT_EQ(ENODATA, try_sample(fd, 0, 1, &value));
}

TEST_F(uncore, one_bad_event_refuses_the_whole_claim_and_is_named)
{
	static const struct {
		int error;
		struct topoprobe_event event;
	} cases[] = {
		{ ENODEV, { .package = 2, .config = 1 } },
		{ ENODEV, { .package = TOPOPROBE_ALL_PACKAGES, .config = 1 } },
		{ ENODEV, { .type = TOPOPROBE_BOX_IMC, .index = 2, .config = 1 } },
		{ ENODEV, { .type = TOPOPROBE_BOX_CBOX, .index = 17, .config = 1 } },
		{ ENODEV, { .type = TOPOPROBE_BOX_PCU, .config = TOPOPROBE_CONFIG_FIXED } },
		{ ENODEV, { .type = TOPOPROBE_BOX_ENERGY, .index = TOPOPROBE_ENERGY_CORES } },
		{ ENODEV, { .type = TOPOPROBE_BOX_ENERGY, .index = 3 } },
		{ EOPNOTSUPP, { .type = TOPOPROBE_BOX_ENERGY + 1 } },
		{ EOPNOTSUPP, { .config = 1, .reserved = 1ULL << 63 } },
		{ ERANGE, { .config = 1 << 22 } },
		{ ERANGE, { .type = TOPOPROBE_BOX_ENERGY, .config = 1 } },
		{ EDOM, { .type = TOPOPROBE_BOX_CBOX, .config = 0x1134 } },
		{ ENOSPC, { .type = TOPOPROBE_BOX_QPI, .config = 0x200038 } },
	};
	int fd = boot_and_open();
	uint64_t enabled = xeon_status("enabled");
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(cases); i++) {
		struct topoprobe_event events[] = { event, cases[i].event };

		EXPECT_EQ(cases[i].error, try_claim(fd, events, 2, "")) TH_LOG("case %u", i);
		EXPECT_EQ(1U, refusal.event) TH_LOG("case %u", i);
		EXPECT_EQ(enabled, xeon_status("enabled"));
		EXPECT_STREQ("", package_text(1, "boxes/ha0/owners"));
	}
}

TEST_F(uncore, commands_in_the_wrong_order_and_bad_samples)
{
	int fd = boot_and_open();

	EXPECT_EQ(ENODATA, try_command(fd, TOPOPROBE_START));
	EXPECT_EQ(ENODATA, try_command(fd, TOPOPROBE_STOP));
	EXPECT_EQ(ENODATA, try_command(fd, TOPOPROBE_RESET));
	EXPECT_EQ(ENODATA, try_command(fd, TOPOPROBE_RELEASE));
	ASSERT_EQ(0, try_claim(fd, &event, 1, ""));
	xeon_step(STEPS);
	EXPECT_EQ(EALREADY, try_claim(fd, &event, 1, ""));
	EXPECT_EQ(EINVAL, try_sample(fd, 0, 2, &value));
	EXPECT_EQ(EINVAL, try_sample(fd, 1, 1, &value));
	EXPECT_EQ(EINVAL, try_sample(fd, UINT32_MAX, 2, &value));
	EXPECT_EQ(EFAULT, try_sample(fd, 0, 1, (void *)BAD_POINTER));
	EXPECT_EQ(steps_worth(1, "ha0", HA_EVENT), sample(fd, 0).count);
}

/* The request can be read, and the answer cannot be written back. */
TEST_F(uncore, a_claim_that_reports_failure_holds_nothing)
{
	int fd = boot_and_open(), error;
	union request *page = mmap(NULL, sizeof(*page), PROT_READ | PROT_WRITE,
				   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	ASSERT_NE(MAP_FAILED, page);
	*page = *good_request(TOPOPROBE_CLAIM);
	ASSERT_EQ(0, mprotect(page, sizeof(*page), PROT_READ));
	error = try_call(fd, TOPOPROBE_CLAIM, page);
	EXPECT_EQ(error ? ENODATA : 0, try_sample(fd, 0, 1, &value));

	ASSERT_EQ(0, mprotect(page, sizeof(*page), PROT_WRITE));
	*page = *good_request(TOPOPROBE_ADD_NAMED);
	ASSERT_EQ(0, mprotect(page, sizeof(*page), PROT_READ));
	error = try_call(fd, TOPOPROBE_ADD_NAMED, page);
	EXPECT_EQ(error ? ENOENT : 0, try_remove_named("named"));
}

TEST_F(uncore, bad_named_events)
{
	static const char *const names[] = {
		"", ".", "..", "-x", "a/b", "a b", "a\n", "a\"", "\xe9",
	};
	int fd = boot_and_open();
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(names); i++) {
		EXPECT_EQ(EINVAL, try_add_named(names[i], "", event))
			TH_LOG("name %u", i);
	}
	EXPECT_EQ(EINVAL, try_add_named("a", "two\nlines", event));
	EXPECT_EQ(EINVAL, try_add_named("a", "\033[2J", event));
	EXPECT_EQ(EINVAL, ANSWER(fd, TOPOPROBE_ADD_NAMED,
				 memset(request->add.name, 'a', TOPOPROBE_NAME_SIZE)));
	EXPECT_EQ(EINVAL, ANSWER(fd, TOPOPROBE_ADD_NAMED,
				 memset(request->add.text, 'a', TOPOPROBE_TEXT_SIZE)));
	EXPECT_EQ(ERANGE, ANSWER(fd, TOPOPROBE_ADD_NAMED, request->add.event.config = 1 << 20));
	EXPECT_EQ(ENOENT, try_remove_named("named"));
	EXPECT_STREQ("", package_text(1, "boxes/ha0/owners"));

	for (i = 0; i < TOPOPROBE_MAX_NAMED_EVENTS; i++)
		ASSERT_EQ(0, try_add_named(format("a_name_as_long_as_it_may_be_%03u", i), "",
					   event));
	EXPECT_EQ(EDQUOT, try_add_named("more", "", event));
	EXPECT_EQ(0, try_remove_named("a_name_as_long_as_it_may_be_000"));
	EXPECT_EQ(EEXIST, try_add_named("a_name_as_long_as_it_may_be_001", "", event));
	EXPECT_EQ(0, try_add_named("more", "", event));
}

TEST_F(uncore, the_limit_on_all_claims_together_is_given_back)
{
	static struct topoprobe_event events[TOPOPROBE_MAX_CLAIM_EVENTS];
	int fd = boot_and_open(), held = -1;
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(events); i++)
		events[i] = event;
	for (i = 0; i < TOPOPROBE_MAX_EVENTS / ARRAY_SIZE(events); i++)
		held = claim(events, ARRAY_SIZE(events));
	EXPECT_EQ(EDQUOT, try_claim(fd, events, 1, ""));
	xeon_step(STEPS);
	EXPECT_EQ(steps_worth(1, "ha0", HA_EVENT), sample(held, ARRAY_SIZE(events) - 1).count);
	close(held);
	EXPECT_EQ(0, try_claim(fd, events, ARRAY_SIZE(events), ""));
}

TEST_HARNESS_MAIN
