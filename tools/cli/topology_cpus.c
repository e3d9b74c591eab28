// SPDX-License-Identifier: GPL-2.0
/* CPU lists: in the kernel's format, and in the order for pinning. */
#include "topology_views.h"

static const unsigned int named_kinds[] = {
	TOPOPROBE_PACKAGE, TOPOPROBE_NODE, TOPOPROBE_L4, TOPOPROBE_L3, TOPOPROBE_L2, TOPOPROBE_L1D,
	TOPOPROBE_L1I,
};

char *topology_cpu_list(const struct topoprobe_domain *domain)
{
	char *list = cli_allocated(malloc(domain->cpu_count * sizeof(",4294967295"))), *end = list;
	const unsigned int *cpus = domain->cpus;

	for (unsigned int first = 0, last; first < domain->cpu_count; first = last + 1) {
		last = first;
		while (last + 1 < domain->cpu_count && cpus[last + 1] == cpus[last] + 1)
			last++;
		end += sprintf(end, "%s%u", first ? "," : "", cpus[first]);
		if (last > first)
			end += sprintf(end, "-%u", cpus[last]);
	}
	return list;
}

static const struct topoprobe_domain *find_domain(const struct topoprobe_topology *topology,
						  const char *wanted)
{
	const struct topoprobe_domain *domain;
	char name[TP_GROUP_NAME_SIZE];

	if (!strcasecmp(wanted, "machine"))
		return topoprobe_domain(topology, TOPOPROBE_MACHINE, 0);

	for (unsigned int i = 0; i < ARRAY_SIZE(named_kinds); i++) {
		for (domain = tp_domains(topology, named_kinds[i]); domain;
		     domain = tp_next(domain)) {
			tp_group_name(name, domain->kind, domain->id);
			if (!strcasecmp(wanted, name))
				return domain;
		}
	}
	return NULL;
}

static int report_unknown(const struct topoprobe_topology *topology, const char *wanted)
{
	const struct topoprobe_domain *domain;

	cli_error("there is no domain '%s'. These are the names:", wanted);
	fputs("  machine\n", stderr);

	for (unsigned int i = 0; i < ARRAY_SIZE(named_kinds); i++) {
		unsigned int count = topology->domain_counts[named_kinds[i]];
		char name[TP_GROUP_NAME_SIZE];

		for (domain = tp_domains(topology, named_kinds[i]); domain;
		     domain = tp_next(domain)) {
			bool last = domain->index == count - 1;

			tp_group_name(name, domain->kind, domain->id);
			if (domain->index < 6 || last)
				fprintf(stderr, "%s%s%s", domain->index ? " " : "  ", name,
					last ? "\n" : "");
			else if (domain->index == 6)
				fputs(" ...", stderr);
		}
	}
	return EXIT_USAGE;
}

/* One CPU of each core, then the second of each, and so on. */
static void print_cores_first(const struct topoprobe_topology *topology,
			      const struct topoprobe_domain *domain)
{
	unsigned int *rounds = cli_allocated(calloc(domain->cpu_count, sizeof(*rounds)));
	unsigned int *taken = cli_allocated(calloc(topology->snapshot->cpu_count, sizeof(*taken)));
	unsigned int printed = 0;

	for (unsigned int i = 0; i < domain->cpu_count; i++) {
		const struct topoprobe_domain *core =
			topoprobe_domain_of(topology, TOPOPROBE_CORE, domain->cpus[i]);

		rounds[i] = core ? taken[core->index]++ : 0;
	}

	for (unsigned int round = 0; printed < domain->cpu_count; round++)
		for (unsigned int i = 0; i < domain->cpu_count; i++)
			if (rounds[i] == round)
				printf("%s%u", printed++ ? "," : "", domain->cpus[i]);
	putchar('\n');
	free(taken);
	free(rounds);
}

int topology_print_cpus(const struct topoprobe_topology *topology, const char *domain_name)
{
	const struct topoprobe_domain *domain = find_domain(topology, domain_name);

	if (!domain)
		return report_unknown(topology, domain_name);
	if (!tp_sharers_known(tp_first_cpu(topology, domain), domain->kind))
		return cli_error("it is not known which CPUs share %s", domain_name);

	print_cores_first(topology, domain);
	return EXIT_SUCCESS;
}
