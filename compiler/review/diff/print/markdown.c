/* The Markdown report: its sections, and which rows each has room for. */
#include "base/limits.h"
#include "base/terminal.h"
#include "review/diff/print/merged.h"
#include "review/diff/print/printers.h"
#include "review/diff/print/tally.h"

/* GitHub takes 65,536 characters in a comment. This is in bytes, and leaves some for a title. */
#define MOST_BYTES ((size_t)64500)

/* Where the parts before the sections must stop. Each may go one line past. */
#define END_OF_FAULTS 4000
#define END_OF_TALLY 14000

#define SECTION_FRAME_BYTES 320 /* more than any section has besides its rows */
#define LAST_WORDS_BYTES 300
#define LEAST_SHARE 2500 /* what each section gets, however long those before it are */

#define MOST_OPEN_ROWS 25

#define KIND(name) (1U << CHANGE_##name)

/* In the order of the report: first what can change a count. */
static const struct section_plan {
	const char *title;
	unsigned kinds;
	bool is_of_cpus; /* it takes the changes of CPUs themselves, ahead of other sections */
	bool is_folded;
	bool goes_first; /* it takes all the room that it needs */
	bool says_more;  /* its rows are shortened last, and less */
} plans[] = {
	{"Changed encodings", KIND(ENCODING), .goes_first = true, .says_more = true},
	{"CPUs", KIND(CONSTRAINTS) | KIND(REMOVED) | KIND(RENAMED) | KIND(ADDED),
	 .is_of_cpus = true, .goes_first = true, .says_more = true},
	{"Changed formulas", KIND(FORMULA), .goes_first = true},
	{"Changed defaults", KIND(DEFAULT), .is_folded = false},
	{"Removed", KIND(REMOVED), .is_folded = false},
	{"Renamed", KIND(RENAMED), .is_folded = false},
	{"Added", KIND(ADDED), .is_folded = true},
	{"Changed precision", KIND(PRECISION), .is_folded = true},
	{"Changed constraints", KIND(CONSTRAINTS), .is_folded = true},
	{"Changed thresholds", KIND(THRESHOLD), .is_folded = true},
	{"Changed descriptions", KIND(DESCRIPTION), .is_folded = true},
};

/* How much a row says. A long section is brief if the report does not fit otherwise. */
static const struct fullness {
	size_t most_names, room;
	bool as_lists;
} full = {40, 4000, false}, brief = {3, 300, true}, less_brief = {6, 400, true};

struct section {
	const struct section_plan *plan;
	size_t change_count;
	struct merged_rows rows;
	LIST(struct text) lines; /* of its first rows: no more than a report could hold */
	size_t shown;            /* how many of them have room */
	size_t size;             /* of the lines */
	bool has_cut;
};

struct report {
	struct arena arena;
	struct section sections[COUNT_OF(plans)];
	size_t left; /* the bytes that no row has yet */
};

/* A change of the CPU itself, as opposed to the counters of one of its PMUs. */
static bool is_of_cpu(enum change_kind kind, const struct change *change)
{
	return change->subject.kind == SUBJECT_CPU &&
	       (kind == CHANGE_CONSTRAINTS ? !change->fields.count
					   : kind >= CHANGE_REMOVED && kind <= CHANGE_ADDED);
}

static void gather_rows(struct arena *arena, const struct changes *changes, bool as_lists,
			struct section *section)
{
	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++) {
		struct change_list taken = {0};

		for (size_t i = 0; section->plan->kinds >> kind & 1 && i < changes->of[kind].count;
		     i++) {
			const struct change *change = changes->of[kind].items[i];

			if (is_of_cpu(kind, change) == section->plan->is_of_cpus)
				*LIST_ADD(arena, &taken) = change;
		}
		section->change_count += taken.count;
		merge_changes(arena, kind, &taken, as_lists, &section->rows);
	}
	if (!section->plan->is_of_cpus)
		sort_merged(&section->rows);
}

/* Merge a section's changes, and write its rows until they pass the room that is left. */
static void fill_section(struct report *report, const struct changes *changes, size_t index,
			 const struct fullness *fullness)
{
	struct section *section = &report->sections[index];
	struct pen pen = {.is_markdown = true, .most_names = fullness->most_names};

	*section = (struct section){.plan = &plans[index]};
	gather_rows(&report->arena, changes, fullness->as_lists, section);
	for (size_t i = 0; i < section->rows.count && section->size <= report->left; i++) {
		pen.out.length = 0;
		pen.room = fullness->room;
		put_merged(&pen, &section->rows.items[i]);
		*LIST_ADD(&report->arena, &section->lines) =
			text_of(text_string(&report->arena, buffer_text(&pen.out)));
		section->size += pen.out.length;
	}
	section->has_cut = pen.has_cut;
	buffer_release(&pen.out);
}

/* Give a section its next rows, up to so many bytes of what is left. */
static void grant(struct report *report, struct section *section, size_t most)
{
	most = most < report->left ? most : report->left;
	while (section->shown < section->lines.count &&
	       section->lines.items[section->shown].length <= most) {
		const size_t size = section->lines.items[section->shown++].length;

		most -= size;
		report->left -= size;
	}
}

