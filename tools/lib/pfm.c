// SPDX-License-Identifier: LGPL-2.1-or-later
/* Event names, descriptions and encodings, from libpfm4. */
#include <dlfcn.h>
#include <perfmon/pfmlib_perf_event.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "error.h"
#include "event.h"
#include "lazy.h"

/* Besides the types of box. */
enum { PLACE_CORE = TOPOPROBE_BOX_ENERGY, PLACE_PERF, PLACES };

static struct {
	TP_LAZY_POINTER(pfm_initialize);
	TP_LAZY_POINTER(pfm_strerror);
	TP_LAZY_POINTER(pfm_find_event);
	TP_LAZY_POINTER(pfm_get_pmu_info);
	TP_LAZY_POINTER(pfm_get_event_next);
	TP_LAZY_POINTER(pfm_get_event_info);
	TP_LAZY_POINTER(pfm_get_event_attr_info);
	TP_LAZY_POINTER(pfm_get_os_event_encoding);
} pfm;

static pthread_once_t once = PTHREAD_ONCE_INIT;
static char load_failure[256];

/*
 * libpfm4 leaves out the PMUs that perf does not offer, unless a variable says
 * otherwise. setenv() could free the environment under another thread's
 * getenv(), so a longer copy stands in for a moment, and is never freed.
 */
static int initialize(void)
{
	char **original = environ;
	static char **longer;
	size_t count = 0;
	int result;

	while (original && original[count])
		count++;
	longer = calloc(count + 2, sizeof(*longer));
	if (!longer)
		return PFM_ERR_NOMEM;
	longer[0] = "LIBPFM_ENCODE_INACTIVE=1";
	while (count--)
		longer[count + 1] = original[count];

	__atomic_store_n(&environ, longer, __ATOMIC_RELEASE);
	result = pfm.pfm_initialize();
	environ = original;
	return result;
}

static void load_once(void)
{
	static const struct tp_lazy_symbol symbols[] = {
		TP_LAZY_SYMBOL(pfm, pfm_initialize),
		TP_LAZY_SYMBOL(pfm, pfm_strerror),
		TP_LAZY_SYMBOL(pfm, pfm_find_event),
		TP_LAZY_SYMBOL(pfm, pfm_get_pmu_info),
		TP_LAZY_SYMBOL(pfm, pfm_get_event_next),
		TP_LAZY_SYMBOL(pfm, pfm_get_event_info),
		TP_LAZY_SYMBOL(pfm, pfm_get_event_attr_info),
		TP_LAZY_SYMBOL(pfm, pfm_get_os_event_encoding),
		{}
	};
	int result;

	if (tp_lazy_load("libpfm.so.4", symbols)) {
		snprintf(load_failure, sizeof(load_failure), "%s", dlerror());
		return;
	}
	result = initialize();
	if (result != PFM_SUCCESS)
		snprintf(load_failure, sizeof(load_failure), "%s", pfm.pfm_strerror(result));
}

/* The type of box behind a name such as "hswep_unc_cbo11", or -1. */
static int box_of_pmu(const char *generation, const char *pmu, unsigned int *index)
{
	size_t length = strlen(generation);
	int type;

	if (strncasecmp(pmu, generation, length) || strncasecmp(pmu + length, "_unc_", 5))
		return -1;
	pmu += length + 5;

	for (type = 0; topoprobe_box_type_name(type); type++) {
		const char *name = topoprobe_box_type_name(type);

		/* perf's cbox, sbox and ubox are libpfm4's cbo, sbo and ubo. */
		length = strcspn(name, "x");
		if (strncasecmp(pmu, name, length))
			continue;
		pmu += length;
		length = strspn(pmu, "0123456789");
		*index = length ? strtoul(pmu, NULL, 10) : TOPOPROBE_ALL_BOXES;
		return length > 3 || pmu[length] ? -1 : type;
	}
	return -1;
}

static bool is_core_pmu(const char *generation, const pfm_pmu_info_t *pmu)
{
	char name[16];

	if (!generation[0])
		return pmu->is_present && pmu->type == PFM_PMU_TYPE_CORE && pmu->is_dfl;
	snprintf(name, sizeof(name), "%.3s_ep", strcmp(generation, "bdx") ? generation : "bdw");
	return !strcmp(pmu->name, name);
}

