// SPDX-License-Identifier: GPL-2.0
/*
 * Prints the rate of the host's time-stamp counter, which is a guest's too.
 * On a busy host, the guest's own measurement can be wrong many times over.
 */
#include <stdio.h>
#include <time.h>
#include <unistd.h>
#include <x86intrin.h>

struct moment {
	double ticks, ms;
};

/* The closest of several pairs, as any one may be interrupted. */
static struct moment now(void)
{
	unsigned long long closest = -1;
	struct moment moment = { 0 };

	for (int i = 0; i < 100; i++) {
		unsigned long long before = __rdtsc(), spread;
		struct timespec time;

		clock_gettime(CLOCK_MONOTONIC_RAW, &time);
		spread = __rdtsc() - before;
		if (spread < closest) {
			closest = spread;
			moment.ticks = before + spread / 2;
			moment.ms = time.tv_sec * 1e3 + time.tv_nsec / 1e6;
		}
	}
	return moment;
}

int main(void)
{
	struct moment start = now(), end;

	usleep(20000);
	end = now();
	printf("%.0f\n", (end.ticks - start.ticks) / (end.ms - start.ms));
	return 0;
}
