// SPDX-License-Identifier: LGPL-2.1-or-later
#include <errno.h>
#include <stdlib.h>

#include "cpuid/decode.h"
#include "dump.h"
#include "error.h"
#include "lines.h"

#define MAX_LINE	4096
#define MAX_PREAMBLE	100	/* lines of other text above the first CPU */
#define MAX_ROWS	1024	/* for one CPU; today's have about 100 */
#define EXTENDED	0x80000000

struct row {
	u32 leaf, subleaf;
	struct tp_leaf value;
};

/* The rows of one CPU. */
struct block {
	unsigned int number, count;
	unsigned long last_line;
	struct row rows[MAX_ROWS];
};

struct parser {
	FILE *file;
	struct tp_dump_report *report;
	struct block *block, *previous;		/* each NULL or one of @blocks */
	struct block blocks[2];
	struct tp_processor processor;
	unsigned int design_count, cpu_count;
	bool seen[TP_DUMP_MAX_CPUS];
	struct tp_cpu cpus[TP_DUMP_MAX_CPUS];	/* by number */
	struct tp_design designs[TP_DUMP_MAX_CPUS];
};

static __printf(2, 3) int complain(struct parser *parser, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(parser->report->message, sizeof(parser->report->message), format, arguments);
	va_end(arguments);
	return -EINVAL;
}

static const struct row *find_row(const struct block *block, u32 leaf, u32 subleaf)
{
	for (const struct row *row = block->rows; row < block->rows + block->count; row++)
		if (row->leaf == leaf && row->subleaf == subleaf)
			return row;
	return NULL;
}

static struct tp_leaf read_leaf(const void *block, u32 leaf, u32 subleaf)
{
	const struct row *row = find_row(block, leaf, subleaf);

	return row ? row->value : (struct tp_leaf){};
}

static unsigned int rows_above(const struct block *block, u32 leaf)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < block->count; i++)
		count += block->rows[i].leaf > leaf;
	return count;
}

/* The leaf that a whole dump reaches. Some dumpers do leave out the very last one. */
static u32 leaf_to_reach(const struct block *block)
{
	struct tp_cpuid cpuid;
	bool sse2;

	tp_cpuid_open(&cpuid, read_leaf, block);
	if (cpuid.topoext)
		return 0x8000001e;
	if (cpuid.max_extended)
		return MIN(cpuid.max_extended - 1, 0x80000008);
	sse2 = tp_leaf(&cpuid, 1).edx & BIT(26);
	return sse2 ? EXTENDED : cpuid.max_basic;
}

/* Whether the dumper lists empty leaves too, so that a missing one was lost. */
static bool lists_every_leaf(const struct block *block)
{
	u32 leaf = 0;

	while (find_row(block, leaf, 0))
		leaf++;
	return leaf > 2 && rows_above(block, leaf) == rows_above(block, 0x10000000);
}

/* A dump that was cut between two lines still parses, so see where its last CPU ends. */
static int check_end(struct parser *parser)
{
	const struct block *block = parser->block;
	u32 last = 0;

	for (unsigned int i = 0; i < block->count; i++)
		last = MAX(last, block->rows[i].leaf);

	parser->report->line = block->last_line;
	if (parser->previous ? rows_above(parser->previous, last) <= 1 :
			       last >= leaf_to_reach(block))
		return 0;
	if (parser->previous || lists_every_leaf(block))
		return complain(parser, "the dump is cut short: CPU %u ends at leaf 0x%x",
				block->number, last);

	complain(parser, "the dump may be cut short: it ends at leaf 0x%x", last);
	return 0;
}

static int decode_block(struct parser *parser)
{
	struct tp_design *design = &parser->designs[parser->design_count];
	struct block *block = parser->block;
	struct tp_cpu *cpu = &parser->cpus[block->number];

	for (u32 leaf = 0; leaf <= 1; leaf++) {
		if (!find_row(block, leaf, 0)) {
			parser->report->line = block->last_line;
			return complain(parser, "the dump is cut short: CPU %u has no leaf %u",
					block->number, leaf);
		}
	}

	if (!parser->cpu_count++)
		tp_decode_processor(read_leaf, block, &parser->processor);
	tp_decode_cpu(read_leaf, block, design, &cpu->place);
	cpu->number = block->number;
	cpu->node = TP_NO_ID;

	while (memcmp(&parser->designs[cpu->design], design, sizeof(*design)))
		cpu->design++;
	if (cpu->design == parser->design_count)
		parser->design_count++;
	return 0;
}

static int start_block(struct parser *parser, unsigned long number)
{
	int error = parser->block ? decode_block(parser) : 0;

	if (error)
		return error;
	if (number >= TP_DUMP_MAX_CPUS)
		return complain(parser, "the limit is %u CPUs, numbered from 0", TP_DUMP_MAX_CPUS);
	if (parser->seen[number])
		return complain(parser, "CPU %lu comes a second time; give one dump at a time",
				number);

	parser->seen[number] = true;
	parser->previous = parser->block;
	parser->block = &parser->blocks[parser->cpu_count % 2];
	parser->block->number = number;
	parser->block->count = 0;
	parser->block->last_line = parser->report->line;
	return 0;
}