static void share_room(struct report *report)
{
	for (size_t i = 0; i < COUNT_OF(plans); i++)
		grant(report, &report->sections[i], LEAST_SHARE);
	for (size_t i = 0; i < COUNT_OF(plans); i++)
		grant(report, &report->sections[i],
		      plans[i].goes_first ? report->left : report->left / 3 * 2);
	for (size_t i = 0; i < COUNT_OF(plans); i++)
		grant(report, &report->sections[i], report->left);
}

static void plan_report(struct report *report, const struct changes *changes)
{
	size_t total = 0;

	for (size_t i = 0; i < COUNT_OF(plans); i++) {
		fill_section(report, changes, i, &full);
		total += report->sections[i].size;
	}
	for (size_t i = 0; total > report->left && i < COUNT_OF(plans); i++) {
		const bool says_more = plans[i].says_more;

		if (report->sections[i].size > (says_more ? report->left / 3 : LEAST_SHARE))
			fill_section(report, changes, i, says_more ? &less_brief : &brief);
	}
	share_room(report);
}

static void put_table(struct buffer *out, const struct section *section, size_t first, size_t end)
{
	put(out, first < end ? "\n" MERGED_HEADING : "");
	for (size_t i = first; i < end; i++)
		put_bytes(out, section->lines.items[i].at, section->lines.items[i].length);
}

/* Returns how many changes it leaves out. */
static size_t put_section(struct buffer *out, const struct section *section, bool is_folded)
{
	const size_t open = is_folded                         ? 0
			    : section->shown < MOST_OPEN_ROWS ? section->shown
							      : MOST_OPEN_ROWS;
	size_t left_out = section->change_count;

	for (size_t i = 0; i < section->shown; i++)
		left_out -= section->rows.items[i].members.count;
	put_format(out, is_folded ? "\n<details><summary>%s (%zu)</summary>\n" : "\n### %s (%zu)\n",
		   section->plan->title, section->change_count);
	put_table(out, section, 0, open);
	if (!is_folded && open < section->shown)
		put(out, "\n<details><summary>More of these</summary>\n");
	put_table(out, section, open, section->shown);
	if (!is_folded && open < section->shown)
		put(out, "\n</details>\n");
	if (left_out)
		put_format(out, "\nLeft out: %zu of these changes.\n", left_out);
	put(out, is_folded ? "\n</details>\n" : "");
	return left_out;
}

static void put_sections(struct pen *pen, const struct changes *changes)
{
	struct report report = {.left = MOST_BYTES - pen->out.length - LAST_WORDS_BYTES -
					COUNT_OF(plans) * SECTION_FRAME_BYTES};
	size_t left_out = 0;

	plan_report(&report, changes);
	for (size_t i = 0; i < COUNT_OF(plans); i++) {
		const struct section *section = &report.sections[i];
		/* A few new names are what a small patch is about. */
		const bool is_short =
			plans[i].kinds == KIND(ADDED) && section->change_count <= MOST_OPEN_ROWS;

		pen->has_cut |= section->has_cut;
		if (section->change_count)
			left_out +=
				put_section(&pen->out, section, plans[i].is_folded && !is_short);
	}
	if (left_out)
		put_format(
			&pen->out,
			"\nTo fit in a comment, %zu of the %zu changes are left out, and long rows "
			"are shortened.",
			left_out, count_changes(changes));
	else if (pen->has_cut)
		put(&pen->out,
		    "\nEvery change is counted here, but parts of long rows are left out.");
	if (left_out || pen->has_cut)
		put(&pen->out,
		    " `evcc diff --format json` gives everything, and `--cpu` and `--change` "
		    "choose a part.\n");
	arena_release(&report.arena);
}

/* In a code block, a contributor's text cannot become a link or HTML. */
static void put_not_compared(struct buffer *out, const struct changes *changes)
{
	size_t shown = 0;

	put(out, "### Not compared\n\n");
	for (; shown < changes->not_compared.count && out->length < END_OF_FAULTS; shown++) {
		const char *what = changes->not_compared.items[shown];

		put(out, "    ");
		put_printable(out, (struct text){what, strnlen(what, LIMIT_NAME_BYTES)});
		put(out, "\n");
	}
	put(out, "\n");
	if (shown < changes->not_compared.count)
		put_format(out, "Left out: %zu more, which are named on standard error.\n\n",
			   changes->not_compared.count - shown);
}

void print_changes_markdown(const struct changes *changes)
{
	struct pen pen = {.is_markdown = true};

	if (changes->not_compared.count)
		put_not_compared(&pen.out, changes);
	if (count_changes(changes)) {
		put_tally(&pen, changes, END_OF_TALLY);
		put_sections(&pen, changes);
	} else if (!changes->not_compared.count) {
		put(&pen.out, changes->wanted_changes || changes->wanted_subjects
				      ? "No change of the chosen kinds.\n"
				      : "No change in meaning.\n");
	}
	if (changes->skips_metrics)
		put(&pen.out, "\nMetrics are not compared between two formats.\n");
	fwrite(pen.out.bytes, 1, pen.out.length, stdout);
	buffer_release(&pen.out);
}
