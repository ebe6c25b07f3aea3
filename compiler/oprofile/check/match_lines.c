/* The `match` and `fallback` lines of descriptors. */
#include "input/text_checks.h"
#include "machines/sets.h"
#include "oprofile/check/record_checks.h"

#include <inttypes.h>

/* Comparing each line with every other is quadratic, so it stops after so many ranges. */
#define MOST_STEPS 20000000

/* The largest value that a machine can report, where that is less than id_field_limit allows. */
static uint64_t largest_value(enum evcc_id_kind kind, size_t field)
{
	if (kind == EVCC_ID_ARM)
		return field == EVCC_ARM_IMPLEMENTER ? 0xff : field == EVCC_ARM_PART ? 0xfff : 64;
	if (kind == EVCC_ID_X86 && (field == EVCC_X86_PERFMON || field == EVCC_X86_CORE_TYPE))
		return 0xff;
	return id_field_limit(kind, field);
}

static void check_line(struct findings *findings, const struct setting *line)
{
	const struct machines *set = line->machines;

	if (set->kind == EVCC_ID_X86 && !is_x86_vendor(set->name) && !no_break_space_in(set->name))
		advise(findings, RULE_DEAD_MATCH, set->name, NO_SUBJECT, X86_VENDOR_HELP,
		       "'%.*s' is no vendor's name in CPUID", TEXT_ARGS(set->name));
	for (size_t field = 0; field < EVCC_ID_FIELDS; field++) {
		const struct ranges *ranges = &set->fields[field];
		const uint64_t largest = largest_value(set->kind, field);
		const char *name = id_kinds[set->kind].fields[field].name;
		const char *at;

		if (!ranges->count || ranges->items[ranges->count - 1].low <= largest)
			continue;
		at = text_find(line->text, format_string(findings->arena, "%s=", name));
		finding_help(findings,
			     report(findings, RULE_DEAD_MATCH,
				    (struct text){at, strcspn(at, " \t\r\n")}, NO_SUBJECT,
				    "no machine has %s 0x%" PRIx64, name,
				    ranges->items[ranges->count - 1].low),
			     "the largest is 0x%" PRIx64, largest);
	}
}

void check_match_lines(struct tree_review *review, const struct gathered *gathered,
		       const struct cpu *cpu)
{
	struct job *job = review->from->tree->job;

	for (enum key key = KEY_MATCH; key <= KEY_FALLBACK; key++) {
		for (const struct setting *line = gathered->descriptor.settings[key]; line;
		     line = line->next) {
			if (!line->built_in)
				check_line(&job->findings, line);
			if (key == KEY_MATCH)
				*LIST_ADD(&job->arena, &review->matches) =
					(struct match_line){line, cpu};
		}
	}
}

/* Whether the earlier line's name takes the machines of the later one's. A model's is a prefix. */
static bool takes_name(const struct machines *earlier, const struct machines *later)
{
	const size_t length = earlier->name.length;

	if (length != later->name.length &&
	    (earlier->kind != EVCC_ID_MODEL || length > later->name.length))
		return false;
	return !length || !strncasecmp(earlier->name.at, later->name.at, length);
}

/* A line that comes first and tests more, such as the stepping, carves an exception out. */
static bool is_exception(const struct machines *earlier, const struct machines *later)
{
	bool tests_more = false;

	for (size_t field = 0; field < EVCC_ID_FIELDS; field++) {
		if (later->fields[field].count && !earlier->fields[field].count)
			return false;
		tests_more |= earlier->fields[field].count && !later->fields[field].count;
	}
	return tests_more;
}

static bool clash(const struct match_line *earlier, const struct match_line *later)
{
	const struct machines *a = earlier->setting->machines;
	const struct machines *b = later->setting->machines;
	uint64_t fields[EVCC_ID_FIELDS];

	return earlier->cpu != later->cpu &&
	       !(earlier->setting->built_in && later->setting->built_in) && a->kind == b->kind &&
	       takes_name(a, b) && machines_intersect(a, b, fields) && !is_exception(a, b);
}

/* The finding goes on a line that the user can change. */
static void report_clash(struct findings *findings, const struct match_line *earlier,
			 const struct match_line *later)
{
	const struct match_line *own = later->setting->built_in ? earlier : later;
	const struct match_line *other = own == later ? earlier : later;
	struct finding *finding =
		advise(findings, RULE_OVERLAPPING_MATCH, own->setting->text, NO_SUBJECT,
		       "give each machine to one CPU, or make one of the lines a fallback",
		       "%s and %s match the same machine, and %s wins", earlier->cpu->name,
		       later->cpu->name, earlier->cpu->name);

	finding_note(findings, finding, other->setting->text, "the line of %s", other->cpu->name);
}

static size_t range_count(const struct match_line *line)
{
	size_t count = 1;

	for (size_t field = 0; field < EVCC_ID_FIELDS; field++)
		count += line->setting->machines->fields[field].count;
	return count;
}

void check_overlaps(struct tree_review *review)
{
	struct job *job = review->from->tree->job;
	const struct match_line *lines = review->matches.items;
	size_t earlier_ranges = 0;
	size_t steps = 0;

	for (size_t i = 0; i < review->matches.count; i++) {
		size_t j = 0;

		steps += steps > MOST_STEPS ? 0 : earlier_ranges + i * range_count(&lines[i]);
		earlier_ranges += range_count(&lines[i]);
		if (steps > MOST_STEPS) {
			job_not_examined(job, "whether match lines overlap, as there are too many",
					 lines[i].cpu->name);
			continue;
		}
		while (j < i && !clash(&lines[j], &lines[i]))
			j++;
		if (j < i)
			report_clash(&job->findings, &lines[j], &lines[i]);
	}
}
