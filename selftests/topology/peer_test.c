// SPDX-License-Identifier: GPL-2.0
/* TLBs and leaf 2's table, against the `cpuid` program's reading of the same registers. */
#include <kselftest_harness.h>

#include "decoded.h"

enum { PAGE_4K = 1, PAGE_2M = 2, PAGE_4M = 4, PAGE_1G = 8 };

/* What cpuid does not say is 0. */
struct tlb {
	const char *type;
	int level, entries, ways, pages;
};

struct listing {
	struct tlb tlbs[32];
	int count;
};

static int pages_in(const char *text)
{
	return (strstr(text, "4K") ? PAGE_4K : 0) | (strstr(text, "2M") ? PAGE_2M : 0) |
	       (strstr(text, "4M") ? PAGE_4M : 0) | (strstr(text, "1G") ? PAGE_1G : 0);
}

static const char *type_in(const char *text)
{
	static const char *const types[] = { "instruction", "load", "store", "data" };

	for (size_t i = 0; i < ARRAY_SIZE(types); i++)
		if (strstr(text, types[i]))
			return types[i];
	return "unified";
}

/* The number that ends where @unit starts, or 0. */
static double number_before(const char *text, const char *unit)
{
	const char *start = strstr(text, unit);

	while (start && start > text && strchr("0123456789.", start[-1]))
		start--;
	return start ? atof(start) : 0;
}

/* The number in "= 0x40 (64)". */
static int in_parentheses(const char *line)
{
	return atoi(strrchr(line, '(') + 1);
}

/* "0x03: data TLB: 4K pages, 4-way, 64 entries" */
static void read_descriptor(const char *line, struct listing *listing)
{
	struct tlb tlb = {
		.type = type_in(line),
		.entries = number_before(line, " entries"),
		.ways = number_before(line, "-way"),
		.pages = pages_in(line),
	};

	/* Intel's manual calls 0x02 fully associative, and gives 0xc3 a second array. */
	if (strstr(line, "fully") || strstr(line, "0x02:"))
		tlb.ways = tlb.entries;
	if (strstr(line, "0xc3:"))
		listing->tlbs[listing->count++] = (struct tlb){ "unified", 2, 16, 4, PAGE_1G };
	listing->tlbs[listing->count++] = tlb;
}

/* One line of a subleaf of 0x18. cpuid 20230120 adds 1 to the level, so that is left out. */
static void read_leaf_18(const char *line, struct tlb *tlb, struct listing *listing)
{
	if (strstr(line, "entries supported") && strstr(line, "true"))
		tlb->pages |= pages_in(line);
	else if (strstr(line, "ways of"))
		tlb->ways = in_parentheses(line);
	else if (strstr(line, "number of sets"))
		tlb->entries = tlb->ways * in_parentheses(line);
	else if (strstr(line, "cache type"))
		tlb->type = strstr(line, "invalid") ? NULL : type_in(line);
	else if (strstr(line, "fully associative") && tlb->type && tlb->entries)
		listing->tlbs[listing->count++] = *tlb;
}

/* "data # entries = 0x60 (96)", then "data associativity = 8 to 15-way (6)". */
static void read_amd(const char *line, struct tlb *tlb, struct listing *listing)
{
	const char *value = strchr(line, '=') + 1;

	tlb->type = type_in(line);
	if (strstr(line, "# entries")) {
		tlb->entries = in_parentheses(line);
		return;
	}

	tlb->ways = strstr(value, "direct") ? 1 : strtol(value, NULL, 0);
	if (strstr(value, "full") || tlb->ways == 0xff)
		tlb->ways = tlb->entries;
	if (tlb->entries && in_parentheses(line))
		listing->tlbs[listing->count++] = *tlb;
}

/* Reads cpuid's decoding of one CPU. Intel's TLBs are in the first two kinds of section. */
static struct listing read_listing(char *text, bool intel)
{
	enum { OTHER, LEAF_2, LEAF_18, EXTENDED } section = OTHER;
	struct listing listing = {};
	struct tlb tlb = {};

	for (char *line; (line = strsep(&text, "\n"));) {
		if (strspn(line, " ") <= 3) {
			section = intel && strstr(line, "TLB information (2)") ? LEAF_2 :
				  intel && strstr(line, "(0x18/") ? LEAF_18 :
				  !intel && strstr(line, "TLB") && strstr(line, "(0x8000") ?
				  EXTENDED : OTHER;
			tlb = (struct tlb){};
			tlb.level = section == EXTENDED ? line[4] - '0' : 0;
			tlb.pages = section == EXTENDED ? pages_in(line) : 0;
		} else if (section == LEAF_2 && strstr(line, "TLB:")) {
			read_descriptor(line, &listing);
		} else if (section == LEAF_18) {
			read_leaf_18(line, &tlb, &listing);
		} else if (section == EXTENDED) {
			read_amd(line, &tlb, &listing);
		}
	}
	return listing;
}

