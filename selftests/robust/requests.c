// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "chance.h"
#include "requests.h"

#define PAGE		4096
#define AREA_SIZE	(64 * PAGE)
#define KERNEL_ADDRESS	0xffffffff81000000ULL
#define TOTALS_FLAGS (TOPOPROBE_TOTALS_ALL | TOPOPROBE_TOTALS_CHECK | \
		      TOPOPROBE_TOTALS_ONE_PACKAGE | TOPOPROBE_TOTALS_BRIEF)

struct topoprobe_box known_boxes[XEON_MAX_BOXES];
unsigned int nr_known_boxes;

/* Each is followed by a read-only page, and that by one that cannot be read. */
static unsigned char *request_area, *array_area;

static unsigned char *new_area(void)
{
	unsigned char *area = shared_memory(AREA_SIZE + 2 * PAGE);

	if (mprotect(area + AREA_SIZE, PAGE, PROT_READ) ||
	    mprotect(area + AREA_SIZE + PAGE, PAGE, PROT_NONE))
		err(1, "mprotect");
	return area;
}

void requests_prepare(void)
{
	nr_known_boxes = list_boxes(known_boxes);
	request_area = new_area();
	array_area = new_area();
}

static uint64_t any_edge(void)
{
	static const uint64_t edges[] = {
		0, 8, 64, 4096, 65536, 1ULL << 27, 1ULL << 31, 1ULL << 32,
	};

	return one_in(3) ? any_bits() >> any_below(64) : ANY_OF(edges) + any_below(3) - 1;
}

static uint64_t any_bad_pointer(void)
{
	uint64_t end = (uintptr_t)array_area + AREA_SIZE;
	uint64_t pointers[] = {
		0, 1, -8, KERNEL_ADDRESS, 1ULL << 63, end - 4, end, end + PAGE - 4, end + PAGE,
	};

	return ANY_OF(pointers);
}

static void any_text(char *text, size_t size, unsigned int choices)
{
	if (one_in(10)) {
		for (size_t length = one_in(2) ? size : any_below(size); length--;)
			text[length] = one_in(30) ? any_bits() : 'a' + any_below(26);
	} else if (!one_in(10)) {
		snprintf(text, size, "n%u", (unsigned int)any_below(choices));
	}
}

static struct topoprobe_event any_event(void)
{
	static const uint64_t configs[] = { 0x0304, 0x0101, 0x0334, 0x0135, 0x4136, 0xff, 0 };
	const struct topoprobe_box *box = &known_boxes[any_below(nr_known_boxes)];
	struct topoprobe_event event = { box->package, box->type, box->index, ANY_OF(configs) };

	if (one_in(2))
		event.config = any_bits() & (one_in(2) ? ~0ULL : 0xffff);
	event.config &= box->config_mask;
	event.filter = one_in(2) ? any_bits() & box->filter_mask : 0;
	if (one_in(8))
		event.index = TOPOPROBE_ALL_BOXES;
	if (one_in(20))
		event = (typeof(event)) { box->package, TOPOPROBE_BOX_ENERGY, any_below(4) };
	if (one_in(5))
		((unsigned char *)&event)[any_below(sizeof(event))] ^= 1 << any_below(8);
	return event;
}

static uint64_t any_events(uint32_t count)
{
	struct topoprobe_event *events = (void *)array_area;
	unsigned int different = 1 + any_below(6);

	for (uint32_t i = 0; i < count && i < AREA_SIZE / sizeof(*events); i++)
		events[i] = i < different ? any_event() : events[i % different];
	return (uintptr_t)events;
}

/* With room for what the module may write, however large the count. */
static uint64_t any_array(struct call *call, uint64_t count, uint64_t most, size_t each)
{
	call->array = array_area + any_below(16);
	call->array_size = (count < most ? count : most) * each + CANARY_BYTES;
	memset(call->array, CANARY, call->array_size);
	return (uintptr_t)call->array;
}

static uint64_t any_age(void)
{
	return one_in(2) ? 0 : any_edge();
}

static unsigned long any_command(void)
{
	/* The slow ones are rarer. In the order of their numbers. */
	static const unsigned char weights[COMMANDS] = {
		20, 10, 100, 200, 250, 15, 15, 15, 40, 10, 20, 1,
	};
	unsigned int index;

	do
		index = any_below(COMMANDS);
	while (any_below(256) >= weights[index]);
	return TOPOPROBE_GET_INFO + index;
}

