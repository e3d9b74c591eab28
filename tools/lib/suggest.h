/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds the name that a user most likely meant. */
#ifndef TP_SUGGEST_H
#define TP_SUGGEST_H

/* Set @typed and zero the rest, offer every name, then read @best. */
struct tp_suggestion {
	const char *typed;
	char best[128];		/* empty while no name is close enough */
	unsigned int distance;
};

void tp_suggest(struct tp_suggestion *suggestion, const char *name);

#endif
