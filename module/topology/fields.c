// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
#include "fields.h"

#define MOST_CHOICES 8

#define DEFINE_PRINTER(name) \
	static int name(const struct tp_field *field __always_unused, const void *value, \
			char *text, size_t size)

DEFINE_PRINTER(print_id)
{
	const u32 *id = value;

	return *id == TP_NO_ID ? 0 : scnprintf(text, size, "%u", *id);
}

DEFINE_PRINTER(print_level)
{
	return scnprintf(text, size, "%u", *(const u8 *)value);
}

DEFINE_PRINTER(print_u32)
{
	const u32 *quantity = value;

	return *quantity ? scnprintf(text, size, "%u", *quantity) : 0;
}

DEFINE_PRINTER(print_u64)
{
	const u64 *quantity = value;

	return *quantity ? scnprintf(text, size, "%llu", *quantity) : 0;
}

DEFINE_PRINTER(print_hex)
{
	return scnprintf(text, size, "0x%x", *(const u32 *)value);
}

DEFINE_PRINTER(print_string)
{
	return scnprintf(text, size, "%s", (const char *)value);
}

DEFINE_PRINTER(print_features)
{
	unsigned int feature;
	int length = 0;

	for (feature = 0; feature < 32 * TP_FEATURE_WORDS; feature++)
		if (tp_feature_name(feature) && tp_has_feature(value, feature))
			length += scnprintf(text + length, size - length, "%s%s", length ? " " : "",
					    tp_feature_name(feature));
	return length;
}

DEFINE_PRINTER(print_descriptors)
{
	const u8 *code;
	int length = 0;

	for (code = value; *code; code++)
		length += scnprintf(text + length, size - length, "%s0x%02x", length ? " " : "",
				    *code);
	return length;
}

DEFINE_PRINTER(print_page_sizes)
{
	static const u32 bytes[] = { 4 << 10, 2 << 20, 4 << 20, 1 << 30 };
	unsigned int bit;
	int length = 0;

	for (bit = 0; bit < ARRAY_SIZE(bytes); bit++)
		if (*(const u8 *)value & BIT(bit))
			length += scnprintf(text + length, size - length, "%s%u", length ? " " : "",
					    bytes[bit]);
	return length;
}

static const char *chosen(const struct tp_field *field, const u8 *value)
{
	return *value < MOST_CHOICES ? field->choices[*value] : NULL;
}

static int print_choice(const struct tp_field *field, const void *value, char *text, size_t size)
{
	return scnprintf(text, size, "%s", chosen(field, value) ?: "");
}

const char *tp_field_choice(const struct tp_field *fields, const char *name, const void *object)
{
	while (strcmp(fields->name, name))
		fields++;
	return chosen(fields, (const u8 *)object + fields->offset);
}

static const char *const contents[MOST_CHOICES] = {
	[TP_DATA] = "data", [TP_INSTRUCTION] = "instruction", [TP_UNIFIED] = "unified",
	[TP_LOAD] = "load", [TP_STORE] = "store", [TP_TRACE] = "trace",
};

static const char *const inclusions[MOST_CHOICES] = {
	[TP_NOT_INCLUSIVE] = "0", [TP_INCLUSIVE] = "1",
};

static const char *const write_policies[MOST_CHOICES] = {
	[TP_WRITE_BACK] = "write-back", [TP_WRITE_THROUGH] = "write-through",
};

static const char *const replacement_policies[MOST_CHOICES] = {
	[TP_LRU] = "lru", [TP_PSEUDO_LRU] = "pseudo-lru",
};

static const char *const core_types[MOST_CHOICES] = {
	[TP_PERFORMANCE] = "performance", [TP_EFFICIENCY] = "efficiency",
};

#define FIELD(file, position, printer, ...) \
	{ .name = file, .offset = position, .print = printer, __VA_ARGS__ }
#define TEXT(type, member, printer) FIELD(#member, offsetof(struct type, member), printer)
#define NUMBER(type, member, printer) \
	FIELD(#member, offsetof(struct type, member), printer, .is_number = true)
#define CHOICE(type, member, names) \
	FIELD(#member, offsetof(struct type, member), print_choice, .choices = names)
#define PLACE(member) \
	FIELD(#member, offsetof(struct tp_cpu, place.member), print_id, .is_number = true)

const struct tp_field tp_processor_fields[] = {
	TEXT(tp_processor, vendor, print_string),
	NUMBER(tp_processor, family, print_id),
	NUMBER(tp_processor, model, print_id),
	NUMBER(tp_processor, stepping, print_id),
	TEXT(tp_processor, signature, print_hex),
	TEXT(tp_processor, brand, print_string),
	TEXT(tp_processor, name, print_string),
	TEXT(tp_processor, short_name, print_string),
	TEXT(tp_processor, cpu_type, print_string),
	NUMBER(tp_processor, nominal_hz, print_u64),
	FIELD("features", 0, print_features),
	NUMBER(tp_processor, clflush_size, print_u32),
	FIELD("cache_descriptors", offsetof(struct tp_processor, descriptors), print_descriptors),
	NUMBER(tp_processor, general_counters, print_u32),
	NUMBER(tp_processor, fixed_counters, print_u32),
	NUMBER(tp_processor, counter_bits, print_u32),
	{}
};

static_assert(ARRAY_SIZE(tp_processor_fields) <= TP_MAX_FIELDS + 1, "TP_MAX_FIELDS");

const struct tp_field tp_cpu_fields[] = {
	PLACE(apic_id),
	PLACE(package),
	PLACE(die),
	PLACE(core),
	PLACE(thread),
	NUMBER(tp_cpu, node, print_id),
	FIELD("core_type", offsetof(struct tp_cpu, place.core_type), print_choice,
	      .choices = core_types),
	{}
};

const struct tp_field tp_cache_fields[] = {
	NUMBER(tp_cache, level, print_level),
	CHOICE(tp_cache, type, contents),
	NUMBER(tp_cache, size, print_u64),
	NUMBER(tp_cache, micro_ops, print_u32),
	NUMBER(tp_cache, ways, print_u32),
	NUMBER(tp_cache, sets, print_u32),
	NUMBER(tp_cache, lines, print_u32),
	NUMBER(tp_cache, line_size, print_u32),
	NUMBER(tp_cache, partitions, print_u32),
	FIELD("inclusive", offsetof(struct tp_cache, inclusion), print_choice,
	      .choices = inclusions, .is_number = true),
	CHOICE(tp_cache, write_policy, write_policies),
	CHOICE(tp_cache, replacement_policy, replacement_policies),
	{}
};

const struct tp_field tp_tlb_fields[] = {
	NUMBER(tp_tlb, level, print_level),
	CHOICE(tp_tlb, type, contents),
	NUMBER(tp_tlb, entries, print_u32),
	NUMBER(tp_tlb, ways, print_u32),
	TEXT(tp_tlb, page_sizes, print_page_sizes),
	{}
};
