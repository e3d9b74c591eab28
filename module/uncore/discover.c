// SPDX-License-Identifier: GPL-2.0
#include "bus.h"
#include "discover.h"
#include "pmu.h"
#include "sensors.h"

#define CHANNELS_PER_AGENT	(TOPOPROBE_CHANNELS / TP_HOME_AGENTS)
#define DECODER_FIRST_DIMM	0x80
#define DECODER_DIMMS		3
#define DIMM_PRESENT		BIT(14)

#define LINK_RATE		0xd4
#define LINK_RATE_MASK		0x7
#define LINK_RATE_SLOWEST	2
#define LINK_BYTES_PER_TRANSFER	2

#define CAPABILITY_DIE		0x94
#define CAPABILITY_DIE_MASK	GENMASK(7, 6)

/* Candidates, where nothing tells how many boxes of a type there should be. */
#define ANY_THAT_ANSWER		ULONG_MAX

static bool has_function(struct pci_dev *ubox, u8 device)
{
	struct pci_dev *pdev = tp_bus_find(ubox, device);

	pci_dev_put(pdev);
	return pdev;
}

static int read_function(struct pci_dev *ubox, u8 device, u16 offset, u32 *value)
{
	struct pci_dev *pdev = tp_bus_find(ubox, device);
	int err = pdev ? tp_config_read(pdev, offset, value) : -ENODEV;

	pci_dev_put(pdev);
	return err;
}

/* A bit for each box of this type whose function is on the bus. */
static unsigned long listed(struct pci_dev *ubox, unsigned int type)
{
	const struct tp_box_kind *kind = tp_generation->kinds[type];
	unsigned long boxes = 0;
	unsigned int index;

	for (index = 0; index < kind->boxes; index++)
		if (has_function(ubox, kind->devices[index]))
			boxes |= BIT(index);
	return boxes;
}

/* 1 or 0, or an error if the channel's decoder is missing or cannot be read. */
static int has_dimm(struct pci_dev *ubox, unsigned int channel)
{
	unsigned int dimm;
	u32 value;
	int err;

	for (dimm = 0; dimm < DECODER_DIMMS; dimm++) {
		err = read_function(ubox, tp_generation->decoder_devices[channel],
				    DECODER_FIRST_DIMM + 4 * dimm, &value);
		if (err || (value & DIMM_PRESENT))
			return err ?: 1;
	}
	return 0;
}

/*
 * Dies list iMC functions for channels that they lack, and those can pass any
 * test of their registers. A real channel has a home agent, a decoder and DIMMs.
 */
static unsigned long find_channels(struct tp_uncore *uncore, struct pci_dev *ubox)
{
	unsigned long agents = listed(ubox, TOPOPROBE_BOX_HA), decoded = 0, populated = 0, real;
	unsigned int channel, per_agent = CHANNELS_PER_AGENT / max(hweight_long(agents), 1UL);
	bool hidden = false;

	for (channel = 0; channel < tp_generation->kinds[TOPOPROBE_BOX_IMC]->boxes; channel++) {
		bool has_agent = agents & BIT(channel / CHANNELS_PER_AGENT);
		bool expected = has_agent && channel % CHANNELS_PER_AGENT < per_agent;
		int dimm = has_dimm(ubox, channel);

		if (dimm >= 0 && has_agent)
			decoded |= BIT(channel);
		if (dimm > 0)
			populated |= BIT(channel);
		if (dimm > 0 && !has_agent)
			uncore->hidden |= BIT(TOPOPROBE_BOX_HA);
		hidden |= dimm == -EIO || (dimm < 0 && expected);
	}

	real = listed(ubox, TOPOPROBE_BOX_IMC) & decoded;
	if (!tp_generation->decoder_order_unknown)
		real &= populated;
	uncore->channels = hweight_long(populated);
	if (hidden || !decoded || hweight_long(real) < uncore->channels)
		uncore->hidden |= BIT(TOPOPROBE_BOX_IMC);
	return real;
}

/* Firmware often hides a link's counters and leaves its status function. */
static unsigned long find_links(struct tp_uncore *uncore, struct pci_dev *ubox)
{
	unsigned long links = listed(ubox, TOPOPROBE_BOX_QPI);
	bool rates_known = true;
	unsigned int link;
	u32 rate;

	for (link = 0; link < TP_QPI_LINKS; link++) {
		u8 status = tp_generation->link_devices[link];

		if (!(links & BIT(link))) {
			if (!links || has_function(ubox, status))
				uncore->hidden |= BIT(TOPOPROBE_BOX_QPI);
		} else if (read_function(ubox, status, LINK_RATE, &rate)) {
			rates_known = false;
		} else if ((rate & LINK_RATE_MASK) >= LINK_RATE_SLOWEST) {
			u64 megatransfers = 4000 + 800 * (rate & LINK_RATE_MASK);

			uncore->qpi_peak += megatransfers * 1000000 * LINK_BYTES_PER_TRANSFER;
		}
	}
	if (!rates_known)
		uncore->qpi_peak = 0;
	return links;
}

