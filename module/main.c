// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

static int __init topoprobe_init(void)
{
	return 0;
}

static void __exit topoprobe_exit(void)
{
}

module_init(topoprobe_init);
module_exit(topoprobe_exit);

MODULE_DESCRIPTION("Processor topology and Xeon uncore counters");
MODULE_LICENSE("GPL");
MODULE_VERSION(TOPOPROBE_VERSION);
MODULE_SOFTDEP("pre: intel_uncore");
