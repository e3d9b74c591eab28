// SPDX-License-Identifier: LGPL-2.1-or-later
#include <libtopoprobe.h>

const char *topoprobe_version(void)
{
	return TOPOPROBE_VERSION;
}