/* Finds the first PMU of each place. A place without one has a NULL name. */
static int find_pmus(const char *generation, pfm_pmu_info_t pmus[PLACES])
{
	unsigned int index;
	int number, place;

	pthread_once(&once, load_once);
	if (load_failure[0])
		return tp_fail(-ELIBACC, "event names need libpfm4: %s", load_failure);

	memset(pmus, 0, PLACES * sizeof(*pmus));
	for (number = PFM_PMU_NONE; number < PFM_PMU_MAX; number++) {
		pfm_pmu_info_t pmu = { .size = sizeof(pmu) };

		if (pfm.pfm_get_pmu_info(number, &pmu) != PFM_SUCCESS)
			continue;
		if (number == PFM_PMU_PERF_EVENT)
			place = PLACE_PERF;
		else if (is_core_pmu(generation, &pmu))
			place = PLACE_CORE;
		else
			place = box_of_pmu(generation, pmu.name, &index);
		if (place >= 0 && !pmus[place].name)
			pmus[place] = pmu;
	}
	return 0;
}

static bool get_attribute(int event, int number, pfm_event_attr_info_t *attribute)
{
	*attribute = (pfm_event_attr_info_t){ .size = sizeof(*attribute) };
	return pfm.pfm_get_event_attr_info(event, number, PFM_OS_NONE, attribute) == PFM_SUCCESS;
}

int tp_each_pfm_event(const char *generation, bool with_masks,
		      void (*visit)(void *context, const struct tp_event_info *event),
		      void *context)
{
	pfm_event_attr_info_t attribute;
	pfm_pmu_info_t pmus[PLACES];
	int place, event, i, error;

	error = find_pmus(generation, pmus);
	for (place = 0; place < PLACES && !error; place++) {
		event = pmus[place].name ? pmus[place].first_event : -1;
		for (; event != -1; event = pfm.pfm_get_event_next(event)) {
			pfm_event_info_t found = { .size = sizeof(found) };
			struct tp_event_info info = {
				.place = topoprobe_box_type_name(place) ?:
					 place == PLACE_CORE ? "core" : "perf",
			};

			if (pfm.pfm_get_event_info(event, PFM_OS_NONE, &found) != PFM_SUCCESS ||
			    !strcmp(found.desc, "tracepoint"))
				continue;
			info.name = found.name;
			info.description = found.desc;
			visit(context, &info);

			for (i = 0; with_masks && get_attribute(event, i, &attribute); i++) {
				info.mask = attribute.name;
				info.description = attribute.desc;
				if (attribute.type == PFM_ATTR_UMASK)
					visit(context, &info);
			}
		}
	}
	return error;
}

static void offer_event(void *suggestion, const struct tp_event_info *event)
{
	tp_suggest(suggestion, event->name);
}

static int unknown_event(const char *generation, const char *name)
{
	struct tp_suggestion suggestion = { .typed = name };
	const struct tp_standing *standing;

	for (standing = tp_standing_totals; standing->name; standing++)
		tp_suggest(&suggestion, standing->name);
	tp_each_pfm_event(generation, false, offer_event, &suggestion);
	return tp_fail_unknown("event", &suggestion);
}

/* Finds the word of @name that @event does not know. */
static int unknown_attribute(int event, const char *name)
{
	char *rest = strdupa(name), *word;
	pfm_event_attr_info_t attribute;
	int i;

	for (strsep(&rest, ":."); (word = strsep(&rest, ":."));) {
		struct tp_suggestion suggestion = { .typed = strsep(&word, "=") };

		for (i = 0; get_attribute(event, i, &attribute); i++) {
			if (!strcasecmp(attribute.name, suggestion.typed))
				break;
			tp_suggest(&suggestion, attribute.name);
		}
		if (!get_attribute(event, i, &attribute))
			return tp_fail_unknown("mask or modifier", &suggestion);
	}
	return tp_fail(-EINVAL, "%s", pfm.pfm_strerror(PFM_ERR_ATTR));
}

static int explain(int result, int event, const char *name)
{
	if (result == PFM_ERR_UMASK)
		return tp_fail(-EINVAL, "%s lacks a mask; see 'topoprobe list %.*s'",
			       name, (int)strcspn(name, ":."), name);
	if (result == PFM_ERR_ATTR && unknown_attribute(event, name))
		return tp_fail(-EINVAL, "%s: %s", name, topoprobe_error());
	return tp_fail(-EINVAL, "%s: %s", name, pfm.pfm_strerror(result));
}

