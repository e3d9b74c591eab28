// SPDX-License-Identifier: GPL-2.0
/* What regions cost with many names, after many calls, and switched off. */
#include <err.h>
#include <libtopoprobe.h>
#include <malloc.h>
#include <stdio.h>

#include "bench.h"
#include "markers/empty.h"
#include "peer.h"
#include "textfile.h"

#define NAMES	50000
#define BATCH	100

static char names[NAMES][16];

static void enter_next(void *count)
{
	static unsigned int turn;
	const char *name = names[turn++ * 7919UL % *(unsigned int *)count];

	if (topoprobe_region_begin(name) || topoprobe_region_end(name))
		errx(1, "%s", topoprobe_error());
}

static void regions_off(void *name)
{
	for (int i = 0; i < BATCH; i++) {
		topoprobe_region_begin(name);
		topoprobe_region_end(name);
	}
}

static void empty_calls(void *name)
{
	for (int i = 0; i < BATCH; i++) {
		empty_call(name);
		empty_call(name);
	}
}

static size_t heap_after(unsigned int calls, unsigned int count)
{
	struct mallinfo2 heap;

	while (calls--)
		enter_next(&count);
	heap = mallinfo2();
	return heap.uordblks + heap.hblkhd;
}

int main(void)
{
	unsigned int one = 1, all = NAMES;
	size_t early, late;
	struct bench_row many = {
		.work = "Region begin and end over 50000 names, against one name",
		.target = 0.5, .rounds = 101, .calls = 100,
		.ours = { .name = "50000 names", .run = enter_next, .arg = &all },
		.peer = { .name = "one name", .run = enter_next, .arg = &one },
	};
	struct bench_row off = {
		.work = "100 regions switched off, against 200 empty calls",
		.target = 0.5, .rounds = 101, .calls = 100,
		.ours = { .name = "topoprobe", .run = regions_off, .arg = "solver" },
		.peer = { .name = "empty calls", .run = empty_calls, .arg = "solver" },
	};

	for (int i = 0; i < NAMES; i++)
		snprintf(names[i], sizeof(names[i]), "loop %05d", i);
	choose_memory_events();
	if (topoprobe_regions_start() != 1)
		errx(1, "%s", topoprobe_error());

	early = heap_after(1, 1);
	late = heap_after(100000, 1);
	printf("Heap after one region call: %zu bytes, after 100000 more: %zu%s\n", early, late,
	       late > early ? ", NOT MET" : "");
	printf("Heap for each name: %zu bytes\n", (heap_after(NAMES, NAMES) - late) / NAMES);
	bench_compare(&many);

	/* Writing them all out would take longer than the rest. */
	for (int i = 0; i < NAMES; i++)
		topoprobe_region_reset(names[i]);
	topoprobe_regions_finish();
	bench_compare(&off);
	return 0;
}
