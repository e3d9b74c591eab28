// SPDX-License-Identifier: GPL-2.0
/*
 * Firmware numbers the buses as it likes and may hide any, so neither their
 * order nor their NUMA node tells the package. Its UBox does.
 */
#include <linux/topology.h>

#include "box.h"
#include "bus.h"

#define UBOX_NODE_ID	0x40
#define UBOX_NODE_MAP	0x54
#define NODE_ID_BITS	3
#define NODE_IDS	BIT(NODE_ID_BITS)

static struct pci_dev *next_device(u8 device, struct pci_dev *from)
{
	return pci_get_device(PCI_VENDOR_ID_INTEL, tp_generation->device_base | device, from);
}

static struct pci_dev *next_ubox(struct pci_dev *from)
{
	return next_device(tp_generation->ubox_device, from);
}

static int package_by_node_id(const struct pci_dev *ubox)
{
	u32 node, map;
	int package;

	if (tp_config_read(ubox, UBOX_NODE_ID, &node) || tp_config_read(ubox, UBOX_NODE_MAP, &map))
		return -EIO;
	/* The first match, as unused entries can equal node 0. */
	for (package = 0; package < NODE_IDS; package++, map >>= NODE_ID_BITS)
		if (map % NODE_IDS == node % NODE_IDS)
			return package;
	return -ENODEV;
}

static int package_by_numa_node(struct pci_dev *ubox)
{
	int node = dev_to_node(&ubox->dev);
	unsigned int cpu;

	if (node == NUMA_NO_NODE)
		return -ENODEV;
	for_each_online_cpu(cpu)
		if (cpu_to_node(cpu) == node)
			return topology_physical_package_id(cpu);
	return -ENODEV;
}

static bool node_ids_repeat(void)
{
	struct pci_dev *ubox = NULL;
	unsigned int uboxes = 0;

	while ((ubox = next_ubox(ubox)))
		uboxes++;
	return uboxes > NODE_IDS;
}

/* NULL unless exactly one bus says that it is the package's. */
struct pci_dev *tp_bus_find_ubox(u32 package)
{
	struct pci_dev *ubox = NULL, *found = NULL;
	bool by_numa = node_ids_repeat();
	unsigned int claims = 0;

	while ((ubox = next_ubox(ubox))) {
		int id = by_numa ? package_by_numa_node(ubox) : package_by_node_id(ubox);

		if (id < 0)
			pr_debug("%s: rejected: this UBox names no package\n", pci_name(ubox));
		if (id != package)
			continue;
		pr_debug("%s: UBox of package %u\n", pci_name(ubox), package);
		if (!claims++)
			found = pci_dev_get(ubox);
	}
	if (claims == 1)
		return found;
	pr_debug("package %u: rejected its PCI boxes: %u buses claim it\n", package, claims);
	pci_dev_put(found);
	return NULL;
}

/* Unlike a walk of the bus, this finds no function whose removal was notified already. */
struct pci_dev *tp_bus_find(struct pci_dev *ubox, u8 device)
{
	struct pci_dev *pdev = NULL;

	while (ubox && device && (pdev = next_device(device, pdev)))
		if (pdev->bus == ubox->bus)
			break;
	return pdev;
}

struct census {
	u16 first, last;
	unsigned int count;
};

static int count_function(struct pci_dev *pdev, void *arg)
{
	struct census *census = arg;

	census->count += pdev->vendor == PCI_VENDOR_ID_INTEL && pdev->device >= census->first &&
			 pdev->device <= census->last;
	return 0;
}

unsigned int tp_bus_count(struct pci_dev *ubox, u8 first, u8 last)
{
	u16 base = tp_generation->device_base;
	struct census census = { base | first, base | last };

	if (ubox && first)
		pci_walk_bus(ubox->bus, count_function, &census);
	return census.count;
}

/* The function of this ID on the nearest lower bus in @above's segment. */
static struct pci_dev *nearest_below(struct pci_dev *above, u8 device)
{
	struct pci_dev *pdev = NULL, *nearest = NULL;

	while ((pdev = next_device(device, pdev))) {
		if (pci_domain_nr(pdev->bus) != pci_domain_nr(above->bus) ||
		    pdev->bus->number >= above->bus->number ||
		    (nearest && pdev->bus->number < nearest->bus->number))
			continue;
		pci_dev_put(nearest);
		nearest = pci_dev_get(pdev);
	}
	return nearest;
}

/* A package's I/O bus has no UBox. It lies between this UBox's bus and the one before. */
struct pci_dev *tp_bus_find_below(struct pci_dev *ubox, u8 device)
{
	struct pci_dev *pdev = ubox ? nearest_below(ubox, device) : NULL;
	struct pci_dev *previous = pdev ? nearest_below(ubox, tp_generation->ubox_device) : NULL;

	if (previous && previous->bus->number >= pdev->bus->number) {
		pci_dev_put(pdev);
		pdev = NULL;
	}
	pci_dev_put(previous);
	return pdev;
}
