// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "device.h"

struct topoprobe_refusal refusal;

int device_open(int flags)
{
	int fd = open(DEVICE, flags | O_CLOEXEC);

	if (fd < 0)
		err(1, DEVICE);
	return fd;
}

int try_call(int fd, unsigned long command, void *request)
{
	return ioctl(fd, command, request) ? errno : 0;
}

static int try_call_once(int flags, unsigned long command, void *request)
{
	int fd = device_open(flags), error = try_call(fd, command, request);

	close(fd);
	return error;
}

static void must(int error, const char *what)
{
	errno = error;
	if (error)
		err(1, "%s", what);
}

int try_command(int fd, unsigned long command)
{
	struct topoprobe_command request = { .size = sizeof(request) };

	return try_call(fd, command, &request);
}

struct topoprobe_event event_in(const struct xeon_box *box, uint64_t config, uint64_t filter)
{
	static const uint16_t types[] = {
		[XEON_IMC] = TOPOPROBE_BOX_IMC, [XEON_HA] = TOPOPROBE_BOX_HA,
		[XEON_QPI] = TOPOPROBE_BOX_QPI, [XEON_R2PCIE] = TOPOPROBE_BOX_R2PCIE,
		[XEON_R3QPI] = TOPOPROBE_BOX_R3QPI, [XEON_IRP] = TOPOPROBE_BOX_IRP,
		[XEON_CBOX] = TOPOPROBE_BOX_CBOX, [XEON_SBOX] = TOPOPROBE_BOX_SBOX,
		[XEON_PCU] = TOPOPROBE_BOX_PCU, [XEON_UBOX] = TOPOPROBE_BOX_UBOX,
	};

	return (struct topoprobe_event) {
		.package = box->package, .type = types[box->kind], .index = box->index,
		.config = config, .filter = filter,
	};
}

struct topoprobe_event event_at(unsigned int package, const char *box, uint64_t config)
{
	struct xeon_box found = xeon_box(package, box);

	return event_in(&found, config, 0);
}

int try_claim(int fd, const struct topoprobe_event *events, unsigned int count, const char *label)
{
	struct topoprobe_claim request = {
		.size = sizeof(request), .flags = TOPOPROBE_CLAIM_START, .count = count,
		.events = (uintptr_t)events,
	};
	int error;

	snprintf(request.label, sizeof(request.label), "%s", label);
	error = try_call(fd, TOPOPROBE_CLAIM, &request);
	refusal = request.refusal;
	return error;
}

int claim(const struct topoprobe_event *events, unsigned int count)
{
	int fd = device_open(O_RDWR);

	errno = try_claim(fd, events, count, "test");
	if (errno)
		err(1, "claiming event %d in \"%s\"", (int)refusal.event, refusal.box);
	return fd;
}

int claim_one(struct topoprobe_event event)
{
	return claim(&event, 1);
}

int try_claim_one(struct topoprobe_event event)
{
	int fd = device_open(O_RDWR), error = try_claim(fd, &event, 1, "");

	close(fd);
	return error;
}

int try_sample(int fd, unsigned int first, unsigned int count, struct topoprobe_value *values)
{
	struct topoprobe_sample request = {
		.size = sizeof(request), .flags = TOPOPROBE_SAMPLE_CHECK, .first = first,
		.count = count, .values = (uintptr_t)values,
	};

	return try_call(fd, TOPOPROBE_SAMPLE, &request);
}

struct topoprobe_value sample(int fd, unsigned int index)
{
	struct topoprobe_value value;

	must(try_sample(fd, index, 1, &value), "sampling");
	return value;
}

int try_add_named(const char *name, const char *text, struct topoprobe_event event)
{
	struct topoprobe_add_named request = { .size = sizeof(request), .event = event };
	int error;

	snprintf(request.name, sizeof(request.name), "%s", name);
	snprintf(request.text, sizeof(request.text), "%s", text);
	error = try_call_once(O_RDWR, TOPOPROBE_ADD_NAMED, &request);
	refusal = request.refusal;
	return error;
}

int try_remove_named(const char *name)
{
	struct topoprobe_remove_named request = { .size = sizeof(request) };

	snprintf(request.name, sizeof(request.name), "%s", name);
	return try_call_once(O_RDWR, TOPOPROBE_REMOVE_NAMED, &request);
}

struct topoprobe_take_back take_back(void)
{
	struct topoprobe_take_back request = { .size = sizeof(request) };

	must(try_call_once(O_RDWR, TOPOPROBE_TAKE_BACK, &request), "taking back");
	return request;
}

struct topoprobe_package totals_of(unsigned int package, unsigned int flags)
{
	struct topoprobe_package packages[MAX_PACKAGES];
	struct topoprobe_totals request = {
		.size = sizeof(request), .flags = flags, .count = MAX_PACKAGES,
		.packages = (uintptr_t)packages,
	};

	must(try_call_once(O_RDONLY, TOPOPROBE_GET_TOTALS, &request), "reading the totals");
	if (package >= request.count || packages[package].package != package)
		errx(1, "the totals lack package %u", package);
	return packages[package];
}

unsigned int list_boxes(struct topoprobe_box *boxes)
{
	struct topoprobe_boxes request = {
		.size = sizeof(request), .count = XEON_MAX_BOXES, .boxes = (uintptr_t)boxes,
	};

	must(try_call_once(O_RDONLY, TOPOPROBE_GET_BOXES, &request), "listing the boxes");
	return request.count;
}
