/* SPDX-License-Identifier: GPL-2.0 */
/* Both libraries, set to count the memory traffic of CPU 0's package. */
#ifndef MEASURE_PEER_H
#define MEASURE_PEER_H

/* Reads and writes of a Haswell's four channels, and none of the core events of its MEM group. */
#define LIKWID_CHANNEL(n)	"CAS_COUNT_RD:MBOX" #n "C0,CAS_COUNT_WR:MBOX" #n "C1"
#define LIKWID_MEMORY_EVENTS \
	LIKWID_CHANNEL(0) "," LIKWID_CHANNEL(1) "," LIKWID_CHANNEL(4) "," LIKWID_CHANNEL(5)

/* Moves to CPU 0, and sets each library's variables. LIKWID gets direct access, its fastest. */
void choose_memory_events(void);

/* LIKWID then starts sooner. Without it, its direct mode crashes in a guest with one socket. */
void save_likwids_topology(void);

#endif
