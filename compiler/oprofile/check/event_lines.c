/* The lines of events and event_mappings. */
#include "base/limits.h"
#include "input/text_checks.h"
#include "oprofile/check/record_checks.h"

#include <inttypes.h>

/* The lines before this one that define its name, the latest first. */
struct earlier {
	const struct definition *definition;
	const struct earlier *next;
};

static void check_fields(struct findings *findings, const struct event_record *record)
{
	const struct event_places *at = &record->at;

	check_counter_list(findings, at, record->counters);
	if (!record->minimum)
		advise(findings, RULE_ZERO_MINIMUM, at->minimum, at->name,
		       "give the smallest period that is safe to sample at, such as 500",
		       "%.*s has a minimum of 0", TEXT_ARGS(at->name));
	if (record->code > UINT32_MAX)
		advise(findings, RULE_OPROFILE_LIMIT, at->code, at->name,
		       "put the high bits in a mask",
		       "OProfile refuses code 0x%" PRIx64 ", which needs more than 32 bits",
		       record->code);
}

/* Whether OProfile, which takes the first line for a counter, would count another event. */
static bool hides_another_event(const struct cpu *cpu, const struct event_record *own,
				const struct event_record *included)
{
	if (!cpu_is_power(cpu) || cpu->grouped)
		return own->code != included->code;
	/* On other counters, a POWER event has other codes. */
	return own->counters & included->counters && (own->code ^ included->code) & ~POWER_COUNTER;
}

/* Returns whether it reported them. */
static bool check_override(struct findings *findings, const struct cpu *cpu,
			   const struct event_record *own, const struct event_record *included)
{
	const struct text name = own->at.name;
	struct finding *finding;

	if (!hides_another_event(cpu, own, included)) {
		accept_idiom(findings, RULE_OVERRIDDEN_NAME, name, name);
		return false;
	}
	finding = advise(findings, RULE_OVERRIDDEN_NAME, name, name, "rename or remove one",
			 "%.*s has code 0x%" PRIx64 ", but an included line gives it 0x%" PRIx64,
			 TEXT_ARGS(name), own->code, included->code);
	finding_note(findings, finding, included->at.name, "the included one");
	return true;
}

/* Returns whether it reported the pair. */
static bool check_pair(struct findings *findings, const struct cpu *cpu,
		       const struct definition *first, const struct definition *second)
{
	const struct event_record *a = first->record;
	const struct event_record *b = second->record;
	struct finding *finding;

	if (first->from->depth != second->from->depth) {
		const bool first_is_own = first->from->depth < second->from->depth;

		/* The same code with other masks is how a model adds to an included event. */
		if (a->code == b->code && !text_equal(a->masks, b->masks))
			return false;
		if (!(first_is_own ? a : b)->code && cpu_is_power(cpu))
			return false; /* a placeholder, which has its own finding */
		return check_override(findings, cpu, first_is_own ? a : b, first_is_own ? b : a);
	}
	/* Lines with other codes or counters are conflicts or alternatives, and not repeats. */
	if (a->code != b->code || (a->counters && !(a->counters & b->counters)) ||
	    (cpu_is_power(cpu) && a->counters != b->counters))
		return false;
	finding = advise(findings, RULE_REPEATED_NAME, b->at.name, b->at.name,
			 "remove one, or give one line all the masks", "%.*s is defined twice",
			 TEXT_ARGS(b->at.name));
	finding_note(findings, finding, a->at.name, "first defined here");
	return true;
}

void check_definitions(struct findings *findings, const struct gathered *gathered,
		       const struct cpu *cpu, struct arena *scratch)
{
	struct map by_name = {scratch, NULL};

	for (size_t i = 0; i < gathered->definitions.count; i++) {
		const struct definition *definition = &gathered->definitions.items[i];
		const struct earlier *earlier;
		union map_value *slot;
		struct earlier added;

		if (definition->record->broken)
			continue;
		check_fields(findings, definition->record);
		check_joined_masks(findings, gathered, definition->record);
		slot = map_slot(&by_name, definition->record->at.name);
		earlier = slot->constant;
		for (int tried = 0; earlier && tried < LIMIT_DEFINITIONS; tried++) {
			if (check_pair(findings, cpu, earlier->definition, definition))
				break;
			earlier = earlier->next;
		}
		added = (struct earlier){definition, slot->constant};
		slot->constant = arena_copy(scratch, &added, sizeof(added));
	}
}

/*
 * The mmcr1 of each group that has a withheld event. An event with a wrong code leaves its mapping
 * unused, and that should not be a second finding.
 */
static struct map faulty_groups(const struct cpu *cpu, struct arena *scratch)
{
	struct map numbers = {scratch, NULL};
	struct map registers = {scratch, NULL};

	for (size_t i = 0; i < cpu->entry_count; i++) {
		if (cpu->entries[i].defect)
			map_slot(&numbers, BYTES_OF(cpu->entries[i].group));
	}
	for (size_t i = 0; numbers.nodes && i < cpu->entry_count; i++) {
		const struct entry *entry = &cpu->entries[i];

		if (entry->mapping && map_find(&numbers, BYTES_OF(entry->group)))
			map_slot(&registers, BYTES_OF(entry->mapping->mmcr1));
	}
	return registers;
}

void check_orphan_mappings(struct findings *findings, const struct gathered *gathered,
			   const struct cpu *cpu, struct arena *scratch)
{
	struct map codes = {scratch, NULL};
	struct map faulty = faulty_groups(cpu, scratch);

	if (!gathered->mapping_files.count || findings->fatal_count)
		return;
	for (size_t i = 0; i < gathered->definitions.count; i++)
		map_slot(&codes, BYTES_OF(gathered->definitions.items[i].record->code));
	for (size_t i = 0; i < gathered->mapping_files.count; i++) {
		for (const struct mapping *mapping = gathered->mapping_files.items[i]; mapping;
		     mapping = mapping->next) {
			if (map_find(&codes, BYTES_OF(mapping->code)) ||
			    map_find(&faulty, BYTES_OF(mapping->mmcr1)))
				continue;
			advise(findings, RULE_ORPHAN_MAPPING, mapping->where, mapping->where,
			       "add its event, or remove the line", "no event has code 0x%" PRIx64,
			       mapping->code);
		}
	}
}
