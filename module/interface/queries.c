// SPDX-License-Identifier: GPL-2.0
/* The commands that any descriptor may use. */
#include "counters/monitor.h"
#include "counters/upkeep.h"
#include "interface.h"
#include "ioctl.h"

static unsigned int count_boxes(void)
{
	struct tp_package *package;
	unsigned int nr = 0;
	struct tp_box *box;

	tp_for_each_package(package)
		tp_for_each_box(box, &package->uncore)
			nr += !tp_box_is_energy(box);
	return nr;
}

int tp_ioctl_get_info(struct tp_call *call)
{
	struct topoprobe_info *info = &call->request.info;

	if (info->reserved)
		return -EOPNOTSUPP;
	*info = (struct topoprobe_info) {
		.size = info->size,
		.abi_version = TOPOPROBE_ABI_VERSION,
		.packages = tp_packages_count(),
		.boxes = count_boxes(),
	};
	memcpy(info->load_id, &tp_load_id, sizeof(info->load_id));
	if (tp_generation)
		strscpy(info->uncore, tp_generation->name, sizeof(info->uncore));
	return tp_reply(call, 0);
}

static int copy_box(struct topoprobe_box __user *to, const struct tp_box *box)
{
	struct topoprobe_box description = {
		.package = box->uncore->id,
		.type = box->type,
		.index = box->index,
		.counters = box->kind->counters,
		.counter_bits = box->kind->bits,
		.config_mask = box->kind->config_mask,
		.filter_mask = tp_filter_mask(box->kind),
	};

	strscpy(description.name, box->name, sizeof(description.name));
	if (box->kind->fixed_bits)
		description.flags |= TOPOPROBE_BOX_HAS_FIXED;
	if (box->uncore->hidden & BIT(box->type))
		description.flags |= TOPOPROBE_BOX_SIBLINGS_HIDDEN;
	return copy_to_user(to, &description, sizeof(description)) ? -EFAULT : 0;
}

/* A package's boxes never change, so they need no lock. */
int tp_ioctl_get_boxes(struct tp_call *call)
{
	struct topoprobe_boxes *request = &call->request.boxes;
	struct topoprobe_box __user *boxes = u64_to_user_ptr(request->boxes);
	unsigned int room = request->count, nr = 0;
	struct tp_package *package;
	struct tp_box *box;

	if (request->reserved)
		return -EOPNOTSUPP;
	request->count = count_boxes();
	if (room < request->count)
		return tp_reply(call, -EMSGSIZE);

	tp_for_each_package(package)
		tp_for_each_box(box, &package->uncore)
			if (!tp_box_is_energy(box) && nr < room && copy_box(&boxes[nr++], box))
				return -EFAULT;
	request->count = nr;
	return tp_reply(call, 0);
}

static bool is_asked_for(const struct topoprobe_totals *request, const struct tp_package *package)
{
	return !(request->flags & TOPOPROBE_TOTALS_ONE_PACKAGE) ||
	       request->package == package->uncore.id;
}

/* Returns how many packages there are to report, having read those that there is room for. */
static unsigned int read_totals(const struct topoprobe_totals *request, u64 *now_ns)
{
	struct tp_package *package;
	struct tp_sweep sweep;
	unsigned int nr = 0;

	mutex_lock(&tp_lock);
	tp_sweep_begin(&sweep, request->max_age_ns, request->flags & TOPOPROBE_TOTALS_CHECK);
	tp_for_each_package(package)
		if (is_asked_for(request, package) && nr++ < request->count)
			tp_monitor_queue(package, request->flags, &sweep);
	tp_upkeep_read(&sweep);
	mutex_unlock(&tp_lock);
	*now_ns = sweep.begun_ns;
	return nr;
}

int tp_ioctl_get_totals(struct tp_call *call)
{
	struct topoprobe_totals *request = &call->request.totals;
	struct topoprobe_package __user *reports = u64_to_user_ptr(request->packages);
	unsigned int room = request->count, nr = 0;
	struct tp_package *package;
	struct topoprobe_package report;
	u64 now_ns;

	if (request->package && !(request->flags & TOPOPROBE_TOTALS_ONE_PACKAGE))
		return -EOPNOTSUPP;
	request->count = read_totals(request, &now_ns);
	if (!request->count)
		return -ENODEV;
	if (room < request->count)
		return tp_reply(call, -EMSGSIZE);

	tp_for_each_package(package) {
		if (nr == request->count || !is_asked_for(request, package))
			continue;
		mutex_lock(&tp_lock);
		tp_monitor_report(package, request->flags, now_ns, &report);
		mutex_unlock(&tp_lock);
		if (tp_copy_out(&reports[nr++], &report, tp_report_size(request->flags)))
			return -EFAULT;
	}
	return nr == room ? 0 : tp_reply(call, 0);
}
