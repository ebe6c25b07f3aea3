/* Putting findings in the order, and in the groups, that a reader gets them in. */
#include "base/path.h"
#include "findings/findings.h"

static int by_place(const void *a, const void *b)
{
	const struct finding *left = *(struct finding *const *)a;
	const struct finding *right = *(struct finding *const *)b;
	const int order = strcmp(left->source->path, right->source->path);

	if (order)
		return order;
	if (left->source != right->source)
		return left->source->order < right->source->order ? -1 : 1;
	if (left->where.at != right->where.at)
		return left->where.at < right->where.at ? -1 : 1;
	return (int)left->rule - (int)right->rule;
}

static uintptr_t address_of(const struct finding *finding)
{
	return (uintptr_t)finding->where.at;
}

static int by_address(const void *a, const void *b)
{
	const uintptr_t left = address_of(*(struct finding *const *)a);
	const uintptr_t right = address_of(*(struct finding *const *)b);

	return (left > right) - (left < right);
}

/* Tell the findings that lie in a mask its name. They must be in order of address. */
static void give_mask(struct findings *findings, const struct region *region)
{
	struct finding **all = findings->all.items;
	const uintptr_t start = (uintptr_t)region->span.at;
	size_t at = 0;

	/* Bisect to the last finding before the mask. */
	for (size_t count = findings->all.count; count > 1; count -= count / 2)
		at += address_of(all[at + count / 2]) < start ? count / 2 : 0;
	for (; at < findings->all.count && address_of(all[at]) <= start + region->span.length;
	     at++) {
		if (address_of(all[at]) >= start)
			all[at]->mask = region->name;
	}
}

void findings_sort(struct findings *findings)
{
	sort_items(findings->all.items, findings->all.count, sizeof(struct finding *), by_address);
	for (size_t i = 0; i < findings->all.count; i++) {
		struct finding *finding = findings->all.items[i];

		if (!finding->source)
			finding->source = source_at(findings->sources, finding->where.at);
	}
	for (size_t i = 0; i < findings->masks.count; i++)
		give_mask(findings, &findings->masks.items[i]);
	sort_items(findings->all.items, findings->all.count, sizeof(struct finding *), by_place);
}

/* What the hits that fold together have in common, or null for one that stands alone. */
static const void *scope_of(const struct finding *finding)
{
	/* An editor or a paste does these to a whole file at once. */
	if (finding->rule == RULE_INDENTATION || finding->rule == RULE_LETTER_CASE)
		return finding->source;
	/* Each difference from a second source needs a verdict of its own. */
	if (rules[finding->rule].level == LEVEL_FATAL || finding->rule == RULE_DIFFERENT_ENCODING)
		return NULL;
	return finding->mask.at;
}

static void fold_into(struct arena *arena, struct finding *first, struct finding *finding)
{
	*LIST_ADD(arena, &first->notes) = (struct note){
		finding->where, format_string(arena, "also: %s", finding->message), NULL, finding};
	for (size_t i = 0; i < finding->notes.count; i++) {
		if (i >= first->notes.count ||
		    first->notes.items[i].where.at != finding->notes.items[i].where.at)
			*LIST_ADD(arena, &first->notes) = finding->notes.items[i];
	}
	first->folded += 1 + finding->folded;
	finding->hidden = true;
}

static union map_value *line_slot(struct findings *findings, struct map *lines,
				  const struct finding *finding)
{
	const struct text line = source_position(findings->sources, finding->where.at).line_text;

	return map_slot_copy(lines, &line.at, sizeof(line.at));
}

/* Warnings about a line with a fatal finding rest on a guess at what it meant. */
static void hide_warnings_on_broken_lines(struct findings *findings)
{
	struct map broken = {findings->arena, NULL};

	for (size_t i = 0; i < findings->all.count; i++) {
		if (rules[findings->all.items[i]->rule].level == LEVEL_FATAL)
			line_slot(findings, &broken, findings->all.items[i])->number = true;
	}
	for (size_t i = 0; i < findings->all.count; i++) {
		struct finding *finding = findings->all.items[i];

		if (rules[finding->rule].level < LEVEL_DEFECT && finding->subject.length)
			finding->hidden |= line_slot(findings, &broken, finding)->number;
	}
}

static void fold_by_cause(struct map *leaders, struct finding *finding)
{
	union map_value *leader = map_slot(leaders, text_of(finding->cause));

	if (leader->pointer)
		fold_into(leaders->arena, leader->pointer, finding);
	else
		leader->pointer = finding;
}

void findings_fold(struct findings *findings)
{
	struct map by_cause[RULE_COUNT];
	struct finding *first[RULE_COUNT] = {0};

	for (enum rule_id rule = 0; rule < RULE_COUNT; rule++)
		by_cause[rule] = (struct map){findings->arena, NULL};
	findings_sort(findings);
	if (findings->fatal_count)
		hide_warnings_on_broken_lines(findings);
	for (size_t i = 0; i < findings->all.count; i++) {
		struct finding *finding = findings->all.items[i];
		struct finding **leader = &first[finding->rule];

		if (!finding->hidden && finding->cause)
			fold_by_cause(&by_cause[finding->rule], finding);
		if (finding->hidden || !scope_of(finding))
			continue;
		if (*leader && scope_of(*leader) == scope_of(finding))
			fold_into(findings->arena, *leader, finding);
		else
			*leader = finding;
	}
}

const char *finding_entry(const struct findings *findings, const struct finding *finding)
{
	const struct text subject = finding->subject;

	if (finding->mask.length && subject.length && subject.at != finding->mask.at)
		return format_string(findings->arena, "%.*s.%.*s", TEXT_ARGS(finding->mask),
				     TEXT_ARGS(subject));
	if (subject.length || finding->mask.length)
		return text_string(findings->arena, subject.length ? subject : finding->mask);
	return path_name(finding->source->path);
}
