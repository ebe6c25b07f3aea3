/* Joining the events of a grouped POWER CPU to their lines in event_mappings. */
#include "oprofile/resolve/resolver.h"

#include <inttypes.h>

/* One file's mappings, by code. */
static struct map index_file(struct resolver *resolver, struct mapping *mapping)
{
	struct map by_code = {resolver->scratch, NULL};

	for (; mapping; mapping = mapping->next) {
		union map_value *slot = map_slot(&by_code, BYTES_OF(mapping->code));
		struct mapping *first = slot->pointer;
		struct finding *finding;

		if (!first)
			slot->pointer = mapping;
		if (!first || same_registers(first, mapping))
			continue;
		first->defect = finding =
			advise(resolver->findings, RULE_MAPPINGS_DISAGREE, mapping->where,
			       mapping->where, "remove one, or correct its code",
			       "code 0x%" PRIx64 " has two different mappings", mapping->code);
		finding_note(resolver->findings, finding, first->where, "the other one");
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
