// SPDX-License-Identifier: LGPL-2.1-or-later
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "error.h"
#include "output_name.h"

struct expansion {
	const struct tp_process *process;
	char *name;
	size_t length;		/* goes on counting past PATH_MAX */
	bool has_rank, has_pid;
};

static bool get_number(const char *variable, unsigned int *number)
{
	const char *text = getenv(variable);
	size_t digits = text ? strspn(text, "0123456789") : 0;

	if (!digits || digits > 9 || text[digits])
		return false;
	*number = strtoul(text, NULL, 10);
	return true;
}

void tp_identify_process(struct tp_process *process)
{
	/* Slurm comes last: under mpirun, its variables describe the launcher. */
	static const char *const launchers[][2] = {
		{ "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE" },
		{ "MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE" },
		{ "PMI_RANK", "PMI_SIZE" },
		{ "PMIX_RANK", "SLURM_STEP_NUM_TASKS" },
		{ "SLURM_PROCID", "SLURM_STEP_NUM_TASKS" },
	};
	size_t i;

	gethostname(process->host, sizeof(process->host));
	snprintf(process->job, sizeof(process->job), "%s",
		 getenv("SLURM_JOB_ID") ?: getenv("PBS_JOBID") ?: getenv("LSB_JOBID") ?: "0");
	process->pid = getpid();
	process->rank = 0;
	process->ranks = 0;
	for (i = 0; i < ARRAY_SIZE(launchers); i++) {
		if (get_number(launchers[i][0], &process->rank)) {
			get_number(launchers[i][1], &process->ranks);
			break;
		}
	}
}

static void put(struct expansion *expansion, char c)
{
	if (expansion->length < PATH_MAX)
		expansion->name[expansion->length] = c;
	expansion->length++;
}

/* The text of an escape, or NULL for an unknown one. */
static const char *escape_text(struct expansion *expansion, char letter, char number[16])
{
	const struct tp_process *process = expansion->process;
	unsigned int value;

	switch (letter | ('a' - 'A')) {
	case 'h':
		return process->host;
	case 'j':
		return process->job;
	case 'p':
		value = process->threads;
		break;
	case 'i':
		value = process->pid;
		expansion->has_pid = true;
		break;
	case 'r':
		value = process->rank;
		expansion->has_rank = true;
		break;
	default:
		return NULL;
	}
	snprintf(number, 16, "%u", value);
	return number;
}

static void expand(struct expansion *expansion, const char *pattern)
{
	const char *letter, *text;
	unsigned long width;
	char number[16];

	for (; *pattern; pattern++) {
		letter = pattern + 1 + strspn(pattern + 1, "0123456789");
		text = *pattern == '%' ? escape_text(expansion, *letter, number) : NULL;
		if (!text) {
			put(expansion, *pattern);
			pattern += !strncmp(pattern, "%%", 2);
			continue;
		}

		width = strtoul(pattern + 1, NULL, 10);
		for (width = MIN(width, PATH_MAX); width > strlen(text); width--)
			put(expansion, '0');
		for (; *text; text++)
			put(expansion, *text == '/' ? '_' : *text);
		pattern = letter;
	}
}

/* Ends the name, and checks it against the limits of the whole and of each part. */
static bool fits(struct expansion *expansion)
{
	const char *part = expansion->name;

	if (expansion->length >= PATH_MAX)
		return false;
	expansion->name[expansion->length] = '\0';
	for (; *part; part += strcspn(part, "/")) {
		part += strspn(part, "/");
		if (strcspn(part, "/") > NAME_MAX)
			return false;
	}
	return true;
}

int tp_output_name(const char *pattern, const struct tp_process *process, char name[PATH_MAX])
{
	struct expansion expansion = { .process = process, .name = name };
	const char *suffix = "";
	struct stat status;

	expand(&expansion, pattern);
	if (!expansion.has_pid && process->forked)
		suffix = ".%I";
	else if (!expansion.has_pid && !expansion.has_rank && process->rank)
		suffix = ".%R";

	/* Pipes and devices can be shared. */
	if (suffix[0] && fits(&expansion) && (stat(name, &status) || S_ISREG(status.st_mode)))
		expand(&expansion, suffix);
	if (!fits(&expansion))
		return tp_fail(-ENAMETOOLONG, "the output name '%.100s' expands to too long a name",
			       pattern);
	return 0;
}

char *tp_pattern_in(const char *folder, const char *pattern)
{
	char *joined = malloc(2 * strlen(folder) + strlen(pattern) + 2), *end = joined;

	if (!joined)
		return NULL;
	for (; *folder; folder++)
		end += sprintf(end, *folder == '%' ? "%%%c" : "%c", *folder);
	sprintf(end, "/%s", pattern);
	return joined;
}
