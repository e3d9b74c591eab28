// SPDX-License-Identifier: LGPL-2.1-or-later
#include "suggest.h"
#include "util.h"

#define NAME_SIZE sizeof(((struct tp_suggestion *)0)->best)

static bool same(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours, ignoring case. */
static unsigned int edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
	unsigned char cost[NAME_SIZE][NAME_SIZE];

	for (size_t i = 0; i <= a_length; i++) {
		for (size_t j = 0; j <= b_length; j++) {
			int least;

			if (!i || !j) {
				cost[i][j] = i + j;
				continue;
			}
			least = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
			least = MIN(least, cost[i - 1][j - 1] + !same(a[i - 1], b[j - 1]));
			if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
				least = MIN(least, cost[i - 2][j - 2] + 1);
			cost[i][j] = least;
		}
	}
	return cost[a_length][b_length];
}

void tp_suggest(struct tp_suggestion *suggestion, const char *name)
{
	size_t typed_length = strlen(suggestion->typed), length = strlen(name);
	unsigned int distance, allowed = typed_length / 3 + 1;

	if (typed_length >= NAME_SIZE || length >= NAME_SIZE)
		return;

	distance = edit_distance(suggestion->typed, typed_length, name, length);
	if (typed_length >= 3 && !strncasecmp(suggestion->typed, name, typed_length))
		distance = MIN(distance, 1);
	if (distance > allowed || (suggestion->best[0] && distance >= suggestion->distance))
		return;

	memcpy(suggestion->best, name, length + 1);
	suggestion->distance = distance;
}
