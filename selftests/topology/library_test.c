// SPDX-License-Identifier: GPL-2.0
/* <libtopoprobe/topology.h> in a Haswell guest, against the kernel and glibc. */
#include <kselftest_harness.h>
#include <libtopoprobe/topology.h>
#include <sched.h>

#include "decoded.h"
#include "live.h"
#include "xeon.h"

FIXTURE(library)
{
	struct topoprobe_topology *topology;
	unsigned int sockets, cores, threads;
};

FIXTURE_SETUP(library)
{
	int found = sscanf(getenv("TEST_SMP"), "%ux%ux%u", &self->sockets, &self->cores,
			   &self->threads);

	ASSERT_EQ(3, found);
	ASSERT_EQ(0, topoprobe_topology_load(&self->topology));
}

FIXTURE_TEARDOWN(library)
{
	topoprobe_topology_free(self->topology);
}

TEST_F(library, names_the_processor)
{
	const struct topoprobe_processor *processor = topoprobe_processor(self->topology);

	EXPECT_STREQ(INTEL, processor->vendor);
	EXPECT_STREQ("Intel(R) Xeon(R) CPU E5-2680 v3 @ 2.50GHz", processor->brand);
	EXPECT_STREQ("haswellEP", processor->short_name);
	EXPECT_EQ(0x306f2, processor->signature);
	EXPECT_EQ(2500000000, processor->nominal_hz);

	EXPECT_STREQ("Intel Haswell", topoprobe_cpu_type_name(processor->cpu_type));
	EXPECT_EQ(4, topoprobe_cpu_type_counters(processor->cpu_type));
	EXPECT_EQ(-ENODATA, topoprobe_cpu_type_counters("i386/arch_perfmon"));
	EXPECT_EQ(-ENOENT, topoprobe_cpu_type_counters("ia64/itanium"));
	EXPECT_EQ(NULL, topoprobe_cpu_type_name("ia64/itanium"));
}

TEST_F(library, has_the_features_that_the_kernel_shows)
{
	char *flags = strdup(strstr(textfile_read("/proc/cpuinfo"), "\nflags") + 1);
	unsigned int known = 0;

	flags = strsep(&flags, "\n");
	for (char *flag; (flag = strsep(&flags, " "));) {
		/* Linux makes up some flags, such as "cpuid", that are no bit of CPUID. */
		EXPECT_NE(0, topoprobe_has_feature(self->topology, flag))
			TH_LOG("%s", flag);
		known += topoprobe_has_feature(self->topology, flag) == 1;
	}
	EXPECT_LT(40, known);
	EXPECT_EQ(0, topoprobe_has_feature(self->topology, "avx512f"));
	EXPECT_EQ(-EINVAL, topoprobe_has_feature(self->topology, "avx513"));
}

TEST_F(library, domains_have_the_guests_shape)
{
	const unsigned int cpus = possible_cpus(), sizes[][2] = {
		{ TOPOPROBE_MACHINE, cpus },
		{ TOPOPROBE_PACKAGE, self->cores * self->threads },
		{ TOPOPROBE_NODE, self->cores * self->threads },
		{ TOPOPROBE_L3, self->cores * self->threads },
		{ TOPOPROBE_CORE, self->threads },
		{ TOPOPROBE_L2, self->threads },
	};

	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		unsigned int kind = sizes[i][0], size = sizes[i][1];

		EXPECT_EQ(cpus / size, topoprobe_domain_count(self->topology, kind));
		EXPECT_EQ(NULL, topoprobe_domain(self->topology, kind, cpus / size));
		for (unsigned int cpu = 0; cpu < cpus; cpu++) {
			const struct topoprobe_domain *domain =
				topoprobe_domain_of(self->topology, kind, cpu);

			ASSERT_EQ(topoprobe_domain(self->topology, kind, cpu / size), domain);
			EXPECT_EQ(size, domain->cpu_count);
			EXPECT_EQ(cpu, domain->cpus[cpu % size]);
			EXPECT_EQ(kind >= TOPOPROBE_L1D, !!domain->cache);
		}
	}
}

TEST_F(library, knows_where_the_caller_runs)
{
	for (int cpu = 0; cpu < (int)possible_cpus(); cpu++) {
		int package = cpu / (self->cores * self->threads);
		cpu_set_t only = {};

		CPU_SET(cpu, &only);
		ASSERT_EQ(0, sched_setaffinity(0, sizeof(only), &only));
		EXPECT_EQ(cpu, topoprobe_current_cpu(self->topology));
		EXPECT_EQ(package, topoprobe_current_package(self->topology));
		EXPECT_EQ(package, topoprobe_cpu(self->topology, cpu)->node);
		EXPECT_EQ(cpu % (int)self->threads, topoprobe_cpu(self->topology, cpu)->thread);
	}
}

TEST_F(library, cache_figures_agree_with_glibc)
{
	EXPECT_EQ(sysconf(_SC_LEVEL3_CACHE_SIZE),
		  topoprobe_cache_size(self->topology, TOPOPROBE_L3, 1));
	EXPECT_EQ(sysconf(_SC_LEVEL1_DCACHE_ASSOC),
		  topoprobe_cache_ways(self->topology, TOPOPROBE_L1D, 1));
	EXPECT_EQ(sysconf(_SC_LEVEL1_DCACHE_LINESIZE),
		  topoprobe_cache_line_size(self->topology, TOPOPROBE_L1D, 1));
	EXPECT_EQ(sysconf(_SC_LEVEL1_DCACHE_SIZE) / sysconf(_SC_LEVEL1_DCACHE_LINESIZE),
		  topoprobe_cache_lines(self->topology, TOPOPROBE_L1D, 1));
}

TEST_F(library, what_does_not_exist_is_no_zero)
{
	EXPECT_EQ(-ENODATA, topoprobe_cache_size(self->topology, TOPOPROBE_L4, 0));
	EXPECT_EQ(-ENODATA, topoprobe_cache_size(self->topology, TOPOPROBE_CORE, 0));
	EXPECT_EQ(-ENODATA, topoprobe_cache_size(self->topology, TOPOPROBE_L2, -1));
	EXPECT_EQ(NULL, topoprobe_cpu(self->topology, possible_cpus()));
	EXPECT_EQ(NULL, topoprobe_domain_of(self->topology, -1, 0));
	EXPECT_EQ(NULL, topoprobe_domain(self->topology, TOPOPROBE_L4 + 1, 0));
}

TEST_F(library, works_from_cxx)
{
	ASSERT_EQ(0, run("cxx_client"));
	EXPECT_STREQ(format("haswellEP: %u packages\n", self->sockets), last.output);
}

TEST_F(library, says_so_when_the_module_is_not_loaded)
{
	struct topoprobe_topology *topology;

	module_unload("topoprobe");
	EXPECT_EQ(-ENOENT, topoprobe_topology_load(&topology));
	EXPECT_EQ(NULL, topology);
	EXPECT_EQ(1, run("topoprobe topology"));
	EXPECT_IN(last.errors, "modprobe topoprobe");
	module_load("topoprobe", "");
}

TEST_HARNESS_MAIN
