// SPDX-License-Identifier: GPL-2.0
/* Which boxes a package has, from a listing or built in, and their state at power-on. */
#include <linux/log2.h>
#include <linux/topology.h>

#include "model.h"

#define IO_BUS_SLOT		0x05
#define FIRST_SLICE_SLOT	0x0c
#define LAST_SLICE_SLOT		0x0e
#define CHANNELS_PER_HA		4
#define FILLER_ID		0x01	/* means nothing in any generation */

const char *const xm_kind_names[] = XEON_KIND_NAMES;

/* The buses of a listing go to the packages in the order in which it names them. */
static unsigned int listed_buses;
static bool all_channels_populated;

struct box *xm_find_box(struct package *package, enum xeon_kind kind, unsigned int index)
{
	struct box *box;

	for (box = package->boxes; box->package; box++)
		if (box->kind == kind && box->index == index)
			return box;
	return NULL;
}

static struct box *add_box(struct package *package, enum xeon_kind kind, unsigned int index)
{
	const unsigned long numbered = BIT(XEON_IMC) | BIT(XEON_HA) | BIT(XEON_QPI) |
		BIT(XEON_R3QPI) | BIT(XEON_CBOX) | BIT(XEON_SBOX) | BIT(XEON_LINK) |
		BIT(XEON_DECODER) | BIT(XEON_SLICE);
	struct box *box = &package->boxes[package->nr_boxes++];

	box->package = package;
	box->kind = kind;
	box->index = index;
	box->layout = kind <= XEON_GLOBAL ? xm_generation->layouts[kind] : NULL;
	if (numbered & BIT(kind))
		snprintf(box->name, sizeof(box->name), "%s%u", xm_kind_names[kind], index);
	else
		strscpy(box->name, xm_kind_names[kind], sizeof(box->name));
	return box;
}

static void map_msrs(struct box *box, const u16 *addresses, unsigned int count)
{
	unsigned int i, shift = box->index * box->layout->stride;

	for (i = 0; i < count; i++)
		if (addresses[i])
			box->package->msrs[addresses[i] + shift - FIRST_BOX_MSR] = box;
}

/* All that the largest die has. Those that this one lacks stay hidden, and fault. */
static void add_msr_boxes(struct package *package, enum xeon_kind kind)
{
	const struct layout *layout = xm_generation->layouts[kind];
	unsigned int i;

	for (i = 0; layout && i < layout->msr_instances; i++) {
		struct box *box = add_box(package, kind, i);

		map_msrs(box, layout->counter, ARRAY_SIZE(layout->counter));
		map_msrs(box, layout->control, ARRAY_SIZE(layout->control));
		map_msrs(box, layout->filter, ARRAY_SIZE(layout->filter));
		map_msrs(box, &layout->box_control, 1);
		map_msrs(box, &layout->status, 1);
	}
}

static unsigned int most_slices(void)
{
	const struct layout *layout = xm_generation->layouts[XEON_CBOX];

	return layout ? layout->msr_instances : 0;
}

static unsigned int cores_per_package(void)
{
	unsigned int cores = 0, cpu;

	for_each_online_cpu(cpu)
		cores = max_t(unsigned int, cores, cpu_data(cpu).booted_cores);
	return min(cores, most_slices());
}

static bool channel_has_dimms(struct package *package, unsigned int channel)
{
	bool two_per_ha = xm_generation->id == XEON_DE || xm_find_box(package, XEON_HA, 1);

	if (!xm_find_box(package, XEON_HA, channel / CHANNELS_PER_HA) ||
	    !xm_find_box(package, XEON_DECODER, channel))
		return false;
	return all_channels_populated || !two_per_ha || channel % CHANNELS_PER_HA < 2;
}

/* Works out from the PCI functions what is behind them, and which MSR boxes there are. */
static void infer_die(struct package *package)
{
	unsigned int cboxes = package->slices ?: cores_per_package();
	struct box *box;

	package->small_die = !xm_find_box(package, XEON_HA, 1);
	for (box = package->boxes; box->package; box++) {
		if (box->kind == XEON_IMC)
			box->dimms = channel_has_dimms(package, box->index) << box->index % 3;
		else if (box->kind == XEON_CBOX)
			box->hidden = box->index >= cboxes;
		else if (box->kind == XEON_SBOX)
			box->hidden = package->small_die &&
				      box->index >= xm_generation->small_die_sboxes;
	}
	xm_pace_package(package);
}

static void place_bus(struct root *root, unsigned int segment, unsigned int bus)
{
	root->sysdata.domain = segment;
	root->numbers = (struct resource) { .start = bus, .end = bus, .flags = IORESOURCE_BUS };
}

void xm_place_buses(struct package *package, unsigned int segment, unsigned int bus)
{
	place_bus(&package->uncore_bus, segment, bus);
	place_bus(&package->io_bus, segment, bus - 1);
}

