// SPDX-License-Identifier: LGPL-2.1-or-later
/* Finds and reads group files. Documentation/groups.md describes them. */
#include <dirent.h>
#include <limits.h>
#include <stdlib.h>

#include "error.h"
#include "lines.h"
#include "plan.h"

#define SUFFIX ".group"

/* tools/groups/, built in so that a region's start opens no file. */
static const struct built_in {
	const char *name, *text;
} built_ins[] = {
#include "built_in_groups.h"
};

const char *const tp_row_variables[] = {
	"time", "package_time", "calls", "memory_peak", "qpi_peak", NULL
};

struct reader {
	struct tp_plan *plan;
	int group;
	bool versioned;
	bool applies;	/* the present section is for this processor */
	bool named;	/* some section has named this processor */
};

/* Copies the next folder of the site's groups from @rest, which starts as NULL. */
static bool next_folder(const char **rest, char folder[PATH_MAX])
{
	size_t length;

	if (!*rest)
		*rest = secure_getenv("TOPOPROBE_GROUP_PATH") ?: TOPOPROBE_SYSCONFDIR "/groups";
	*rest += strspn(*rest, ":");
	length = strcspn(*rest, ":");
	snprintf(folder, PATH_MAX, "%.*s", (int)length, *rest);
	*rest += length;
	return length;
}

/* The length of a file's name without the suffix. */
static size_t stem_length(const char *file)
{
	const char *dot = strrchr(file, '.');

	return dot && !strcmp(dot, SUFFIX) ? (size_t)(dot - file) : strlen(file);
}

bool tp_is_group_path(const char *name)
{
	return strchr(name, '/') || name[stem_length(name)];
}

static int is_group_file(const struct dirent *entry)
{
	return entry->d_name[0] != '.' && entry->d_name[stem_length(entry->d_name)];
}

void tp_each_group(void (*visit)(void *context, const char *name), void *context)
{
	const char *rest = NULL;
	struct dirent **entries;
	char folder[PATH_MAX];
	int i, count;

	while (next_folder(&rest, folder)) {
		count = scandir(folder, &entries, is_group_file, alphasort);
		for (i = 0; i < count; i++) {
			entries[i]->d_name[stem_length(entries[i]->d_name)] = '\0';
			visit(context, entries[i]->d_name);
			free(entries[i]);
		}
		if (count >= 0)
			free(entries);
	}
	for (i = 0; i < (int)ARRAY_SIZE(built_ins); i++)
		visit(context, built_ins[i].name);
}

static void offer_group(void *suggestion, const char *name)
{
	tp_suggest(suggestion, name);
}

static FILE *opened(FILE *file, const char *path)
{
	if (!file)
		tp_fail(-errno, "%s: %s", path, strerror(errno));
	return file;
}

FILE *tp_open_group(const char *name, char *path, size_t path_size)
{
	struct tp_suggestion suggestion = { .typed = name };
	const struct built_in *group;
	const char *rest = NULL;
	char folder[PATH_MAX];
	FILE *file;

	if (tp_is_group_path(name)) {
		snprintf(path, path_size, "%s", name);
		return opened(fopen(name, "re"), path);
	}

	while (next_folder(&rest, folder)) {
		if ((size_t)snprintf(path, path_size, "%s/%s" SUFFIX, folder, name) >= path_size)
			continue;
		file = fopen(path, "re");
		if (file || (errno != ENOENT && errno != ENOTDIR && errno != ENAMETOOLONG))
			return opened(file, path);
	}

	for (group = built_ins; group < built_ins + ARRAY_SIZE(built_ins); group++) {
		if (strcasecmp(name, group->name))
			continue;
		snprintf(path, path_size, "(built in)/%s" SUFFIX, group->name);
		return opened(fmemopen((void *)group->text, strlen(group->text), "r"), path);
	}

	tp_each_group(offer_group, &suggestion);
	tp_fail_unknown("group", &suggestion);
	return NULL;
}

static int check_name(const char *name)
{
	if (!isalpha((unsigned char)name[0]) || name[strspn(name, TP_WORD_CHARACTERS)])
		return tp_fail(-EINVAL, "bad name '%s': use a letter, then letters, digits and '_'",
			       name);
	for (const char *const *variable = tp_row_variables; *variable; variable++)
		if (!strcmp(name, *variable))
			return tp_fail(-EINVAL, "the name '%s' is reserved", name);
	return 0;
}

/* event NAME [= EVENT] */
static int read_event(struct reader *reader, struct tp_line *line)
{
	char *text = line->text, *name = tp_trim(strsep(&text, "="));

	return check_name(name) ?:
	       tp_plan_count(reader->plan, reader->group, name, text ? tp_trim(text) : name);
}

