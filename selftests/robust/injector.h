/* SPDX-License-Identifier: GPL-2.0 */
/* Makes one operation fail, once. */
#ifndef SELFTESTS_ROBUST_INJECTOR_H
#define SELFTESTS_ROBUST_INJECTOR_H

#include <stdbool.h>

struct injector {
	/* Returns false if this kernel cannot do it. May be NULL. */
	bool (*prepare)(void);
	void (*fail)(unsigned int nth);
	/* Returns whether the failure happened. It will not happen later. */
	bool (*finish)(void);
};

/* PCI and MSR accesses, by anyone. */
extern const struct injector access_injector;
/* Slab allocations beneath a module's code, in this process and in CPU hotplug callbacks. */
extern const struct injector allocation_injector;

#endif
