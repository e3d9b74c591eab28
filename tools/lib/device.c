// SPDX-License-Identifier: LGPL-2.1-or-later
/* Opens the device, and reads what needs no claim. */
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "device.h"
#include "error.h"

static const char *general_cause(int error)
{
	switch (error) {
	case EBADF:
		return TP_DEVICE_PATH " is open for reading only";
	case EPERM:
		return "only root may do this";
	case EALREADY:
		return "this device holds a claim already";
	case ENODATA:
		return "no counters are claimed";
	case ECANCELED:
		return "root took the counters back";
	case EDQUOT:
		return "the module's limit on the number of events is reached";
	default:
		return strerror(error);
	}
}

int tp_device_request(const struct topoprobe_device *device, unsigned long command, void *request)
{
	while (ioctl(device->fd, command, request) < 0)
		if (errno != EINTR)
			return tp_fail(-errno, "%s", general_cause(errno));
	return 0;
}

static int explain_open(int error, int mode)
{
	if (error == ENOENT || error == ENODEV || error == ENXIO)
		return tp_fail(-ENOENT, "%s", access(TP_SYSFS_ROOT, F_OK) ?
			       "the topoprobe module is not loaded; try 'sudo modprobe topoprobe'" :
			       "the module is loaded, but " TP_DEVICE_PATH " is missing here");
	if (error != EACCES)
		return tp_fail(-error, TP_DEVICE_PATH ": %s", strerror(error));
	if (mode == O_RDONLY)
		return tp_fail(-EACCES, "no permission to read " TP_DEVICE_PATH
			       "; ask to join the group that owns it");
	return tp_fail(-EACCES, "no permission to program counters: that takes write access to "
		       TP_DEVICE_PATH);
}

static int read_boxes(struct topoprobe_device *device)
{
	struct topoprobe_boxes request = { .size = sizeof(request), .count = device->info.boxes };
	int error;

	/* A package that comes online makes the array too short. */
	do {
		free(device->boxes);
		device->boxes = calloc(request.count + 1, sizeof(*device->boxes));
		if (!device->boxes)
			return tp_fail_memory();
		request.boxes = (uintptr_t)device->boxes;
		error = tp_device_request(device, TOPOPROBE_GET_BOXES, &request);
	} while (error == -EMSGSIZE);

	device->info.boxes = request.count;
	return error;
}

static int identify(struct topoprobe_device *device)
{
	int error;

	device->info.size = sizeof(device->info);
	error = tp_device_request(device, TOPOPROBE_GET_INFO, &device->info);
	if (error)
		return error;
	if (device->info.abi_version != TOPOPROBE_ABI_VERSION)
		return tp_fail(-EPROTO, "the module has interface version %u, and the library %u",
			       device->info.abi_version, TOPOPROBE_ABI_VERSION);
	return read_boxes(device);
}

int topoprobe_open(struct topoprobe_device **result, int mode)
{
	struct topoprobe_device *device;
	int fd, error;

	*result = NULL;
	if (mode != O_RDONLY && mode != O_RDWR)
		return tp_fail(-EINVAL, "the mode must be O_RDONLY or O_RDWR");

	fd = open(TP_DEVICE_PATH, mode | O_CLOEXEC);
	if (fd < 0)
		return explain_open(errno, mode);

	device = calloc(1, sizeof(*device));
	if (!device) {
		close(fd);
		return tp_fail_memory();
	}
	device->fd = fd;
	error = identify(device);
	if (error)
		topoprobe_close(device);
	else
		*result = device;
	return error;
}

void topoprobe_close(struct topoprobe_device *device)
{
	if (!device)
		return;
	close(device->fd);
	free(device->boxes);
	free(device->packages);
	free(device->claimed);
	free(device);
}

const struct topoprobe_info *topoprobe_device_info(const struct topoprobe_device *device)
{
	return &device->info;
}

const struct topoprobe_box *topoprobe_device_box(const struct topoprobe_device *device,
						 unsigned int index)
{
	return index < device->info.boxes ? &device->boxes[index] : NULL;
}

int topoprobe_read_totals(struct topoprobe_device *device, unsigned int flags,
			  uint64_t max_age_ns, const struct topoprobe_package **packages)
{
	struct topoprobe_totals request = {
		.size = sizeof(request),
		.flags = flags,
		.count = MAX(device->package_room, device->info.packages),
		.max_age_ns = max_age_ns,
	};
	int error;

	do {
		if (request.count > device->package_room) {
			free(device->packages);
			device->packages = calloc(request.count, sizeof(*device->packages));
			device->package_room = device->packages ? request.count : 0;
			if (!device->packages)
				return tp_fail_memory();
		}
		request.packages = (uintptr_t)device->packages;
		error = tp_device_request(device, TOPOPROBE_GET_TOTALS, &request);
	} while (error == -EMSGSIZE);

	*packages = device->packages;
	return error ?: (int)request.count;
}

int topoprobe_read_package(const struct topoprobe_device *device, unsigned int flags,
			   unsigned int package, struct topoprobe_package *totals)
{
	struct topoprobe_totals request = {
		.size = sizeof(request),
		.flags = flags | TOPOPROBE_TOTALS_ONE_PACKAGE,
		.count = 1,
		.package = package,
		.packages = (uintptr_t)totals,
	};

	return tp_device_request(device, TOPOPROBE_GET_TOTALS, &request);
}