/* Leaves packages that have their MSRs and no PCI function. The buses must be unplugged. */
void xm_forget_machine(void)
{
	unsigned int span = 256 / roundup_pow_of_two(xm_nr_packages);
	struct package *package;
	unsigned int kind;

	listed_buses = 0;
	all_channels_populated = false;
	for (package = xm_packages; package < xm_packages_end; package++) {
		memset(package, 0, sizeof(*package));
		package->id = package - xm_packages;
		package->node_id = (package->id + 1) % min(xm_nr_packages, 8U);
		package->link_rate = xm_generation->link_rate;
		xm_place_buses(package, 0, (package->id + 1) * span - 1);
		for (kind = XEON_CBOX; kind <= XEON_GLOBAL; kind++)
			add_msr_boxes(package, kind);
		package->energy_box = add_box(package, XEON_ENERGY, 0);
		package->thermal_box = add_box(package, XEON_THERMAL, 0);
		infer_die(package);
	}
	xm_reset();
}

static bool is_slice(unsigned int devfn, u16 id)
{
	u16 first = xm_generation->first_slice_id;

	if (PCI_SLOT(devfn) < FIRST_SLICE_SLOT || PCI_SLOT(devfn) > LAST_SLICE_SLOT)
		return false;
	return id >= first && id < first + (xm_generation->id == XEON_SNB ? 1 : most_slices());
}

static int add_function(struct package *package, unsigned int devfn, u16 id)
{
	const struct function *known = xm_generation->functions;
	struct root *root;
	struct box *box;

	while (known->id && (xm_generation->id_prefix | known->id) != id)
		known++;
	root = PCI_SLOT(devfn) == IO_BUS_SLOT ? &package->io_bus : &package->uncore_bus;
	if (root->bus)
		return -EBUSY;
	if (root->functions[devfn])
		return -EEXIST;
	if (package->nr_boxes == MAX_BOXES)
		return -ENOSPC;

	if (is_slice(devfn, id))
		box = add_box(package, XEON_SLICE, package->slices++);
	else if (known->id)
		box = add_box(package, known->kind, known->index);
	else
		box = add_box(package, XEON_OTHER, 0);
	box->root = root;
	box->id = id;
	box->devfn = devfn;
	root->functions[devfn] = box;
	root->used = true;
	infer_die(package);
	return 0;
}

int xm_describe_function(unsigned int bus, unsigned int devfn, u16 id)
{
	struct package *package = xm_packages;

	while (package < xm_packages + listed_buses && package->uncore_bus.numbers.start != bus)
		package++;
	if (package == xm_packages_end)
		return -ENODEV;
	if (package == xm_packages + listed_buses) {
		if (package->uncore_bus.used)
			return -EBUSY;
		xm_place_buses(package, 0, bus);
		listed_buses++;
	}
	return add_function(package, devfn, id);
}

static int add_slice(struct package *package, unsigned int slice)
{
	u16 id = xm_generation->first_slice_id + (xm_generation->id == XEON_SNB ? 0 : slice);
	/* Before Haswell, slices alternate between two devices. */
	unsigned int place = xm_generation->id < XEON_HSW ? PCI_DEVFN(slice % 2, slice / 2) : slice;

	return add_function(package, PCI_DEVFN(FIRST_SLICE_SLOT, 0) + place, id);
}

static int describe_package(struct package *package, unsigned int slices, bool largest)
{
	u16 prefix = xm_generation->id_prefix;
	const struct function *function;
	struct box *box;
	int err = 0;

	for (function = xm_generation->functions; function->id && !err; function++) {
		bool link = function->kind == XEON_QPI || function->kind == XEON_LINK;

		if ((largest || !function->largest_only) && (!link || xm_nr_packages > 1))
			err = add_function(package, function->devfn, prefix | function->id);
	}
	while (package->slices < slices && !err)
		err = add_slice(package, package->slices);
	/* A scan looks no further in a device that has no function 0. */
	for (box = package->boxes; box->package; box++)
		if (!err && box->root && !box->root->functions[box->devfn & ~7])
			err = add_function(package, box->devfn & ~7, prefix | FILLER_ID);
	return err;
}

/* With no number of @slices there is one per core. */
int xm_describe_builtin(unsigned int slices, bool largest)
{
	struct package *package;
	int err = 0;

	if (slices > most_slices())
		return -ERANGE;
	if (largest)
		slices = most_slices();
	all_channels_populated = largest;
	for (package = xm_packages; package < xm_packages_end; package++)
		err = err ?: describe_package(package, slices ?: cores_per_package(), largest);
	return err;
}

void xm_lose_power(void)
{
	struct package *package;
	struct box *box;
	unsigned int i;

	for (package = xm_packages; package < xm_packages_end; package++) {
		package->frozen = false;
		for (box = package->boxes; box->package; box++)
			memset(&box->regs, 0, sizeof(box->regs));
		for (i = 0; i < DOMAINS; i++)
			xm_energy_preset(package, i, 1000);
	}
}

/* The same machine, as if just switched on, and behaving. */
void xm_reset(void)
{
	struct package *package;
	struct box *box;
	unsigned int i;

	xm_run(0);
	xm_lose_power();
	xm_watch_reset();
	for (package = xm_packages; package < xm_packages_end; package++) {
		for (box = package->boxes; box->package; box++) {
			box->fault = FAULT_NONE;
			box->nr_rates = 0;
		}
		xm_power_reset(package);
		xm_pace_package(package);
		for (i = 0; i < TRAFFICS; i++)
			xm_tally_set(&package->bytes[i], 0);
	}
}
