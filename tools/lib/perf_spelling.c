// SPDX-License-Identifier: LGPL-2.1-or-later
/* Events as perf spells them, PMU/TERM=VALUE,.../, whether intel_uncore is loaded or not. */
#include <stdlib.h>

#include "error.h"
#include "event.h"

#define BITS(high, low) ((~0ULL >> (63 - (high))) & (~0ULL << (low)))
#define ONLY(box) (1U << TOPOPROBE_BOX_##box)
#define ANY_BOX ~0U
#define LATER "ivbep hswep bdx"

enum word { CONFIG, FILTER };

/* The first row that fits the box and the generation counts. */
static const struct term {
	const char *name;
	unsigned int boxes;
	const char *generations;	/* NULL for all */
	enum word word;
	uint64_t bits;
} terms[] = {
	{ "event", ONLY(QPI), NULL, CONFIG, BITS(7, 0) | BITS(21, 21) },
	{ "event", ANY_BOX, NULL, CONFIG, BITS(7, 0) },
	{ "umask", ANY_BOX, NULL, CONFIG, BITS(15, 8) },
	{ "occ_sel", ONLY(PCU), NULL, CONFIG, BITS(15, 14) },
	{ "edge", ANY_BOX, NULL, CONFIG, BITS(18, 18) },
	{ "tid_en", ONLY(CBOX) | ONLY(SBOX), NULL, CONFIG, BITS(19, 19) },
	{ "inv", ANY_BOX, NULL, CONFIG, BITS(23, 23) },
	{ "thresh", ONLY(PCU) | ONLY(UBOX), NULL, CONFIG, BITS(28, 24) },
	{ "thresh", ANY_BOX, NULL, CONFIG, BITS(31, 24) },
	{ "occ_invert", ONLY(PCU), NULL, CONFIG, BITS(30, 30) },
	{ "occ_edge", ONLY(PCU), NULL, CONFIG, BITS(31, 31) },
	{ "config", ANY_BOX, NULL, CONFIG, BITS(63, 0) },
	{ "config1", ANY_BOX, NULL, FILTER, BITS(63, 0) },
	{ "filter_tid", ONLY(CBOX), "snbep ivbep", FILTER, BITS(4, 0) },
	{ "filter_tid", ONLY(CBOX), NULL, FILTER, BITS(5, 0) },
	{ "filter_link", ONLY(CBOX), "ivbep", FILTER, BITS(8, 5) },
	{ "filter_link", ONLY(CBOX), "hswep bdx", FILTER, BITS(8, 6) },
	{ "filter_state", ONLY(CBOX), "snbep", FILTER, BITS(22, 18) },
	{ "filter_state", ONLY(CBOX), "ivbep", FILTER, BITS(22, 17) },
	{ "filter_state", ONLY(CBOX), NULL, FILTER, BITS(23, 17) },
	{ "filter_nid", ONLY(CBOX), "snbep", FILTER, BITS(17, 10) },
	{ "filter_nid", ONLY(CBOX), NULL, FILTER, BITS(47, 32) },
	{ "filter_opc", ONLY(CBOX), "snbep", FILTER, BITS(31, 23) },
	{ "filter_opc", ONLY(CBOX), NULL, FILTER, BITS(60, 52) },
	{ "filter_c6", ONLY(CBOX), LATER, FILTER, BITS(61, 61) },
	{ "filter_nc", ONLY(CBOX), LATER, FILTER, BITS(62, 62) },
	{ "filter_isoc", ONLY(CBOX), LATER, FILTER, BITS(63, 63) },
};

/* The events that the kernel has names for. */
static const struct alias {
	const char *pmu, *name, *event;
} aliases[] = {
	{ "uncore_imc", "cas_count_read", "UNC_M_CAS_COUNT:RD" },
	{ "uncore_imc", "cas_count_write", "UNC_M_CAS_COUNT:WR" },
	{ "uncore_imc", "clockticks", "UNC_M_CLOCKTICKS" },
	{ "power", "energy-pkg", "energy_package_uj" },
	{ "power", "energy-ram", "energy_dram_uj" },
	{ "power", "energy-cores", "energy_cores_uj" },
};

