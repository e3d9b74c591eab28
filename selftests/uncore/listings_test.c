// SPDX-License-Identifier: GPL-2.0
/* The PCI functions of real machines. Each runs in a guest of its generation. */
#include "fixture.h"

/* What each listing should give, stated here apart from the model. */
static const struct machine {
	const char *listing, *guest;
	unsigned int sockets, slices, sboxes;
	const char *channels;
	/* How many QPI links count, or -1 if firmware hides them. */
	int links;
} machines[] = {
	{ "xeon-e5-2407", "snb", 1, 4, 0, "013", 0 },
	{ "xeon-e5-4620", "snb", 4, 8, 0, "0123", -1 },
	{ "xeon-e5-2697-v2", "ivb", 2, 12, 0, "0145", -1 },
	{ "xeon-e5-2637-v3", "hsw", 1, 6, 2, "0123", 0 },
	{ "xeon-e5-2623-v3", "hsw", 2, 4, 2, "0123", 1 },
	{ "xeon-e5-2697-v3", "hsw", 2, 14, 4, "0145", 2 },
	{ "xeon-e5-2690-v4", "bdw", 2, 14, 4, "0145", 2 },
	{ "xeon-d-1541", "de", 1, 8, 0, "01", 0 },
};

/* The numbers of the boxes of a kind, such as "0145". */
static const char *numbers_of(unsigned int package, const char *kind, unsigned int *count)
{
	static char numbers[64];
	unsigned int i;

	*count = 0;
	for (i = 0; i < 24; i++)
		if (!package_errno(package, format("boxes/%s%u/address", kind, i)))
			numbers[(*count)++] = '0' + i;
	numbers[*count] = '\0';
	return numbers;
}

static void check(struct __test_metadata *_metadata, const struct machine *machine)
{
	unsigned int package, count;

	TH_LOG("%s", machine->listing);
	power_on(xeon_listing(machine->listing));
	load();
	EXPECT_TRUE(boxes_match());
	for (package = 0; package < machine->sockets; package++) {
		EXPECT_STREQ(machine->channels, numbers_of(package, "imc", &count));
		EXPECT_EQ(count, package_number(package, "memory_channels"));
		numbers_of(package, "cbox", &count);
		EXPECT_EQ(machine->slices, count);
		numbers_of(package, "sbox", &count);
		EXPECT_EQ(machine->sboxes, count);
		numbers_of(package, "qpi", &count);
		EXPECT_EQ(machine->links < 0 ? 0 : machine->links, (int)count);
		EXPECT_EQ(machine->links > 0 ? 0 : ENOENT,
			  package_errno(package, "qpi_sent_bytes"));
		EXPECT_STREQ(machine->links < 0 ? "partial" : "ok", package_text(package, "state"));
	}
	EXPECT_TRUE(all_count_exactly());
	EXPECT_STREQ("", textfile_read(XEON_FILES "/violations"));
}

TEST_F(uncore, pitfall05_real_machines_give_the_right_boxes_and_exact_totals)
{
	unsigned int sockets = atoi(getenv("TEST_SMP")), checked = 0, i;

	if (!getenv("TEST_SHARED"))
		SKIP(return, "the PCI listings of real machines are not here");
	for (i = 0; i < ARRAY_SIZE(machines); i++) {
		if (machines[i].sockets != sockets ||
		    strcmp(machines[i].guest, getenv("TEST_MACHINE")))
			continue;
		check(_metadata, &machines[i]);
		checked++;
	}
	EXPECT_LT(0U, checked);
}

TEST_HARNESS_MAIN
