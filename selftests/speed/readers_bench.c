// SPDX-License-Identifier: GPL-2.0
/* How often the hardware is read when many read at once. Needs the model's counts. */
#include <err.h>
#include <libtopoprobe.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "bench.h"
#include "xeon.h"

#define MAX_AGE_NS	1000000
#define MOST_READERS	32

static atomic_bool done;
static atomic_ulong readings;

static void *read_file(void *unused)
{
	int fd = open(TOPOPROBE_TREE "/packages/package0/memory_read_bytes", O_RDONLY);
	char text[32];

	for (; !done; readings++)
		if (pread(fd, text, sizeof(text), 0) <= 0)
			err(1, "reading the file");
	close(fd);
	return NULL;
}

static void *read_device(void *unused)
{
	const struct topoprobe_package *packages;
	struct topoprobe_device *device;

	if (topoprobe_open(&device, O_RDONLY))
		errx(1, "%s", topoprobe_error());
	for (; !done; readings++)
		if (topoprobe_read_totals(device, TOPOPROBE_TOTALS_MEMORY, MAX_AGE_NS,
					  &packages) < 0)
			errx(1, "%s", topoprobe_error());
	topoprobe_close(device);
	return NULL;
}

/* Every sweep reads each counter's low half once, and every tenth reads two registers more. */
static void measure(const char *name, void *(*reader)(void *), unsigned int nr_readers,
		    unsigned int counters)
{
	pthread_t threads[MOST_READERS];
	double milliseconds;
	uint64_t begun;

	done = false;
	readings = 0;
	xeon_do("recount");
	begun = bench_now_ns();
	for (unsigned int i = 0; i < nr_readers; i++)
		pthread_create(&threads[i], NULL, reader, NULL);
	sleep(2);
	done = true;
	for (unsigned int i = 0; i < nr_readers; i++)
		pthread_join(threads[i], NULL);
	milliseconds = (bench_now_ns() - begun) / 1e6;
	printf("  %-8s %2u readers: %6.1f readings and %.2f config reads per counter in each ms\n",
	       name, nr_readers, readings / milliseconds,
	       xeon_status("pci_reads") / milliseconds / counters);
}

int main(void)
{
	unsigned int channels = textfile_number("packages/package0/memory_channels");
	unsigned int packages = textfile_number("topology/packages");

	xeon_do("run");
	puts("Many readers: target one sweep per ms, with its checks 1.2 reads per counter");
	measure("file", read_file, 1, channels);
	measure("file", read_file, MOST_READERS, channels);
	measure("ioctl", read_device, 1, 2 * channels * packages);
	measure("ioctl", read_device, MOST_READERS, 2 * channels * packages);
	return 0;
}
