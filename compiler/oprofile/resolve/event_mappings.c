/* Joining the events of a grouped POWER CPU to their lines in event_mappings. */
#include "oprofile/resolve/resolver.h"

#include <inttypes.h>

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

/* One file's mappings, by code. */
static struct map index_file(struct resolver *resolver, struct mapping *mapping)
{
	struct map by_code = {resolver->scratch, NULL};

	for (; mapping; mapping = mapping->next) {
		union map_value *slot = map_slot(&by_code, BYTES_OF(mapping->code));

		if (slot->pointer)
			check_repeat(resolver->findings, slot->pointer, mapping);
		else
			slot->pointer = mapping;
	}
	return by_code;
}

void attach_mappings(struct resolver *resolver)
{
	const struct gathered *gathered = resolver->gathered;
	const size_t file_count = gathered->mapping_files.count;
	struct map *files = NEW_ARRAY(resolver->scratch, struct map, file_count);

	for (size_t i = 0; i < file_count; i++)
		files[i] = index_file(resolver, gathered->mapping_files.items[i]);
	for (size_t i = 0; i < resolver->entries.count; i++) {
		struct entry *entry = &resolver->entries.items[i];
		const struct event_places *at = entry->event_at;
		struct finding *finding;

		name_without_group(at->name, &entry->group);
		for (size_t file = 0; file < file_count && !entry->mapping; file++) {
			const union map_value *slot =
				map_find(&files[file], BYTES_OF(entry->terms.code));

			entry->mapping = slot ? slot->pointer : NULL;
		}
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
