// SPDX-License-Identifier: GPL-2.0
/* topoprobe topology: the processor, the counts, and a table of caches. */
#include <inttypes.h>

#include "topology_views.h"

#define LABEL_WIDTH 11

/* A labelled list that wraps at the edge of the terminal. */
struct list {
	unsigned int column, columns;
	const char *separator;
};

static struct list start_list(const char *label, const char *separator, unsigned int columns)
{
	printf("%-*s", LABEL_WIDTH, label);
	return (struct list){ LABEL_WIDTH, columns, separator };
}

static __printf(2, 3) void add_item(struct list *list, const char *format, ...)
{
	va_list arguments;
	char item[128];

	va_start(arguments, format);
	vsnprintf(item, sizeof(item), format, arguments);
	va_end(arguments);

	if (list->column > LABEL_WIDTH) {
		list->column += printf("%s", list->separator);
		if (list->column + 1 + strlen(item) >= list->columns)
			list->column = printf("\n%*s", LABEL_WIDTH, "") - 1;
		else
			list->column += printf(" ");
	}
	list->column += printf("%s", item);
}

static void add_count(struct list *list, unsigned int count, const char *noun)
{
	if (count)
		add_item(list, "%u %s%s", count, noun, count == 1 ? "" : "s");
}

static void print_identity(const struct topoprobe_processor *processor, unsigned int columns)
{
	struct list list;

	printf("%s%s%s\n\n", cli_style(stdout, CLI_BOLD), processor->brand ?: processor->name,
	       cli_style(stdout, CLI_PLAIN));

	list = start_list("Processor", ",", columns);
	add_item(&list, "%s", processor->name);
	add_item(&list, "family %u model %u stepping %u", processor->family, processor->model,
		 processor->stepping);
	if (processor->nominal_hz)
		add_item(&list, "%s", cli_scaled(processor->nominal_hz, "Hz").text);
	putchar('\n');
}

static void print_counts(const struct topoprobe_topology *topology, unsigned int columns)
{
	const struct topoprobe_domain *core;
	const struct topoprobe_processor *processor = topoprobe_processor(topology);
	const unsigned int *counts = topology->domain_counts;
	struct list list = start_list("Online", ",", columns);
	unsigned int cores_of_type[TP_EFFICIENCY + 1] = {};

	for (core = tp_domains(topology, TOPOPROBE_CORE); core; core = tp_next(core))
		cores_of_type[tp_first_cpu(topology, core)->place.core_type]++;

	add_count(&list, counts[TOPOPROBE_PACKAGE], "package");
	if (counts[TOPOPROBE_DIE] > counts[TOPOPROBE_PACKAGE])
		add_count(&list, counts[TOPOPROBE_DIE], "die");
	add_count(&list, counts[TOPOPROBE_NODE], "NUMA node");
	if (cores_of_type[TP_PERFORMANCE] && cores_of_type[TP_EFFICIENCY])
		add_item(&list, "%u cores (%u performance, %u efficiency)", counts[TOPOPROBE_CORE],
			 cores_of_type[TP_PERFORMANCE], cores_of_type[TP_EFFICIENCY]);
	else
		add_count(&list, counts[TOPOPROBE_CORE], "core");
	add_count(&list, topology->snapshot->cpu_count, "CPU");
	putchar('\n');

	if (!processor->general_counters)
		return;
	list = start_list("Counters", ",", columns);
	add_item(&list, "%u general of %u bits", processor->general_counters,
		 processor->counter_bits);
	if (processor->fixed_counters)
		add_item(&list, "%u fixed", processor->fixed_counters);
	putchar('\n');
}

/* Those that decide how to compile a program. The JSON has them all. */
static void print_features(const struct topoprobe_topology *topology, unsigned int columns)
{
	static const char *const notable[] = {
		"mmx", "sse", "sse2", "ssse3", "sse4_2", "avx", "fma", "avx2", "avx512f",
		"avx512_vnni", "avx512_bf16", "avx512_fp16", "amx_tile", "rtm", "hypervisor",
	};
	struct list list = {};

	for (unsigned int i = 0; i < ARRAY_SIZE(notable); i++) {
		if (topoprobe_has_feature(topology, notable[i]) <= 0)
			continue;
		if (!list.column)
			list = start_list("Features", "", columns);
		add_item(&list, "%s", notable[i]);
	}
	if (list.column)
		putchar('\n');
}

struct cli_figure topology_cache_title(unsigned int kind)
{
	struct cli_figure title;

	snprintf(title.text, sizeof(title.text), "L%s", tp_group_kind_name(kind) + 1);
	return title;
}

struct cli_figure topology_cache_size(const struct topoprobe_cache *cache)
{
	struct cli_figure size = cli_size(cache->size);

	if (cache->micro_ops)
		snprintf(size.text, sizeof(size.text), "%uK uops", cache->micro_ops / 1024);
	return size;
}

static struct cli_figure cell(uint64_t value)
{
	struct cli_figure figure = { "-" };

	if (value)
		snprintf(figure.text, sizeof(figure.text), "%" PRIu64, value);
	return figure;
}

static bool alike(const struct topoprobe_domain *a, const struct topoprobe_domain *b)
{
	return a->cpu_count == b->cpu_count && a->cache->size == b->cache->size &&
	       a->cache->ways == b->cache->ways && a->cache->line_size == b->cache->line_size;
}

/* One row for @first and the later caches like it, unless an earlier row has them. */
static void print_cache_row(const struct topoprobe_topology *topology,
			    const struct topoprobe_domain *first)
{
	const struct topoprobe_domain *other;
	bool known = tp_sharers_known(tp_first_cpu(topology, first), first->kind);
	const struct topoprobe_cache *cache = first->cache;
	unsigned int count = 0;

	for (other = tp_domains(topology, first->kind); other; other = tp_next(other)) {
		if (!alike(first, other))
			continue;
		if (other < first)
			return;
		count++;
	}

	printf("%-5s %10s %5s %7s %5s %10s %10s  %s\n", topology_cache_title(first->kind).text,
	       topology_cache_size(cache).text, cell(cache->ways).text, cell(cache->sets).text,
	       cell(cache->line_size).text, cell(known ? count : 0).text,
	       cell(known ? first->cpu_count : 0).text,
	       cache->inclusive < 0 ? "-" : cache->inclusive ? "yes" : "no");
}

static void print_caches(const struct topoprobe_topology *topology)
{
	const struct topoprobe_domain *domain;
	bool any = false;

	for (unsigned int kind = TOPOPROBE_L1D; kind <= TOPOPROBE_L4; kind++) {
		for (domain = tp_domains(topology, kind); domain; domain = tp_next(domain)) {
			if (!any)
				printf("\n%sCache       Size  Ways    Sets  Line  %s%s\n",
				       cli_style(stdout, CLI_BOLD),
				       "Instances  CPUs each  Inclusive",
				       cli_style(stdout, CLI_PLAIN));
			any = true;
			print_cache_row(topology, domain);
		}
	}
}

/* The decoders give printable ASCII only, so the strings are safe for a terminal. */
void topology_print_summary(const struct topoprobe_topology *topology)
{
	unsigned int columns = cli_columns(stdout);

	print_identity(topoprobe_processor(topology), columns);
	print_counts(topology, columns);
	print_features(topology, columns);
	print_caches(topology);
}