/* Fills in all but the pointer, and returns the size. */
static size_t fill(unsigned long command, union request *request)
{
	switch (command) {
	case TOPOPROBE_GET_INFO:
		return sizeof(request->info);
	case TOPOPROBE_GET_BOXES:
		request->boxes.count = nr_known_boxes + any_below(3) - 1;
		return sizeof(request->boxes);
	case TOPOPROBE_GET_TOTALS:
		request->totals.flags = any_bits() & TOTALS_FLAGS;
		request->totals.count = any_below(packages() + 3);
		request->totals.package = one_in(4) ? any_below(packages() + 1) : 0;
		request->totals.max_age_ns = any_age();
		return sizeof(request->totals);
	case TOPOPROBE_CLAIM:
		request->claim.flags = one_in(4) ? 0 : TOPOPROBE_CLAIM_START;
		request->claim.count = one_in(200) ? any_edge() : 1 + any_below(4);
		any_text(request->claim.label, sizeof(request->claim.label), 1000);
		memset(&request->claim.refusal, CANARY, sizeof(request->claim.refusal));
		return sizeof(request->claim);
	case TOPOPROBE_SAMPLE:
		request->sample.flags = one_in(2) ? 0 : TOPOPROBE_SAMPLE_CHECK;
		request->sample.first = one_in(2) ? 0 : any_below(3);
		request->sample.count = one_in(2) ? 1 : any_below(4);
		request->sample.max_age_ns = any_age();
		return sizeof(request->sample);
	case TOPOPROBE_ADD_NAMED:
		any_text(request->add_named.name, sizeof(request->add_named.name), 8);
		any_text(request->add_named.text, sizeof(request->add_named.text), 8);
		request->add_named.event = any_event();
		if (one_in(2))
			request->add_named.event.package = TOPOPROBE_ALL_PACKAGES;
		memset(&request->add_named.refusal, CANARY, sizeof(request->add_named.refusal));
		return sizeof(request->add_named);
	case TOPOPROBE_REMOVE_NAMED:
		any_text(request->remove_named.name, sizeof(request->remove_named.name), 8);
		return sizeof(request->remove_named);
	case TOPOPROBE_TAKE_BACK:
		return sizeof(request->take_back);
	default:
		return sizeof(request->command);
	}
}

static void spoil(union request *request, size_t size)
{
	uint32_t word = any_edge();

	if (one_in(3))
		request->command.size = one_in(2) ? word : size + any_below(64) - 8;
	else if (one_in(2))
		memcpy(request->bytes + 4 * any_below(size / 4), &word, sizeof(word));
	else
		request->bytes[any_below(size + 16)] ^= 1 << any_below(8);
}

/* Pointers come last, so that no spoiled one leads into this program's other memory. */
static void point(struct call *call, union request *request)
{
	bool bad = one_in(20);

	switch (call->command) {
	case TOPOPROBE_GET_BOXES:
		request->boxes.boxes = bad ? any_bad_pointer() :
			any_array(call, request->boxes.count, nr_known_boxes, sizeof(*known_boxes));
		break;
	case TOPOPROBE_GET_TOTALS:
		request->totals.packages = bad ? any_bad_pointer() :
			any_array(call, request->totals.count, packages(),
				  sizeof(struct topoprobe_package));
		break;
	case TOPOPROBE_CLAIM:
		request->claim.events = bad ? any_bad_pointer() : any_events(request->claim.count);
		break;
	case TOPOPROBE_SAMPLE:
		request->sample.values = bad ? any_bad_pointer() :
			any_array(call, request->sample.count, TOPOPROBE_MAX_CLAIM_EVENTS,
				  sizeof(struct topoprobe_value));
		break;
	}
}

void any_call(struct call *call)
{
	*call = (struct call) { .command = any_command(), .request = (void *)request_area };
	call->size = fill(call->command, &call->sent);
	call->sent.command.size = call->size;
	while (one_in(5))
		spoil(&call->sent, call->size);
	point(call, &call->sent);
	*call->request = call->sent;
	call->argument = call->request;

	if (one_in(50)) {
		call->argument = (void *)(uintptr_t)any_bad_pointer();
	} else if (one_in(50)) {
		/* It can be read, but its end cannot be written. */
		call->argument = request_area + AREA_SIZE - 8;
		memcpy(call->argument, &call->sent, 8);
	} else if (one_in(100)) {
		call->command ^= 1U << (4 + any_below(28));
	}
}
