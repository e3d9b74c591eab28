// SPDX-License-Identifier: GPL-2.0
/* CPUs going off and on line, in a guest with two packages or more, of several CPUs each. */
#include <fcntl.h>
#include <kselftest_harness.h>
#include <libtopoprobe/topology.h>
#include <pthread.h>
#include <stdatomic.h>

#include "decoded.h"
#include "live.h"
#include "xeon.h"

#define EXPECT_TREE_IS_RIGHT() EXPECT_EQ(0, differences_from_kernel() + differences_from_tool())

static int set_online(unsigned int first, unsigned int end, bool online)
{
	int error = 0;

	for (unsigned int cpu = first; !error && cpu < end; cpu++)
		error = try_online(cpu, online);
	return error;
}

/* Package 1 has the CPUs from @first to before @end. */
FIXTURE(hotplug)
{
	unsigned int first, end;
	json_t *before;
};

FIXTURE_SETUP(hotplug)
{
	ASSERT_EQ(0, run("topoprobe topology --json"));
	self->before = json_incref(last.tree);
	self->first = atoi(at("packages/package1/cpu_list"));
	self->end = 2 * self->first;
}

/* Whatever happened, every name and number comes back as it was. */
FIXTURE_TEARDOWN(hotplug)
{
	EXPECT_EQ(0, set_online(self->first, self->end, true));
	EXPECT_EQ(0, differences_from_tool());
	EXPECT_TRUE(json_equal(self->before, last.tree));
}

TEST_F(hotplug, a_cache_keeps_its_name_without_its_first_cpu)
{
	const char *l3 = strdup(at("cpus/cpu%u/l3", self->first));

	ASSERT_EQ(0, set_online(self->first, self->first + 1, false));
	EXPECT_TREE_IS_RIGHT();
	EXPECT_AT(ABSENT, "cpus/cpu%u", self->first);
	EXPECT_AT(l3, "cpus/cpu%u/l3", self->first + 1);
}

TEST_F(hotplug, a_whole_package_goes_and_returns_last_cpu_first)
{
	int open_file = open(format(TOPOPROBE_TREE "/cpus/cpu%u/l3/cpu_list", self->first),
			     O_RDONLY);
	char text[16];

	ASSERT_LE(0, open_file);
	ASSERT_EQ(0, set_online(self->first, self->end, false));
	EXPECT_TREE_IS_RIGHT();
	EXPECT_AT(ABSENT, "packages/package1");
	EXPECT_EQ(ENODEV, read(open_file, text, sizeof(text)) < 0 ? errno : 0);

	ASSERT_EQ(0, set_online(self->end - 1, self->end, true));
	EXPECT_TREE_IS_RIGHT();
}

TEST_F(hotplug, a_package_that_was_offline_at_load_appears)
{
	ASSERT_EQ(0, set_online(self->first, self->end, false));
	module_unload("topoprobe");
	EXPECT_EQ(-1, access(TOPOPROBE_TREE, F_OK));
	module_load("topoprobe", "");
	EXPECT_TREE_IS_RIGHT();
}

TEST_F(hotplug, a_loaded_topology_stays_as_it_was)
{
	struct topoprobe_topology *topology;
	cpu_set_t only = {};

	ASSERT_EQ(0, set_online(self->first, self->first + 1, false));
	ASSERT_EQ(0, topoprobe_topology_load(&topology));
	ASSERT_EQ(0, set_online(self->first, self->first + 1, true));
	CPU_SET(self->first, &only);
	ASSERT_EQ(0, sched_setaffinity(0, sizeof(only), &only));

	EXPECT_EQ(NULL, topoprobe_cpu(topology, self->first));
	EXPECT_EQ(NULL, topoprobe_domain_of(topology, TOPOPROBE_PACKAGE, self->first));
	EXPECT_EQ(-ENODEV, topoprobe_current_package(topology));
}

static atomic_uint loads, wrong_loads;
static atomic_bool stop;

static void *keep_reading(void *cpu)
{
	while (!stop) {
		struct topoprobe_topology *topology;
		unsigned int cpus;

		textfile_try(NULL, "cpus/cpu%u/l1d/cpu_list", *(unsigned int *)cpu);
		wrong_loads += !!topoprobe_topology_load(&topology);
		if (topology) {
			cpus = topoprobe_domain(topology, TOPOPROBE_MACHINE, 0)->cpu_count;
			wrong_loads += cpus + !topoprobe_cpu(topology, *(unsigned int *)cpu) !=
				       possible_cpus();
		}
		topoprobe_topology_free(topology);
		loads++;
	}
	return NULL;
}

TEST_F(hotplug, readers_meanwhile_get_whole_topologies)
{
	pthread_t reader;

	ASSERT_EQ(0, pthread_create(&reader, NULL, keep_reading, &self->first));
	for (int round = 0; round < 10 || loads < 100; round++)
		EXPECT_EQ(0, set_online(self->first, self->first + 1, round % 2));
	stop = true;
	pthread_join(reader, NULL);
	EXPECT_EQ(0, wrong_loads);
}

TEST_HARNESS_MAIN
