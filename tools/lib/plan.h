/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What to measure: the events and formulas of the groups and events that a user chose. */
#ifndef TP_PLAN_H
#define TP_PLAN_H

#include "event.h"
#include "util.h"

#define TP_MAX_GROUPS 32
#define TP_MAX_EVENTS 64
#define TP_MAX_METRICS 64
#define TP_MAX_NOTES 64
#define TP_NAME_SIZE 64
#define TP_NO_GROUP -1

struct tp_group {
	char name[TP_NAME_SIZE];
	char summary[128];
	bool unavailable;	/* on this processor; a note says why */
};

struct tp_plan_event {
	char name[TP_EVENT_SIZE];	/* in formulas and in the output */
	char text[TP_EVENT_SIZE];	/* the event itself */
	char unit[16];
	int group;
	bool per_thread;
	bool encoded;			/* false if this machine lacks its uncore */
	struct tp_encoding encoding;
};

struct tp_metric {
	char name[TP_NAME_SIZE];
	char unit[16];
	char formula[512];
	char origin[256];		/* PATH:LINE */
	int group;
};

/* Sentences about what is missing or doubtful, for the end of the output. */
struct tp_notes {
	unsigned int count;
	char *texts[TP_MAX_NOTES];
};

struct tp_plan {
	char generation[16];
	unsigned int group_count, event_count, metric_count;
	struct tp_notes notes;
	struct tp_group groups[TP_MAX_GROUPS];
	struct tp_plan_event events[TP_MAX_EVENTS];
	struct tp_metric metrics[TP_MAX_METRICS];
};

/* Adds a note, unless it is there already. */
__printf(2, 3) void tp_note(struct tp_notes *notes, const char *format, ...);

/* Returns NULL if memory ran out. */
struct tp_plan *tp_plan_new(const char *generation);
void tp_plan_free(struct tp_plan *plan);

/* Each takes a list with commas, as users type it. */
int tp_plan_choose_groups(struct tp_plan *plan, const char *list);
int tp_plan_choose_events(struct tp_plan *plan, const char *list);

/* These return an index, which is that of an equal entry if there is one. */
int tp_plan_add_group(struct tp_plan *plan, const char *name);
int tp_plan_add_event(struct tp_plan *plan, int group, const char *name, const char *text);
int tp_plan_add_metric(struct tp_plan *plan, int group, const char *name, const char *unit,
		       const char *formula, const char *origin);

/* Adds an event and encodes it. */
int tp_plan_count(struct tp_plan *plan, int group, const char *name, const char *text);

/* These return an index, or -1. */
int tp_plan_find_event(const struct tp_plan *plan, const char *name);
int tp_plan_find_metric(const struct tp_plan *plan, const char *name);

/* Copies @text into the array @field, or fails because the @what is too long. */
#define tp_set_text(field, text, what) tp_copy_text(field, sizeof(field), text, what)
int tp_copy_text(char *field, size_t size, const char *text, const char *what);

/* group_file.c */

/* What formulas know besides events and metrics. Ends with NULL. */
extern const char *const tp_row_variables[];

/* Whether @name has a slash or ends in ".group". */
bool tp_is_group_path(const char *name);

/* Adds the group of this name or path, and returns its index. */
int tp_plan_load_group(struct tp_plan *plan, const char *name);

/* Opens the text of a group and says where it is from, or fails with a suggestion. */
FILE *tp_open_group(const char *name, char *path, size_t path_size);

/* Visits the name of each group, the site's first. A name may come twice. */
void tp_each_group(void (*visit)(void *context, const char *name), void *context);

#endif
