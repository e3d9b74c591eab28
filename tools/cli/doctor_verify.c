// SPDX-License-Identifier: GPL-2.0
/*
 * Streams a known number of bytes, and compares the totals with that and with perf.
 *
 * Passes of non-temporal stores and of loads take turns on one buffer. The
 * stores go straight to memory and evict each line, so that every load misses.
 * A pass is judged in its own direction only, as the directory that tracks
 * other sockets' copies adds traffic in the other.
 */
#include <emmintrin.h>
#include <errno.h>
#include <libtopoprobe/topology.h>
#include <linux/mempolicy.h>
#include <math.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "doctor_perf.h"
#include "doctor.h"

#define MAX_BUFFER		(128 << 20)
#define MAX_NODES		1024
#define IDLE_US			200000
#define STREAM_TOLERANCE	0.05
#define PERF_TOLERANCE		0.01
/* Of the streamed bytes. Beyond it, the changes in others' traffic could decide the verdict. */
#define MAX_BACKGROUND		0.25

enum direction { WRITE, READ, DIRECTIONS };

struct tally {
	uint64_t ours, perf, ns;
};

/* A NUMA node, and the packages that hold its memory: all, if firmware interleaves them. */
struct trial {
	struct topoprobe_device *device;
	unsigned int package_count, packages[CPU_SETSIZE];
	int node;
	struct perf_traffic perf[DIRECTIONS];
	uint64_t streamed, uncounted_ns;
	struct tally idle[DIRECTIONS], busy[DIRECTIONS];
	bool readings_begun, gap, absent;
};

/* Returns the package's ID if there is just one. */
static int subject_of(const struct trial *trial)
{
	return trial->package_count == 1 ? (int)trial->packages[0] : NO_PACKAGE;
}

#define unverified(trial, ...) \
	doctor_find("verify", subject_of(trial), VERDICT_UNVERIFIED, "Not verified: " __VA_ARGS__)

static struct tally read_tally(struct trial *trial, enum direction direction)
{
	const unsigned int flags = TOPOPROBE_TOTALS_MEMORY | TOPOPROBE_TOTALS_CHECK;
	struct tally now = { .ns = tp_now_ns() };
	uint64_t uncounted_ns = 0;

	for (unsigned int i = 0; i < trial->package_count; i++) {
		struct topoprobe_package package = {};
		struct topoprobe_value *value =
			direction == READ ? &package.memory_read : &package.memory_write;

		topoprobe_read_package(trial->device, flags, trial->packages[i], &package);
		trial->absent |= value->validity < TOPOPROBE_VALUE_GAP;
		now.ours += value->count;
		uncounted_ns += package.memory_read.uncounted_ns;
		uncounted_ns += package.memory_write.uncounted_ns;
	}
	now.perf = perf_traffic_bytes(&trial->perf[direction]);
	trial->gap |= trial->readings_begun && uncounted_ns != trial->uncounted_ns;
	trial->uncounted_ns = uncounted_ns;
	trial->readings_begun = true;
	return now;
}

static void add_since(struct trial *trial, enum direction direction, struct tally start,
		      struct tally *sum)
{
	struct tally end = read_tally(trial, direction);

	sum->ours += end.ours - start.ours;
	sum->perf += end.perf - start.perf;
	sum->ns += end.ns - start.ns;
}

static void stream(__m128i *buffer, size_t size, enum direction direction)
{
	const size_t words = size / sizeof(*buffer), words_per_line = 64 / sizeof(*buffer);

	if (direction == WRITE)
		for (size_t i = 0; i < words; i++)
			_mm_stream_si128(&buffer[i], _mm_set1_epi64x(i));
	else
		for (size_t i = 0; i < words; i += words_per_line)
			asm volatile("" : : "x"(buffer[i]));
	/* The pass must be over before the totals are read. */
	_mm_mfence();
}

static void measure(struct trial *trial, void *buffer, size_t size, uint64_t bytes)
{
	/* The first pass brings the pages in, which the kernel clears. */
	stream(buffer, size, WRITE);
	for (enum direction direction = 0; direction < DIRECTIONS; direction++) {
		struct tally start = read_tally(trial, direction);

		usleep(IDLE_US);
		add_since(trial, direction, start, &trial->idle[direction]);
	}
	for (; trial->streamed < bytes && !trial->absent; trial->streamed += size) {
		size = MIN(size, bytes - trial->streamed);
		for (enum direction direction = 0; direction < DIRECTIONS; direction++) {
			struct tally start = read_tally(trial, direction);

			stream(buffer, size, direction);
			add_since(trial, direction, start, &trial->busy[direction]);
		}
	}
}

