/* SPDX-License-Identifier: GPL-2.0 */
/* Results as `stat` and `report` hold them: rows of counts, which formulas turn into figures. */
#ifndef CLI_SHEET_H
#define CLI_SHEET_H

#include "cli.h"
#include "count.h"
#include "name_table.h"
#include "output_name.h"
#include "plan.h"
#include "table.h"

enum scope { SCOPE_TOTAL, SCOPE_PACKAGE, SCOPE_BOX, SCOPE_THREAD };

struct row {
	enum scope scope;
	const struct tp_process *process;	/* that measured it, for a region */
	unsigned int number;			/* of the package or thread */
	const char *box;
	uint64_t calls, time_ns;
	uint64_t all_packages_ns;		/* in a total: their times, summed */
	uint64_t memory_peak, qpi_peak;		/* 0 if not known */
	struct tp_count cells[];		/* by event */
};

/* The rows of a region, or of all that `stat` watched. Once summed up, the total is first. */
struct section {
	char *region;
	struct row **rows;
	size_t count;
};

/* NaN if there is no number. */
struct figure {
	double value;
	enum tp_status status;
};

/* A plan with its compiled formulas. */
struct sheet {
	struct tp_plan *plan;
	struct formula *formulas;
};

/* sheet.c */

/* A row in which each event of its scope is unavailable so far. */
struct row *row_new(const struct tp_plan *plan, enum scope scope);

/* Adds the cells that apply to @row to a total. */
void row_accumulate(struct row *sum, const struct row *row, const struct tp_plan *plan);

/* Takes over @row. */
void section_add(struct section *section, struct row *row);

/*
 * Sorts the rows and puts @total first, which holds the threads' sums so far.
 * Its time becomes the longest of any package, if there is one.
 */
void section_sum_up(struct section *section, const struct tp_plan *plan, struct row *total);
void section_clear(struct section *section);

struct figure cell_figure(const struct tp_count *cell);

/* formula.c */

/* Compiles the plan's formulas. On failure, topoprobe_error() names the file and line. */
int sheet_init(struct sheet *sheet, struct tp_plan *plan);

/* Fills in a figure for each metric. */
void sheet_evaluate(const struct sheet *sheet, const struct row *row, struct figure *figures);

/* region_reader.c and region_merge.c */

struct regions {
	bool per_thread;		/* set before the first file: keep the threads' rows */
	bool one_run;			/* so that processes may well share a rank */
	struct sheet sheet;		/* without a plan until a file has a region */
	struct tp_notes notes;
	size_t count;
	struct section **sections;
	struct tp_name_table names, processes, ranks;
	unsigned int expected_ranks;
};

/* Returns 0 or a negative errno, with the file and line in topoprobe_error(). */
int regions_read(struct regions *regions, const char *path);
void regions_merge(struct regions *regions);

/* Each takes over what it is given. */
int regions_add_process(struct regions *regions, struct tp_process *process, uint64_t start_ns);
void regions_add_row(struct regions *regions, const char *region, struct row *row);

/* region_folder.c */

/* Has the next command's regions count these, into a new folder. NULL, with a note, if not. */
char *regions_ask_for(const char *groups, const char *events, struct tp_notes *notes);

/* Reads and merges what is in that folder, and removes it. */
void regions_collect(struct regions *regions, const char *folder);

/* sheet_print.c */

enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV };

struct printer {
	FILE *stream;
	enum format format;
	bool by_interval;	/* JSON then comes as one line for each result */
	bool started;
	bool shown_package;	/* some figure of one */
	unsigned int marks;	/* a bit for each status that has been shown */
};

/* An interval, which has no regions, or a summary. */
struct result {
	bool is_interval;
	double elapsed_s;
	const struct sheet *sheet;
	struct section *section;	/* NULL in a report */
	const struct regions *regions;	/* with all notes */
};

/* Takes --json or --csv. Exits if the other was given too. */
void printer_choose(struct printer *printer, enum format format);

/* Opens @pattern, which may have escapes or be "-". Returns an exit status. */
int printer_open(struct printer *printer, const char *pattern);
int printer_close(struct printer *printer);

void print_result(struct printer *printer, const struct result *result);

/* sheet_text.c */
void print_tables(struct printer *printer, const struct result *result);

#endif
