/* Joining the events of a grouped POWER CPU to their lines in event_mappings. */
#include "oprofile/resolve/resolver.h"

#include <inttypes.h>

/* One file's mappings, by code and then by place. */
struct mapping_index {
	LIST(struct mapping *) all;
	size_t next; /* events mostly come in the same order, so this is tried first */
};

static int by_code(const void *a, const void *b)
{
	const struct mapping *left = *(struct mapping *const *)a;
	const struct mapping *right = *(struct mapping *const *)b;

	if (left->code != right->code)
		return left->code < right->code ? -1 : 1;
	return left->where.at < right->where.at ? -1 : 1;
}

static void check_repeat(struct findings *findings, struct mapping *first,
			 const struct mapping *mapping)
{
	struct finding *finding;

	if (same_registers(first, mapping))
		return;
	finding = report(findings, RULE_MAPPINGS_DISAGREE, mapping->where, mapping->where,
			 "code 0x%" PRIx64 " has two different mappings", mapping->code);
	finding_note(findings, finding, first->where, "the other one");
	finding_help(findings, finding, "remove one, or correct its code");
	first->defect = finding;
}

static void index_file(struct resolver *resolver, struct mapping_index *index,
		       struct mapping *mapping)
{
	bool ascending = true;
	size_t kept = 0;

	for (; mapping; mapping = mapping->next) {
		*LIST_ADD(resolver->scratch, &index->all) = mapping;
		ascending = ascending && (!mapping->next || mapping->code < mapping->next->code);
	}
	if (ascending)
		return;
	sort_items(index->all.items, index->all.count, sizeof(struct mapping *), by_code);
	for (size_t i = 0; i < index->all.count; i++) {
		if (kept && index->all.items[kept - 1]->code == index->all.items[i]->code)
			check_repeat(resolver->findings, index->all.items[kept - 1],
				     index->all.items[i]);
		else
			index->all.items[kept++] = index->all.items[i];
	}
	index->all.count = kept;
}

static const struct mapping *find_mapping(struct mapping_index *index, uint64_t code)
{
	struct mapping *const *items = index->all.items;
	size_t at = index->next;

	if (at >= index->all.count || items[at]->code != code) {
		at = 0;
		for (size_t count = index->all.count; count > 1; count -= count / 2)
			at += items[at + count / 2]->code <= code ? count / 2 : 0;
	}
	index->next = at + 1;
	return at < index->all.count && items[at]->code == code ? items[at] : NULL;
}

void attach_mappings(struct resolver *resolver)
{
	const struct gathered *gathered = resolver->gathered;
	const size_t file_count = gathered->mapping_files.count;
	struct mapping_index *files =
		NEW_ARRAY(resolver->scratch, struct mapping_index, file_count);

	for (size_t i = 0; i < file_count; i++)
		index_file(resolver, &files[i], gathered->mapping_files.items[i]);
	for (size_t i = 0; i < resolver->entries.count; i++) {
		struct entry *entry = &resolver->entries.items[i];
		const struct event_places *at = entry->event_at;
		struct finding *finding;

		name_without_group(at->name, &entry->group);
		for (size_t file = 0; file < file_count && !entry->mapping; file++)
			entry->mapping = find_mapping(&files[file], entry->terms.code);
		if (entry->mapping) {
			entry_withhold(entry, entry->mapping->defect);
		} else if (!gathered->lost_mappings) {
			finding =
				report(resolver->findings, RULE_MISSING_MAPPING, at->code, at->name,
				       "event_mappings has no line for the code of %.*s",
				       TEXT_ARGS(at->name));
			finding_help(resolver->findings, finding,
				     "add one for event:0x%" PRIx64 " with its group's registers",
				     entry->terms.code);
			entry_withhold(entry, finding);
		}
	}
}