/* A missing SBo can fault, so a die of unknown size gets the fewest, and no sum over them. */
static unsigned int count_sboxes(struct tp_uncore *uncore, struct pci_dev *ubox)
{
	u32 die;
	int err = read_function(ubox, tp_generation->capability_device, CAPABILITY_DIE, &die);

	if (err)
		uncore->hidden |= BIT(TOPOPROBE_BOX_SBOX);
	if (err || !(die & CAPABILITY_DIE_MASK))
		return tp_generation->small_die_sboxes;
	return tp_generation->kinds[TOPOPROBE_BOX_SBOX]->boxes;
}

/* Some parts have more cache slices than cores. Zero if the bus does not tell. */
static unsigned int count_slices(struct pci_dev *ubox)
{
	return tp_bus_count(ubox, tp_generation->first_slice_device,
			    tp_generation->last_slice_device);
}

/* A bit for each box of this type that is worth trying. */
static unsigned long candidates(struct tp_uncore *uncore, struct pci_dev *ubox, unsigned int type)
{
	unsigned int slices;

	switch (type) {
	case TOPOPROBE_BOX_IMC:
		return find_channels(uncore, ubox);
	case TOPOPROBE_BOX_QPI:
		return find_links(uncore, ubox);
	case TOPOPROBE_BOX_SBOX:
		return BIT(count_sboxes(uncore, ubox)) - 1;
	case TOPOPROBE_BOX_CBOX:
		slices = count_slices(ubox);
		return slices && slices < BITS_PER_LONG ? BIT(slices) - 1 : ANY_THAT_ANSWER;
	default:
		return ANY_THAT_ANSWER;
	}
}

/* A box that is not there may fault on a read or a write, or swallow the write. */
static bool msrs_answer(const struct tp_box *box)
{
	const struct tp_registers *registers = box->kind->registers;
	unsigned long counters = tp_box_counters(box);
	u32 control, in_use = 0;
	bool answered;
	u64 count;
	int index;

	for_each_set_bit(index, &counters, TP_COUNTERS) {
		if (tp_box_read(box, registers->control[index], &control) ||
		    tp_box_read_counter(box, index, &count))
			return false;
		in_use |= control;
	}
	if (in_use || tp_pmu_exists(box))
		return true;

	if (tp_box_write(box, registers->control[0], 1))
		return false;
	answered = !tp_box_read(box, registers->control[0], &control) && control == 1;
	return !tp_box_write(box, registers->control[0], 0) && answered;
}

/* Returns why not, if the box is not kept. */
static const char *attach(struct tp_box *box, struct pci_dev *ubox, bool candidate)
{
	u8 device;

	if (!box->pci) {
		snprintf(box->address, sizeof(box->address), "msr:%#x",
			 box->kind->registers->control[0] + box->msr_offset);
		if (!candidate)
			return "not on this die";
		return msrs_answer(box) ? NULL : "its registers do not answer";
	}

	device = box->kind->devices[box->index];
	if (box->type == TOPOPROBE_BOX_IRP)
		box->pdev = tp_bus_find_below(ubox, device);
	else
		box->pdev = tp_bus_find(ubox, device);
	if (!box->pdev)
		return "no such PCI function";
	snprintf(box->address, sizeof(box->address), "%s", pci_name(box->pdev));
	return candidate ? NULL : "no home agent, decoder or DIMM";
}

static int add_boxes(struct tp_uncore *uncore, struct pci_dev *ubox, unsigned int type)
{
	const struct tp_box_kind *kind = tp_generation->kinds[type];
	unsigned long wanted = candidates(uncore, ubox, type);
	unsigned int index;

	for (index = 0; index < kind->boxes; index++) {
		struct tp_box *box = tp_box_create(uncore, kind, type, index);
		const char *rejection;

		if (!box)
			return -ENOMEM;
		rejection = attach(box, ubox, wanted & BIT(index));
		pr_debug("package %u: %s %s: %s%s\n", uncore->id, box->name, box->address,
			 rejection ? "rejected: " : "found", rejection ?: "");
		if (!rejection)
			continue;
		tp_box_destroy(box);
		if (wanted != ANY_THAT_ANSWER && (wanted & BIT(index)))
			uncore->hidden |= BIT(type);
	}
	return 0;
}

int tp_uncore_discover(struct tp_uncore *uncore)
{
	struct pci_dev *ubox;
	unsigned int type;
	int err = 0;

	INIT_LIST_HEAD(&uncore->boxes);
	if (tp_generation) {
		/* Without its bus a package still has its MSR boxes. */
		ubox = tp_bus_find_ubox(uncore->id);
		uncore->bus_hidden = !ubox;
		for (type = 0; !err && type < TP_BOX_TYPES; type++)
			if (tp_generation->kinds[type])
				err = add_boxes(uncore, ubox, type);
		pci_dev_put(ubox);
	}
	err = err ?: tp_sensors_discover(uncore);
	if (err)
		tp_uncore_forget(uncore);
	return err;
}

void tp_uncore_forget(struct tp_uncore *uncore)
{
	struct tp_box *box, *next;

	list_for_each_entry_safe(box, next, &uncore->boxes, node)
		tp_box_destroy(box);
}

bool tp_box_reattach(struct tp_box *box, struct pci_dev *pdev)
{
	if (!box->pci || box->pdev || pdev->vendor != PCI_VENDOR_ID_INTEL ||
	    pdev->device != (tp_generation->device_base | box->kind->devices[box->index]) ||
	    strcmp(pci_name(pdev), box->address))
		return false;
	box->pdev = pci_dev_get(pdev);
	return true;
}