/* The page sizes of our TLB @index if it is otherwise like @peer's, else 0. */
static int pages_if_like(const struct tlb *peer, size_t index)
{
	static const char *const sizes[] = { "4096", "2097152", "4194304", "1073741824" };
	const char *tlb = strdupa(format("cpus/cpu0/tlbs/tlb%zu", index));
	int pages = 0;

	if (strcmp(peer->type, at("%s/type", tlb)) ||
	    peer->entries != atoi(at("%s/entries", tlb)) ||
	    (peer->ways && peer->ways != atoi(at("%s/ways", tlb))) ||
	    (peer->level && peer->level != atoi(at("%s/level", tlb))))
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++)
		pages |= has_word(at("%s/page_sizes", tlb), sizes[i]) << i;
	return pages;
}

/* Each of cpuid's TLBs is within one of ours, and together they cover all of ours. */
static void compare_tlbs(struct __test_metadata *_metadata, const char *dump)
{
	int uncovered[32], l2_unit;
	struct listing peer;
	size_t count;
	bool intel;

	ASSERT_EQ(0, run("sed '/^CPU 1:/,$d' '%s' | cpuid -f -", dump));
	intel = strstr(last.output, INTEL);
	peer = read_listing(last.output, intel);

	ASSERT_EQ(0, run("topoprobe topology --json --dump '%s'", dump));
	/* That cpuid is older than Zen 5, and its units of 32. */
	l2_unit = !intel && atoi(at("processor/family")) == 0x1a ? 32 : 1;
	count = json_object_size(folder_at("cpus/cpu0/tlbs"));
	memset(uncovered, -1, sizeof(uncovered));

	for (struct tlb *tlb = peer.tlbs; tlb < peer.tlbs + peer.count; tlb++) {
		bool found = false;

		tlb->entries *= tlb->level == 2 ? l2_unit : 1;
		for (size_t i = 0; i < count; i++) {
			int pages = pages_if_like(tlb, i);

			if (pages && (pages & tlb->pages) == tlb->pages) {
				uncovered[i] &= pages & ~tlb->pages;
				found = true;
			}
		}
		EXPECT_TRUE(found)
			TH_LOG("%s: no %s TLB of %d entries, %d ways, pages %#x", dump, tlb->type,
			       tlb->entries, tlb->ways, tlb->pages);
	}
	for (size_t i = 0; i < count; i++) {
		EXPECT_EQ(0, uncovered[i])
			TH_LOG("%s: cpuid has no tlb%zu", dump, i);
	}
}

TEST(tlbs_of_all_recorded_machines)
{
	NEED_RECORDINGS();
	for (char **dump = all_recordings().gl_pathv; *dump; dump++)
		compare_tlbs(_metadata, *dump);
}

/* Reads "L2 cache: 256K MLC, 8-way, 64 byte lines" or "Trace cache: 12K-uop, 8-way". */
static void compare_cache(struct __test_metadata *_metadata, const char *line, const char *cache)
{
	bool trace = strstr(line, "Trace");
	int size = number_before(line, "K") * 1024 ?: number_before(line, "M") * 1024 * 1024;
	int line_size = number_before(line, " byte") ?: number_before(line, "-byte");

	EXPECT_EQ(size, atoi(at("caches/%s/%s", cache, trace ? "micro_ops" : "size")));
	EXPECT_EQ((int)number_before(line, "-way"), atoi(at("caches/%s/ways", cache)));
	EXPECT_EQ(line_size, atoi(at("caches/%s/line_size", cache)));
	if (!trace)
		EXPECT_IN(line, format("L%s", at("caches/%s/level", cache)));
	if (!trace && cache[1] == '1' && !strstr(line, "L1 cache"))
		EXPECT_AT(type_in(line), "caches/%s/type", cache);
}

TEST(every_descriptor)
{
	/* Itanium's, and 0x81, which Intel's manual does not have. */
	static const char unknown[] = "\x10\x15\x1a\x77\x7e\x81\x88\x89\x8a\x8d\x90\x96\x9b";

	for (int code = 1; code <= 0xff; code++) {
		const char *dump;
		char line[256];

		made_cpu(INTEL, 2, 0x6f0, 0, 0, 0);
		made_leaf(2, 0, 1, code, 0, 0);
		dump = made_file();
		ASSERT_EQ(0, run("cpuid -f %s | grep '^      0x%02x: '", dump, code));
		snprintf(line, sizeof(line), "%s", last.output);

		if (strstr(line, "TLB:") && !strchr(unknown, code))
			compare_tlbs(_metadata, dump);
		ASSERT_EQ(0, run("topoprobe topology --json --dump %s", dump));
		EXPECT_EQ(strstr(line, "unknown") || strchr(unknown, code),
			  !!strstr(last.errors, "unknown"))
			TH_LOG("%s", line);
		if (strstr(line, "cache:") && !strchr(unknown, code))
			compare_cache(_metadata, line,
				      json_object_iter_key(json_object_iter(folder_at("caches"))));
	}
}

TEST_HARNESS_MAIN