static void judge(const struct trial *trial, enum direction direction)
{
	const struct tally *idle = &trial->idle[direction], *busy = &trial->busy[direction];
	const char *no_perf = trial->perf[direction].failure;
	double background = (double)idle->ours * busy->ns / idle->ns;
	double error = (busy->ours - background) / trial->streamed - 1;
	bool like_perf = fabs((double)busy->ours - busy->perf) <= PERF_TOLERANCE * busy->perf;
	bool right = fabs(error) <= STREAM_TOLERANCE && (no_perf || like_perf);
	char by_perf[64];

	if (background > MAX_BACKGROUND * trial->streamed) {
		unverified(trial, "other programs %s %s.", direction == READ ? "read" : "write",
			   cli_scaled(1e9 * idle->ours / idle->ns, "B/s").text);
		doctor_advise("Try again when the machine is idle.");
		return;
	}

	if (no_perf)
		snprintf(by_perf, sizeof(by_perf), "perf was not asked: %s", no_perf);
	else
		snprintf(by_perf, sizeof(by_perf), "perf counted %s", cli_size(busy->perf).text);
	doctor_find("verify", subject_of(trial), right ? VERDICT_OK : VERDICT_WRONG,
		    "%s %s and counted %s (%+.1f%% after idle traffic); %s.",
		    direction == READ ? "Read" : "Wrote", cli_size(trial->streamed).text,
		    cli_size(busy->ours).text, 100 * error, by_perf);
	doctor_attach("direction", json_string(direction == READ ? "read" : "write"));
	doctor_attach("streamed_bytes", json_integer(trial->streamed));
	doctor_attach("counted_bytes", json_integer(busy->ours));
	doctor_attach("idle_bytes", json_integer(background));
	doctor_attach("perf_bytes", no_perf ? json_null() : json_integer(busy->perf));
	if (right)
		return;
	doctor_advise("Unless the machine was busy or mirrors its memory, this total is wrong.");
	doctor_advise("Please send the maintainers a report:");
	doctor_advise("$ sudo topoprobe doctor --verify --report report");
}

static int run_on(const struct topoprobe_domain *domain)
{
	unsigned int limit = domain->cpus[domain->cpu_count - 1] + 1;
	cpu_set_t *cpus = cli_allocated(CPU_ALLOC(limit));
	int error;

	CPU_ZERO_S(CPU_ALLOC_SIZE(limit), cpus);
	for (unsigned int i = 0; i < domain->cpu_count; i++)
		CPU_SET_S(domain->cpus[i], CPU_ALLOC_SIZE(limit), cpus);
	error = sched_setaffinity(0, CPU_ALLOC_SIZE(limit), cpus);
	CPU_FREE(cpus);
	return error;
}

static int bind_to_node(void *buffer, size_t size, int node)
{
	const int bits = 8 * sizeof(long);
	unsigned long nodes[MAX_NODES / bits];

	if (node < 0)
		return 0;
	memset(nodes, 0, sizeof(nodes));
	nodes[node / bits] = 1UL << node % bits;
	return syscall(SYS_mbind, buffer, size, MPOL_BIND, nodes, MAX_NODES + 1, 0);
}

static void stream_and_judge(struct trial *trial, uint64_t bytes)
{
	size_t size = MIN(bytes, MAX_BUFFER);
	void *buffer = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (buffer == MAP_FAILED || bind_to_node(buffer, size, trial->node)) {
		unverified(trial, "no memory on node %d: %s.", trial->node, strerror(errno));
	} else {
		/* Fewer page walks, which read memory too. */
		madvise(buffer, size, MADV_HUGEPAGE);
		measure(trial, buffer, size, bytes);
		if (trial->absent || trial->gap)
			unverified(trial, "the memory totals are %s.",
				   trial->absent ? "not counting" : "counting with gaps");
		else
			for (enum direction direction = 0; direction < DIRECTIONS; direction++)
				judge(trial, direction);
	}
	if (buffer != MAP_FAILED)
		munmap(buffer, size);
}

static void add_package(struct trial *trial, const struct topoprobe_cpu *cpu)
{
	for (unsigned int i = 0; i < trial->package_count; i++)
		if (trial->packages[i] == cpu->package)
			return;
	if (trial->package_count == ARRAY_SIZE(trial->packages))
		return;

	trial->packages[trial->package_count++] = cpu->package;
	perf_traffic_add(&trial->perf[READ], "cas_count_read", cpu->number);
	perf_traffic_add(&trial->perf[WRITE], "cas_count_write", cpu->number);
}

static void verify_node(struct topoprobe_device *device, const struct topoprobe_topology *topology,
			const struct topoprobe_domain *node, uint64_t bytes)
{
	struct trial trial = { device, .node = -1 };

	/* A kernel without NUMA has no call to bind memory with. */
	if (topoprobe_domain_count(topology, TOPOPROBE_NODE) > 1)
		trial.node = node->id;
	for (unsigned int i = 0; i < node->cpu_count; i++)
		add_package(&trial, topoprobe_cpu(topology, node->cpus[i]));

	if (run_on(node))
		unverified(&trial, "this process may not run on the CPUs of node %d.", trial.node);
	else
		stream_and_judge(&trial, bytes);
	perf_traffic_close(&trial.perf[READ]);
	perf_traffic_close(&trial.perf[WRITE]);
}

void doctor_verify(struct topoprobe_device *device, unsigned int mebibytes)
{
	const struct topoprobe_domain *node;
	struct topoprobe_topology *topology;
	enum topoprobe_kind kind = TOPOPROBE_NODE;
	int error = topoprobe_topology_load(&topology);

	if (error) {
		doctor_find("verify", NO_PACKAGE, VERDICT_UNVERIFIED,
			    "Cannot read the topology: %s.", strerror(-error));
		return;
	}
	if (!topoprobe_domain_count(topology, kind))
		kind = TOPOPROBE_MACHINE;
	for (unsigned int i = 0; (node = topoprobe_domain(topology, kind, i)); i++)
		if (node->cpu_count)
			verify_node(device, topology, node, (uint64_t)mebibytes << 20);
	topoprobe_topology_free(topology);
}
