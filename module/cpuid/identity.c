// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
/* Vendor, signature, brand string and nominal frequency. */
#include "decode.h"

#define BRAND_BYTES 48

/* Firmware and hypervisors choose these strings, and they end up on terminals. */
static void copy_printable(char *to, const char *from, size_t length)
{
	size_t i;

	for (i = 0; i < length; i++)
		to[i] = from[i] >= ' ' && from[i] <= '~' ? from[i] : '?';
}

static void decode_brand(const struct tp_cpuid *cpuid, char *brand)
{
	struct tp_leaf leaves[3];
	const char *start = (const char *)leaves, *end;
	unsigned int i;

	if (cpuid->max_extended < 0x80000004)
		return;

	for (i = 0; i < ARRAY_SIZE(leaves); i++)
		leaves[i] = tp_leaf(cpuid, 0x80000002 + i);

	end = start + strnlen(start, BRAND_BYTES);
	while (start < end && *start == ' ')
		start++;
	while (start < end && end[-1] == ' ')
		end--;
	copy_printable(brand, start, end - start);
}

/* Reads a frequency such as "2.50GHz", "1700MHz" or "1.2+ GHz" at @text, or gives 0. */
static u64 parse_frequency(const char *text)
{
	unsigned int digits = 0, decimals = 0, zeros;
	bool after_point = false;
	u64 hz = 0;

	for (; isdigit(*text) || (*text == '.' && !after_point); text++) {
		if (*text == '.') {
			after_point = true;
			continue;
		}
		hz = hz * 10 + (*text - '0');
		decimals += after_point;
		if (++digits > 6)
			return 0;
	}
	text += strspn(text, "+ ");

	if (!strncasecmp(text, "MHz", 3))
		zeros = 6;
	else if (!strncasecmp(text, "GHz", 3))
		zeros = 9;
	else if (!strncasecmp(text, "THz", 3))
		zeros = 12;
	else
		return 0;

	for (; zeros > decimals; zeros--)
		hz *= 10;
	return hz;
}

static u64 brand_frequency(const char *brand)
{
	u64 hz = 0;

	while (!hz && *brand) {
		brand += strcspn(brand, "0123456789");
		hz = parse_frequency(brand);
		brand += strspn(brand, "0123456789.");
	}
	return hz;
}

void tp_decode_identity(const struct tp_cpuid *cpuid, struct tp_processor *processor)
{
	struct tp_leaf basic = tp_leaf(cpuid, 1);
	u64 base_mhz = tp_bits(tp_leaf(cpuid, 0x16).eax, 15, 0);

	copy_printable(processor->vendor, cpuid->vendor_id, strlen(cpuid->vendor_id));
	processor->signature = cpuid->signature;
	processor->family = cpuid->family;
	processor->model = cpuid->model;
	processor->stepping = cpuid->stepping;

	decode_brand(cpuid, processor->brand);
	processor->nominal_hz = base_mhz ? base_mhz * 1000000 : brand_frequency(processor->brand);

	if (basic.edx & BIT(19))
		processor->clflush_size = tp_bits(basic.ebx, 15, 8) * 8;
}