/* libpfm4 4.13 gives seven of Haswell's bank masks a trailing zero. No true one is above 0x14. */
static void mend_bank_mask(struct topoprobe_event *event)
{
	uint64_t mask = event->config >> 8 & 0x1ff;

	if (mask > 0x14)
		event->config ^= (mask ^ mask >> 4) << 8;
}

static int encode_uncore(const char *name, struct topoprobe_event *event)
{
	uint64_t codes[8] = {};
	pfm_pmu_encode_arg_t raw = { .size = sizeof(raw), .codes = codes, .count = 8 };
	int result = pfm.pfm_get_os_event_encoding(name, PFM_PLM0 | PFM_PLM3, PFM_OS_NONE, &raw);

	event->package = TOPOPROBE_ALL_PACKAGES;
	event->config = codes[0];
	event->filter = codes[1] | codes[2] << 32;
	if (!strncmp(name, "hswep", strlen("hswep")) && strcasestr(name, "_CAS_RANK"))
		mend_bank_mask(event);
	return result;
}

static int encode_core(const char *name, struct tp_encoding *encoding)
{
	struct perf_event_attr attr = { .size = sizeof(attr) };
	pfm_perf_encode_arg_t perf = { .size = sizeof(perf), .attr = &attr };
	int result = pfm.pfm_get_os_event_encoding(name, PFM_PLM3, PFM_OS_PERF_EVENT, &perf);
	bool software = attr.type == PERF_TYPE_SOFTWARE;

	encoding->source = TP_CORE;
	encoding->core = (struct tp_core_event){
		.type = attr.type,
		.config = attr.config,
		.config1 = attr.config1,
		.exclude_user = attr.exclude_user,
		.exclude_kernel = attr.exclude_kernel,
	};
	if (software && attr.config <= PERF_COUNT_SW_TASK_CLOCK)
		encoding->unit = "ns";

	/* These happen only in the kernel, and would read 0 without it. */
	if (attr.type == PERF_TYPE_TRACEPOINT ||
	    (software && (attr.config == PERF_COUNT_SW_CONTEXT_SWITCHES ||
			  attr.config == PERF_COUNT_SW_CPU_MIGRATIONS ||
			  attr.config > PERF_COUNT_SW_DUMMY)))
		encoding->core.exclude_kernel = false;
	return result;
}

/* Returns 1 if @pmu has no such event. */
static int encode_in(const char *pmu, int place, const char *name, struct tp_encoding *encoding)
{
	char full[TP_EVENT_SIZE * 2];
	int event, result;
	size_t start;

	start = snprintf(full, sizeof(full), "%s::", pmu);
	snprintf(full + start, sizeof(full) - start, "%.*s", (int)strcspn(name, ":."), name);
	event = pfm.pfm_find_event(full);
	if (event < 0)
		return 1;

	snprintf(full + start, sizeof(full) - start, "%s", name);
	if (place >= PLACE_CORE) {
		result = encode_core(full, encoding);
	} else {
		encoding->source = TP_UNCORE;
		encoding->uncore.type = place;
		result = encode_uncore(full, &encoding->uncore);
	}
	return result == PFM_SUCCESS ? 0 : explain(result, event, name);
}

int tp_encode_pfm(const char *generation, const char *name, struct tp_encoding *encoding)
{
	const char *colons = strstr(name, "::"), *pmu = NULL;
	unsigned int index = TOPOPROBE_ALL_BOXES;
	pfm_pmu_info_t pmus[PLACES];
	int place, type = -1, result;

	result = find_pmus(generation, pmus);
	if (result)
		return result;
	if (colons) {
		pmu = strndupa(name, colons - name);
		name = colons + 2;
		type = box_of_pmu(generation, pmu, &index);
	}

	for (place = 0; place < PLACES; place++) {
		if (!pmus[place].name ||
		    (pmu && place != type && strcasecmp(pmu, pmus[place].name)))
			continue;
		result = encode_in(pmus[place].name, place, name, encoding);
		if (!result && encoding->source == TP_UNCORE)
			encoding->uncore.index = index;
		if (result <= 0)
			return result;
	}

	if (pmu)
		return tp_fail(-EINVAL, "this processor has no event %s::%s", pmu, name);
	if (name[0] == 'r' && encode_in("perf_raw", PLACE_CORE, name, encoding) == 0)
		return 0;
	return unknown_event(generation, strndupa(name, strcspn(name, ":.")));
}
