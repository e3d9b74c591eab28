// SPDX-License-Identifier: GPL-2.0
/* Two loops, of which one is bound by memory. Documentation/tutorial.md finds out which. */
#include <libtopoprobe.h>
#include <stdio.h>
#include <stdlib.h>

static void triad(double *a, const double *b, const double *c, long length)
{
#pragma omp parallel
	{
		topoprobe_region_begin("triad");
#pragma omp for
		for (long i = 0; i < length; i++)
			a[i] = b[i] + 3 * c[i];
		topoprobe_region_end("triad");
	}
}

static double series(long length)
{
	double sum = 0;

#pragma omp parallel
	{
		double part = 0;

		topoprobe_region_begin("series");
#pragma omp for
		for (long i = 1; i <= length; i++)
			part += 1 / ((double)i * i);
		topoprobe_region_end("series");
#pragma omp atomic
		sum += part;
	}
	return sum;
}

int main(int argc, char **argv)
{
	long length = argc > 1 ? strtol(argv[1], NULL, 10) : 8000000;
	double *a = calloc(length, 3 * sizeof(*a)), *b, *c, sum = 0;

	if (!a || length < 1)
		return EXIT_FAILURE;
	b = a + length;
	c = b + length;

	/* Each page goes to the package of the thread that touches it first. */
#pragma omp parallel for
	for (long i = 0; i < length; i++) {
		a[i] = 0;
		b[i] = 1;
		c[i] = 2;
	}

	for (int round = 0; round < 4; round++) {
		triad(a, b, c, length);
		sum = series(length);
	}
	printf("%g %.4f\n", a[0], sum);
	free(a);
	return EXIT_SUCCESS;
}
