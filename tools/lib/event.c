// SPDX-License-Identifier: LGPL-2.1-or-later
/* Tells the three ways to name an event apart. */
#include "device.h"
#include "error.h"
#include "event.h"

#define AT(member) offsetof(struct topoprobe_package, member)

const struct tp_standing tp_standing_totals[] = {
	{ "memory_read_bytes", "B", "Bytes read from DRAM", TOPOPROBE_TOTALS_MEMORY,
	  TOPOPROBE_BOX_IMC, AT(memory_read), AT(channel_read), "UNC_M_CAS_COUNT:RD", 64 },
	{ "memory_write_bytes", "B", "Bytes written to DRAM", TOPOPROBE_TOTALS_MEMORY,
	  TOPOPROBE_BOX_IMC, AT(memory_write), AT(channel_write), "UNC_M_CAS_COUNT:WR", 64 },
	{ "qpi_sent_bytes", "B", "Bytes of data sent to other packages", TOPOPROBE_TOTALS_QPI,
	  TOPOPROBE_BOX_QPI, AT(qpi_sent), 0, "UNC_Q_TXL_FLITS_G0:DATA", 8 },
	{ "energy_package_uj", "uJ", "Energy of the package, with its cores and without DRAM",
	  TOPOPROBE_TOTALS_ENERGY, TOPOPROBE_BOX_ENERGY, AT(energy[0]), 0, NULL, 0 },
	{ "energy_dram_uj", "uJ", "Energy of the DRAM",
	  TOPOPROBE_TOTALS_ENERGY, TOPOPROBE_BOX_ENERGY, AT(energy[1]), 0, NULL, 0 },
	{ "energy_cores_uj", "uJ", "Energy of the cores",
	  TOPOPROBE_TOTALS_ENERGY, TOPOPROBE_BOX_ENERGY, AT(energy[2]), 0, NULL, 0 },
	{}
};

const char *topoprobe_box_type_name(unsigned int type)
{
	static const char *const names[] = {
		[TOPOPROBE_BOX_IMC] = "imc",	 [TOPOPROBE_BOX_HA] = "ha",
		[TOPOPROBE_BOX_CBOX] = "cbox",	 [TOPOPROBE_BOX_SBOX] = "sbox",
		[TOPOPROBE_BOX_QPI] = "qpi",	 [TOPOPROBE_BOX_R2PCIE] = "r2pcie",
		[TOPOPROBE_BOX_R3QPI] = "r3qpi", [TOPOPROBE_BOX_IRP] = "irp",
		[TOPOPROBE_BOX_PCU] = "pcu",	 [TOPOPROBE_BOX_UBOX] = "ubox",
	};

	return type < ARRAY_SIZE(names) ? names[type] : NULL;
}

size_t tp_event_length(const char *list)
{
	bool between_slashes = false;
	size_t length;

	for (length = 0; list[length] && (between_slashes || list[length] != ','); length++)
		between_slashes ^= list[length] == '/';
	return length;
}

int tp_encode(const char *generation, const char *name, struct tp_encoding *encoding)
{
	const struct tp_standing *standing;

	*encoding = (struct tp_encoding){ .unit = "" };
	if (!name[0] || strlen(name) >= TP_EVENT_SIZE)
		return tp_fail(-EINVAL, "the name of an event has 1 to %u characters",
			       TP_EVENT_SIZE - 1);
	if (name[tp_event_length(name)])
		return tp_fail(-EINVAL, "'%s' is a list, where one event is needed", name);

	for (standing = tp_standing_totals; standing->name; standing++) {
		if (strcasecmp(name, standing->name))
			continue;
		encoding->source = TP_STANDING;
		encoding->unit = standing->unit;
		encoding->standing = standing;
		return 0;
	}

	if (!generation[0] && (!strncasecmp(name, "unc_", 4) || strcasestr(name, "_unc_") ||
			       !strncasecmp(name, "uncore_", 7)))
		return tp_fail(-ENODEV, "cannot count %s: this machine has no supported uncore",
			       name);
	if (strchr(name, '/'))
		return tp_encode_perf_spelling(generation, name, encoding);
	return tp_encode_pfm(generation, name, encoding);
}

int topoprobe_find_event(const struct topoprobe_device *device, const char *name,
			 struct topoprobe_event *event)
{
	struct tp_encoding encoding;
	int error = tp_encode(device->info.uncore, name, &encoding);

	if (error)
		return error;
	if (encoding.source == TP_CORE)
		return tp_fail(-EINVAL, "%s is counted by perf for a thread, not by the uncore",
			       name);
	if (encoding.source == TP_UNCORE) {
		*event = encoding.uncore;
		return 0;
	}
	if (encoding.standing->event)
		return tp_fail(-EINVAL, "%s is a standing total; the event behind it is %s", name,
			       encoding.standing->event);

	*event = (struct topoprobe_event){
		.package = TOPOPROBE_ALL_PACKAGES,
		.type = TOPOPROBE_BOX_ENERGY,
		.index = (encoding.standing->total - AT(energy)) / sizeof(struct topoprobe_value),
	};
	return 0;
}
