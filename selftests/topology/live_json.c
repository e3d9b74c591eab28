// SPDX-License-Identifier: GPL-2.0
/* The tree against the tool's JSON, file by file. */
#include <err.h>
#include <ftw.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "decoded.h"
#include "live.h"

static bool with_nodes;
static int differences;
static size_t files;

static size_t count_values(json_t *node)
{
	size_t count = !json_is_object(node);
	const char *name;
	json_t *child;

	json_object_foreach(node, name, child)
		count += count_values(child);
	return count;
}

static bool is_in_json(const char *path, const char *name)
{
	static const char *const folders[] = { "processor/", "topology/", "cpus/", "caches/" };

	if (!strcmp(name, "node") || !strcmp(name, "nodes") || !strncmp(path, "nodes/", 6))
		return with_nodes;
	for (size_t i = 0; i < sizeof(folders) / sizeof(*folders); i++)
		if (!strncmp(path, folders[i], strlen(folders[i])))
			return true;
	/* A package that is offline keeps its folder, for its totals. */
	return !strcmp(name, "cpu_list") && *textfile_read("%s", path);
}

static int compare_file(const char *file, const struct stat *status, int type, struct FTW *place)
{
	const char *path = file + sizeof(TOPOPROBE_TREE), *value;
	char target[PATH_MAX] = "";

	(void)status;
	if (type == FTW_D || !is_in_json(path, file + place->base))
		return 0;

	value = readlink(file, target, sizeof(target) - 1) > 0 ? basename(target) :
								 textfile_read("%s", file);
	if (strcmp(value, at("%s", path))) {
		warnx("%s is \"%s\", and \"%s\" in the JSON", path, value, at("%s", path));
		differences++;
	}
	files++;
	return 0;
}

static int compare_tree(const char *command, bool nodes)
{
	with_nodes = nodes;
	differences = 0;
	files = 0;
	if (run("%s", command))
		errx(1, "%s: %s", command, last.errors);
	if (nftw(TOPOPROBE_TREE, compare_file, 8, FTW_PHYS))
		err(1, TOPOPROBE_TREE);
	if (files == count_values(last.tree))
		return differences;

	warnx("the tree has %zu values, and the JSON %zu", files, count_values(last.tree));
	return differences + 1;
}

int differences_from_tool(void)
{
	return compare_tree("topoprobe topology --json", true);
}

int differences_from_dump(void)
{
	return compare_tree("cpuid -r | topoprobe topology --json --dump -", false);
}
