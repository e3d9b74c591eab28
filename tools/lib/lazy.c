// SPDX-License-Identifier: LGPL-2.1-or-later
#include <dlfcn.h>
#include <errno.h>
#include <string.h>

#include "lazy.h"

int tp_lazy_load(const char *soname, const struct tp_lazy_symbol *symbols)
{
	void *library = dlopen(soname, RTLD_LAZY | RTLD_LOCAL);

	if (!library)
		return -ELIBACC;

	for (; symbols->name; symbols++) {
		void *address = dlsym(library, symbols->name);

		if (!address)
			return -ELIBACC;
		memcpy(symbols->pointer, &address, sizeof(address));
	}
	return 0;
}
