// SPDX-License-Identifier: GPL-2.0
/* Runs in a guest whose emulator does not reveal itself. */
#include <kselftest_harness.h>

#include "xeon.h"

TEST(the_model_loads_only_where_it_sees_the_emulator)
{
	EXPECT_EQ(ENODEV, module_try_load("xeon_model", ""));
	EXPECT_NE(0, access(XEON_FILES, F_OK));
}

TEST_HARNESS_MAIN
