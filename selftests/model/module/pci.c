// SPDX-License-Identifier: GPL-2.0
/* Root buses of our own, and the config space of the functions on them. */
#include <linux/wait.h>

#include "model.h"

#define HEADER_SIZE	0x40
#define MULTI_FUNCTION	0x80

#define MAP_NODE_ID	0x40
#define MAP_ENTRIES	0x54
#define MAP_SIZE	8
#define CAPS_DIE	0x94
#define LINK_RATE	0xd4
#define FIRST_DIMM	0x80
#define DIMM_SLOTS	3
#define DIMM_PRESENT	BIT(14)

/* A bus outlives its removal for as long as anybody holds one of its functions. */
static atomic_t held_buses;
static DECLARE_WAIT_QUEUE_HEAD(bus_released);

/*
 * Packages get their node IDs in rotated order, so that only the map gives the right answer.
 * Unused entries stay 0, which is also a node's ID.
 */
static u32 node_map(void)
{
	unsigned int i, used = min_t(unsigned int, xm_nr_packages, MAP_SIZE);
	u32 map = 0;

	for (i = 0; i < used; i++)
		map |= (i + 1) % used << 3 * i;
	return map;
}

static u32 read_decoder(struct box *decoder, unsigned int offset)
{
	const struct box *channel = xm_find_box(decoder->package, XEON_IMC, decoder->index);
	unsigned int slot = (offset - FIRST_DIMM) / 4;

	if (slot >= DIMM_SLOTS)
		return 0;
	return channel && channel->dimms & BIT(slot) ? DIMM_PRESENT | 0x104d : 0xf000c;
}

/* Bits beside each documented field are set too, so that a missing mask shows. */
static u32 read_dword(struct box *box, unsigned int offset)
{
	const struct package *package = box->package;
	u64 value;

	switch (offset) {
	case PCI_VENDOR_ID:
		return box->id << 16 | PCI_VENDOR_ID_INTEL;
	case PCI_CLASS_REVISION:
		return PCI_CLASS_SYSTEM_OTHER << 16;
	case PCI_CACHE_LINE_SIZE:
		return MULTI_FUNCTION << 16;
	}
	if (offset < HEADER_SIZE)
		return 0;

	switch (box->kind) {
	case XEON_MAP:
		if (offset == MAP_ENTRIES)
			return node_map();
		return offset == MAP_NODE_ID ? 0x100 | package->node_id : 0;
	case XEON_CAPS:
		return offset == CAPS_DIE ? 0x2400003f | (package->small_die ? 0 : 0x80) : 0;
	case XEON_LINK:
		return offset == LINK_RATE ? 0x10 | package->link_rate : 0;
	case XEON_DECODER:
		return read_decoder(box, offset);
	default:
		return xm_box_read(box, offset, &value) ? value : 0;
	}
}

static struct box *function_at(struct pci_bus *bus, unsigned int devfn)
{
	return container_of(bus->sysdata, struct root, sysdata)->functions[devfn];
}

static bool answers(const struct box *box)
{
	return box && !box->hidden && box->fault != FAULT_ONES;
}

static int config_read(struct pci_bus *bus, unsigned int devfn, int where, int size, u32 *value)
{
	int result = PCIBIOS_SUCCESSFUL;
	unsigned long flags;
	u32 dword = U32_MAX;
	struct box *box;

	raw_spin_lock_irqsave(&xm_lock, flags);
	if (unlikely(xm_recording))
		xm_record_config_read(bus, devfn, where);
	box = function_at(bus, devfn);
	if (!xm_access_succeeds(PCI_READ, box, true))
		result = PCIBIOS_DEVICE_NOT_FOUND;
	else if (answers(box))
		dword = read_dword(box, where & ~3);
	raw_spin_unlock_irqrestore(&xm_lock, flags);
	*value = dword >> 8 * (where & 3) & GENMASK(8 * size - 1, 0);
	return result;
}

static int config_write(struct pci_bus *bus, unsigned int devfn, int where, int size, u32 value)
{
	int result = PCIBIOS_SUCCESSFUL;
	unsigned long flags;
	struct box *box;

	raw_spin_lock_irqsave(&xm_lock, flags);
	box = function_at(bus, devfn);
	if (!xm_access_succeeds(PCI_WRITE, box, true)) {
		result = PCIBIOS_DEVICE_NOT_FOUND;
	} else if (answers(box) && where >= HEADER_SIZE) {
		if (size == 4)
			xm_box_write(box, where, value);
		else
			xm_violation(box, "part of a register", where, value);
	}
	raw_spin_unlock_irqrestore(&xm_lock, flags);
	return result;
}

static struct pci_ops config_ops = { .read = config_read, .write = config_write };

static void release_bus(struct pci_host_bridge *bridge)
{
	atomic_dec(&held_buses);
	wake_up(&bus_released);
}

static int node_of(const struct package *package)
{
	unsigned int cpu;

	for_each_online_cpu(cpu)
		if (topology_physical_package_id(cpu) == package->id)
			return cpu_to_node(cpu);
	return NUMA_NO_NODE;
}

static int add_bus(struct root *root, int node)
{
	LIST_HEAD(resources);

	if (!root->used || root->bus)
		return 0;
	root->sysdata.node = node;
	pci_add_resource(&resources, &root->numbers);
	root->bus = pci_scan_root_bus(NULL, root->numbers.start, &config_ops, &root->sysdata,
				      &resources);
	if (!root->bus) {
		pci_free_resource_list(&resources);
		return -EEXIST;
	}
	atomic_inc(&held_buses);
	to_pci_host_bridge(root->bus->bridge)->release_fn = release_bus;
	pci_bus_add_devices(root->bus);
	return 0;
}

static void remove_bus(struct root *root)
{
	struct pci_host_bridge *bridge;

	if (!root->bus)
		return;
	bridge = to_pci_host_bridge(root->bus->bridge);
	pci_stop_root_bus(root->bus);
	pci_remove_root_bus(root->bus);
	pci_free_host_bridge(bridge);
	root->bus = NULL;
}

int xm_plug(struct package *package)
{
	int err;

	if (package->bus_hidden)
		return 0;
	pci_lock_rescan_remove();
	err = add_bus(&package->uncore_bus, node_of(package)) ?:
	      add_bus(&package->io_bus, node_of(package));
	pci_unlock_rescan_remove();
	return err;
}

void xm_unplug(void)
{
	struct package *package;

	xm_forget_recording();
	pci_lock_rescan_remove();
	for (package = xm_packages; package < xm_packages_end; package++) {
		remove_bus(&package->io_bus);
		remove_bus(&package->uncore_bus);
	}
	pci_unlock_rescan_remove();
}

unsigned int xm_held_buses(void)
{
	return atomic_read(&held_buses);
}

void xm_wait_for_buses(void)
{
	wait_event(bus_released, !xm_held_buses());
}
