// SPDX-License-Identifier: GPL-2.0
/* The guest is the machine that test.plan asks for. */
#include <cpuid.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <kselftest_harness.h>

TEST(runs_the_kernel_asked_for)
{
	const char *kernel = getenv("TEST_KERNEL");
	struct utsname name;

	ASSERT_EQ(0, uname(&name));
	if (!strcmp(kernel, "debug")) {
		ASSERT_NE(NULL, strstr(name.release, "-debug"));
	} else if (!strcmp(kernel, "newest")) {
		ASSERT_LT(0, strverscmp(name.release, "6.13"));
	} else {
		ASSERT_EQ(0, strncmp(name.release, kernel, strlen(kernel)));
		ASSERT_EQ('.', name.release[strlen(kernel)]);
	}
}

TEST(looks_like_a_bare_ivy_bridge)
{
	unsigned int eax, ebx, ecx, edx;

	__cpuid(1, eax, ebx, ecx, edx);
	EXPECT_EQ(0x306e4, eax);
	EXPECT_EQ(0, ecx >> 31);
}

TEST(has_a_node_for_each_socket)
{
	EXPECT_EQ(4, sysconf(_SC_NPROCESSORS_ONLN));
	EXPECT_EQ(0, access("/sys/devices/system/node/node1/cpu2", F_OK));
	EXPECT_NE(0, access("/sys/devices/system/node/node2", F_OK));
}

TEST(loads_modules_only_on_request)
{
	EXPECT_NE(0, access("/sys/module/msr/initstate", F_OK));
	ASSERT_EQ(0, system("modprobe msr"));
	EXPECT_EQ(0, access("/dev/cpu/3/msr", F_OK));
}

TEST_HARNESS_MAIN
