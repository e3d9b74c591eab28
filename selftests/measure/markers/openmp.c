// SPDX-License-Identifier: GPL-2.0
/* Knows only LIKWID. Steps the model by 3 x 1000 in "inner", and by 3 x 200 more in "outer". */
#include <likwid-marker.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

static void step_together(int steps)
{
#pragma omp barrier
#pragma omp single
	{
		FILE *control = fopen("/proc/xeon_model/control", "w");

		if (!control || fprintf(control, "step %d\n", steps) < 0 || fclose(control))
			exit(EXIT_FAILURE);
	}
}

static void work(void)
{
	LIKWID_MARKER_START("inner");
	step_together(77);
	LIKWID_MARKER_STOP("inner");
#pragma omp barrier
	LIKWID_MARKER_RESET("inner");

	for (int round = 0; round < 3; round++) {
		step_together(50);
		LIKWID_MARKER_START("outer");
		step_together(200);
		LIKWID_MARKER_START("inner");
		step_together(1000);
		LIKWID_MARKER_STOP("inner");
		LIKWID_MARKER_STOP("outer");
	}
}

int main(void)
{
	LIKWID_MARKER_INIT;
#pragma omp parallel
	{
		int count = 32, calls = 0;
		double events[32], seconds = 0;

		likwid_pinThread(omp_get_thread_num());
		LIKWID_MARKER_THREADINIT;
		LIKWID_MARKER_REGISTER("outer");
		LIKWID_MARKER_REGISTER("inner");
		work();
		LIKWID_MARKER_GET("inner", &count, events, &seconds, &calls);
		printf("cpu %d: %d calls, %s\n", likwid_getProcessorId(), calls,
		       seconds >= 0.002 && count > 1 ? "measured" : "not measured");
	}
	LIKWID_MARKER_SWITCH;
	LIKWID_MARKER_CLOSE;
	return EXIT_SUCCESS;
}
