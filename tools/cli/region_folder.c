// SPDX-License-Identifier: GPL-2.0
/* Gets the regions of a command that `stat` runs, through a temporary folder. */
#include <dirent.h>
#include <unistd.h>

#include "error.h"
#include "sheet.h"

/* The command may change its folder, so a group in a file goes by its full path. */
static void export_groups(const char *groups)
{
	char *rest = strdupa(groups), *list = NULL, *name, *path;

	while ((name = strsep(&rest, ","))) {
		if (!name[strspn(name, " ")])
			continue;
		path = tp_is_group_path(name) ? realpath(name, NULL) : NULL;
		cli_append(&list, path ?: name);
		free(path);
	}
	setenv("TOPOPROBE_GROUP", list ?: "", true);
	free(list);
}

char *regions_ask_for(const char *groups, const char *events, struct tp_notes *notes)
{
	char path[PATH_MAX], *folder, *chosen = getenv("TOPOPROBE_OUTPUT");

	export_groups(groups);
	setenv("TOPOPROBE_EVENTS", events, true);
	if (chosen && chosen[0]) {
		tp_note(notes, "regions go to %s, for 'topoprobe report'", chosen);
		return NULL;
	}

	snprintf(path, sizeof(path), "%s/topoprobe-XXXXXX", getenv("TMPDIR") ?: "/tmp");
	folder = mkdtemp(path) ? realpath(path, NULL) : NULL;
	if (!folder) {
		tp_note(notes, "regions are not measured: %s: %s", path, strerror(errno));
		unsetenv("TOPOPROBE_GROUP");
		unsetenv("TOPOPROBE_EVENTS");
		return NULL;
	}
	chosen = cli_allocated(tp_pattern_in(folder, "%H-%I"));
	setenv("TOPOPROBE_OUTPUT", chosen, true);
	free(chosen);
	return folder;
}

static int is_visible(const struct dirent *entry)
{
	return entry->d_type != DT_DIR && entry->d_name[0] != '.';
}

void regions_collect(struct regions *regions, const char *folder)
{
	struct dirent **entries = NULL;
	char path[PATH_MAX];
	int i, count;

	if (!folder || !rmdir(folder))
		return;

	regions->one_run = true;
	count = scandir(folder, &entries, is_visible, versionsort);
	for (i = 0; i < count; i++) {
		snprintf(path, sizeof(path), "%s/%s", folder, entries[i]->d_name);
		if (regions_read(regions, path))
			tp_note(&regions->notes, "regions are missing: %s", topoprobe_error());
		unlink(path);
		free(entries[i]);
	}
	free(entries);
	rmdir(folder);
	regions_merge(regions);
}