/* Spreads @value over the bits of @mask. Returns false if it is too large. */
static bool deposit(uint64_t *word, uint64_t mask, uint64_t value)
{
	for (*word = 0; mask; mask &= mask - 1, value >>= 1)
		if (value & 1)
			*word |= mask & -mask;
	return !value;
}

static int parse_value(const char *term, const char *text, uint64_t *value)
{
	char *end;

	errno = 0;
	*value = strtoull(text, &end, strncasecmp(text, "0x", 2) ? 10 : 16);
	if (!isdigit((unsigned char)text[0]) || *end || errno)
		return tp_fail(-EINVAL, "%s takes a number, not '%s'", term, text);
	return 0;
}

static int apply_term(const char *generation, char *text, struct topoprobe_event *event)
{
	struct tp_suggestion suggestion = { .typed = strsep(&text, "=") };
	const struct term *term;
	uint64_t value, word;

	for (term = terms; term < terms + ARRAY_SIZE(terms); term++) {
		if (!(term->boxes & 1U << event->type) ||
		    (term->generations && !strstr(term->generations, generation)))
			continue;
		tp_suggest(&suggestion, term->name);
		if (strcasecmp(suggestion.typed, term->name))
			continue;

		if (parse_value(term->name, text ?: "1", &value))
			return -EINVAL;
		if (!deposit(&word, term->bits, value))
			return tp_fail(-EINVAL, "%s=%s does not fit in %d bits", term->name, text,
				       __builtin_popcountll(term->bits));
		if (term->word == CONFIG)
			event->config |= word;
		else
			event->filter |= word;
		return 0;
	}
	return tp_fail_unknown("term", &suggestion);
}

/* Takes the number of a box off the end of @pmu, if it has one. */
static unsigned int take_index(char *pmu)
{
	char *number = strrchr(pmu, '_');
	size_t digits = number ? strspn(number + 1, "0123456789") : 0;

	if (!digits || digits > 3 || number[1 + digits])
		return TOPOPROBE_ALL_BOXES;
	*number = '\0';
	return strtoul(number + 1, NULL, 10);
}

static int find_type(const char *pmu)
{
	struct tp_suggestion suggestion = { .typed = pmu };
	char name[32];
	int type;

	for (type = 0; topoprobe_box_type_name(type); type++) {
		snprintf(name, sizeof(name), "uncore_%s", topoprobe_box_type_name(type));
		if (!strcasecmp(pmu, name))
			return type;
		tp_suggest(&suggestion, name);
	}
	return tp_fail_unknown("kind of box", &suggestion);
}

static int encode(const char *generation, char *pmu, char *list, struct tp_encoding *encoding)
{
	unsigned int index = take_index(pmu);
	const struct alias *alias;
	int type, error = 0;

	for (alias = aliases; alias < aliases + ARRAY_SIZE(aliases); alias++) {
		if (strcasecmp(pmu, alias->pmu) || strcasecmp(list, alias->name))
			continue;
		error = tp_encode(generation, alias->event, encoding);
		if (encoding->source == TP_UNCORE)
			encoding->uncore.index = index;
		return error;
	}

	type = find_type(pmu);
	if (type < 0)
		return type;
	encoding->source = TP_UNCORE;
	encoding->uncore = (struct topoprobe_event){
		.package = TOPOPROBE_ALL_PACKAGES,
		.type = type,
		.index = index,
	};
	while (list && !error) {
		list += strspn(list, " ");
		error = apply_term(generation, strsep(&list, ","), &encoding->uncore);
	}
	return error;
}

int tp_encode_perf_spelling(const char *generation, const char *name, struct tp_encoding *encoding)
{
	char *rest = strdupa(name), *pmu = strsep(&rest, "/"), *list = strsep(&rest, "/");
	int error;

	if (!rest || *rest || !*list)
		return tp_fail(-EINVAL, "%s: perf's spelling is PMU/TERM=VALUE,.../", name);
	error = encode(generation, pmu, list, encoding);
	return error ? tp_fail(error, "%s: %s", name, topoprobe_error()) : 0;
}
