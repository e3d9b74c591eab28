// SPDX-License-Identifier: GPL-2.0
#include "empty.h"

int empty_call(const char *name)
{
	return 0;
}