static int add_row(struct parser *parser, const struct row *row)
{
	struct block *block = parser->block;

	if (!block)
		return complain(parser, "registers come before the first \"CPU 0:\" line");
	if (block->count == MAX_ROWS)
		return complain(parser, "the limit is %u leaves for each CPU", MAX_ROWS);

	block->rows[block->count++] = *row;
	block->last_line = parser->report->line;
	return 0;
}

/* These take a word off the front of a line, and leave NULL if it is not there. */
static void take(const char **text, const char *word)
{
	size_t length = strlen(word);

	*text = *text && !strncmp(*text, word, length) ? *text + length : NULL;
}

static u32 take_hex(const char **text, const char *prefix, int least_digits)
{
	char *end;
	u32 value;

	take(text, prefix);
	if (!*text || !isxdigit((unsigned char)**text) || (*text)[1] == 'x') {
		*text = NULL;
		return 0;
	}
	value = strtoul(*text, &end, 16);
	*text = end - *text >= least_digits && end - *text <= 8 ? end : NULL;
	return value;
}

/* "0x00000004 0x01: eax=0x3c004122 ebx=0x01c0003f ecx=0x0000003f edx=0x00000000" */
static bool parse_row(const char *text, struct row *row)
{
	row->leaf = take_hex(&text, "0x", 1);
	row->subleaf = take_hex(&text, " 0x", 1);
	row->value.eax = take_hex(&text, ": eax=0x", 8);
	row->value.ebx = take_hex(&text, " ebx=0x", 8);
	row->value.ecx = take_hex(&text, " ecx=0x", 8);
	row->value.edx = take_hex(&text, " edx=0x", 8);
	return text && !*text;
}

/* "CPU 12:" */
static bool parse_heading(const char *text, unsigned long *number)
{
	char *end;

	take(&text, "cpu ");
	if (!text || !isdigit((unsigned char)*text))
		return false;
	*number = strtoul(text, &end, 10);
	return !strcmp(end, ":");
}

static int parse_line(struct parser *parser, const char *line)
{
	unsigned long number;
	struct row row;

	if (!*line)
		return 0;
	if (parse_row(line, &row))
		return add_row(parser, &row);
	if (parse_heading(line, &number))
		return start_block(parser, number);
	if (!strcmp(line, "cpu:")) {
		parser->report->one_of_many = true;
		return start_block(parser, 0);
	}

	if (!parser->block && parser->report->line <= MAX_PREAMBLE)
		return 0;
	if (!parser->block)
		return complain(parser, "this is no dump of `cpuid -r`: no \"CPU 0:\" line so far");
	if (!strncmp(line, "vendor_id", strlen("vendor_id")))
		return complain(parser, "this is cpuid's decoded output; run `cpuid -r`");
	if (feof(parser->file) && (line[0] == '0' || line[0] == 'c'))
		return complain(parser, "the dump is cut short in the middle of this line");
	return complain(parser, "expected \"CPU N:\" or \"0xLEAF 0xSUBLEAF: eax=0x... ebx=0x... %s",
			"ecx=0x... edx=0x...\" with 8 digits for each register");
}

/* Gives a line in lower case with single spaces between its words. Returns 0 at the end. */
static int read_line(struct parser *parser, char line[MAX_LINE])
{
	int status = tp_read_line(parser->file, line, MAX_LINE);
	size_t length = 0;

	parser->report->line++;
	if (status < 0)
		return complain(parser, "%s", topoprobe_error());

	/* Byte-order marks and no-break spaces count as blanks. */
	for (const char *c = line; *c; c++) {
		if (*c > ' ' && isascii(*c))
			line[length++] = tolower(*c);
		else if (length && line[length - 1] != ' ')
			line[length++] = ' ';
	}
	line[length - (length && line[length - 1] == ' ')] = '\0';
	return status;
}

static int parse(struct parser *parser)
{
	char line[MAX_LINE];
	int status;

	while ((status = read_line(parser, line)) > 0) {
		status = parse_line(parser, line);
		if (status)
			break;
	}
	if (status)
		return status;
	if (parser->block)
		return decode_block(parser) ?: check_end(parser);

	parser->report->line = 1;
	return complain(parser, "this is no dump of `cpuid -r`: it has no \"CPU 0:\" line");
}

static int build(const struct parser *parser, struct topoprobe_topology **topology)
{
	struct tp_snapshot *snapshot;
	struct tp_cpu *cpu;

	snapshot = calloc(1, tp_snapshot_size(parser->design_count, parser->cpu_count));
	if (!snapshot)
		return -ENOMEM;

	snapshot->design_count = parser->design_count;
	snapshot->cpu_count = parser->cpu_count;
	snapshot->processor = parser->processor;
	memcpy(snapshot->designs, parser->designs, parser->design_count * sizeof(*parser->designs));
	cpu = tp_snapshot_cpus(snapshot);
	for (unsigned int number = 0; number < TP_DUMP_MAX_CPUS; number++)
		if (parser->seen[number])
			*cpu++ = parser->cpus[number];
	return tp_topology_build(snapshot, topology);
}

int tp_dump_decode(FILE *file, struct topoprobe_topology **topology, struct tp_dump_report *report)
{
	/* Megabytes, of which only the pages in use are ever touched. */
	struct parser *parser = calloc(1, sizeof(*parser));
	int error;

	*report = (struct tp_dump_report){};
	if (!parser)
		return -ENOMEM;

	parser->file = file;
	parser->report = report;
	error = parse(parser) ?: build(parser, topology);
	free(parser);
	return error;
}
