// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stdlib.h>

#include "peer.h"
#include "xeon.h"

void choose_memory_events(void)
{
	static char *const variables[] = {
		"TOPOPROBE_GROUP=memory", "TOPOPROBE_OUTPUT=/dev/null",
		"LIKWID_EVENTS=" LIKWID_MEMORY_EVENTS, "LIKWID_MODE=0", "LIKWID_FORCE=1",
		"LIKWID_THREADS=0", "LIKWID_FILEPATH=/tmp/likwid-markers", NULL
	};

	stay_on_first_cpu();
	for (char *const *variable = variables; *variable; variable++)
		putenv(*variable);
}

void save_likwids_topology(void)
{
	const char *output;

	if (shell(&output, "f=/etc/likwid_topo.cfg; test -e $f || likwid-genTopoCfg -o $f"))
		errx(1, "%s", output);
}