/* metric NAME [UNIT] = FORMULA */
static int read_metric(struct reader *reader, struct tp_line *line)
{
	char *formula = line->text, *unit = strsep(&formula, "="), *name = tp_next_word(&unit);
	char origin[PATH_MAX + 16];

	if (!formula || !tp_trim(formula)[0])
		return tp_fail(-EINVAL, "a metric is written 'metric NAME [UNIT] = FORMULA'");
	snprintf(origin, sizeof(origin), "%s:%u", line->path, line->number);
	return check_name(name) ?: tp_plan_add_metric(reader->plan, reader->group, name,
						      tp_trim(unit), tp_trim(formula), origin);
}

static int read_summary(struct reader *reader, struct tp_line *line)
{
	return tp_set_text(reader->plan->groups[reader->group].summary, line->text, "summary");
}

static int read_include(struct reader *reader, struct tp_line *line)
{
	struct tp_group *groups = reader->plan->groups;
	int included = tp_plan_load_group(reader->plan, line->text);

	if (included >= 0 && groups[included].unavailable) {
		groups[reader->group].unavailable = true;
		tp_note(&reader->plan->notes, "%s: there is no figure without %s",
			groups[reader->group].name, groups[included].name);
	}
	return included;
}

static int read_note(struct reader *reader, struct tp_line *line)
{
	tp_note(&reader->plan->notes, "%s: %s", reader->plan->groups[reader->group].name,
		line->text);
	return 0;
}

static int read_unavailable(struct reader *reader, struct tp_line *line)
{
	reader->plan->groups[reader->group].unavailable = true;
	return read_note(reader, line);
}

/* [GENERATION...] */
static int read_section(struct reader *reader, char *text)
{
	static const char *const words[] = { "all", "other", "snbep", "ivbep", "hswep", "bdx" };
	size_t i, length = strlen(text);
	bool ours;

	if (text[length - 1] != ']' || length == 2)
		return tp_fail(-EINVAL, "a section is written '[GENERATION...]'");
	text[length - 1] = '\0';
	text = tp_trim(text + 1);

	for (reader->applies = false; *text;) {
		struct tp_suggestion suggestion = { .typed = tp_next_word(&text) };

		for (i = 0; i < ARRAY_SIZE(words) && strcasecmp(suggestion.typed, words[i]); i++)
			tp_suggest(&suggestion, words[i]);
		if (i == ARRAY_SIZE(words))
			return tp_fail_unknown("generation", &suggestion);

		ours = !strcmp(words[i], reader->plan->generation);
		reader->named |= ours;
		reader->applies |= ours || !strcmp(words[i], "all") ||
				   (!strcmp(words[i], "other") && !reader->named);
	}
	return 0;
}

static int read_line(void *context, struct tp_line *line)
{
	static const struct keyword {
		const char *name;
		int (*read)(struct reader *reader, struct tp_line *line);
	} keywords[] = {
		{ "summary", read_summary },	{ "event", read_event },
		{ "metric", read_metric },	{ "include", read_include },
		{ "note", read_note },		{ "unavailable", read_unavailable },
	};
	struct tp_suggestion suggestion = {};
	const struct keyword *keyword;
	struct reader *reader = context;
	int result;

	line->text = tp_cut_comment(line->text);
	if (reader->versioned && line->text[0] == '[')
		return read_section(reader, line->text);

	suggestion.typed = tp_next_word(&line->text);
	if (!reader->versioned) {
		reader->versioned = true;
		if (strcasecmp(suggestion.typed, "version") || strcmp(line->text, "1"))
			return tp_fail(-EINVAL, "a group file starts with 'version 1'");
		return 0;
	}

	for (keyword = keywords; keyword < keywords + ARRAY_SIZE(keywords); keyword++) {
		tp_suggest(&suggestion, keyword->name);
		if (strcasecmp(suggestion.typed, keyword->name))
			continue;
		if (!line->text[0])
			return tp_fail(-EINVAL, "nothing follows '%s'", keyword->name);
		if (!reader->applies || reader->plan->groups[reader->group].unavailable)
			return 0;
		result = keyword->read(reader, line);
		return MIN(result, 0);
	}
	return tp_fail_unknown("keyword", &suggestion);
}

int tp_plan_load_group(struct tp_plan *plan, const char *name)
{
	struct reader reader = { .plan = plan, .applies = true };
	unsigned int groups_before = plan->group_count;
	char path[PATH_MAX], *file_name;
	FILE *file;
	int error;

	file = tp_open_group(name, path, sizeof(path));
	if (!file)
		return -EINVAL;

	file_name = basename(path);
	reader.group = tp_plan_add_group(plan, strndupa(file_name, stem_length(file_name)));
	if (plan->group_count == groups_before) {
		fclose(file);
		return reader.group;
	}

	error = tp_each_line(file, path, read_line, &reader);
	if (!error && !reader.versioned)
		error = tp_fail(-EINVAL, "%s:1: the group is empty", path);
	return error ?: reader.group;
}
