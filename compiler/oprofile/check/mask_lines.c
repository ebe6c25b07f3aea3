/* The lines of unit_masks. */
#include "oprofile/check/record_checks.h"

#include <ctype.h>

/* Whether the rest of the line shows that the hex value is meant, or that any large one will do. */
static bool confirms_hex(struct arena *arena, const struct mask_entry *entry)
{
	const char *number = format_string(arena, "%u", (unsigned)entry->terms.cmask);

	/* Intel's CYCLE_ACTIVITY events have their mask as their cmask. */
	return entry->terms.cmask == entry->terms.mask || text_find(entry->name, number) ||
	       text_find(entry->description, number) ||
	       text_find(entry->description, "always true");
}

static void check_cmask_digits(struct findings *findings, const struct mask_entry *entry)
{
	const int cmask = (int)entry->terms.cmask;
	const char *flag = cmask >= 0x10 ? text_find(entry->at.flags, "cmask=") : NULL;
	const int decimal = cmask / 16 * 10 + cmask % 16;

	if (!flag || flag[6] == '0' || !isdigit((unsigned char)flag[6]) ||
	    !isdigit((unsigned char)flag[7]))
		return;
	if (confirms_hex(findings->arena, entry)) {
		accept_idiom(findings, RULE_DECIMAL_CMASK, (struct text){flag, 8}, entry->at.name);
		return;
	}
	finding_help(findings,
		     report(findings, RULE_DECIMAL_CMASK, (struct text){flag, 8}, entry->at.name,
			    "%.8s is hex, and means %d", flag, cmask),
		     "write cmask=%x for %d, or cmask=0x%x to say that %d is meant", decimal,
		     decimal, cmask, cmask);
}

static void check_flag_as_name(struct findings *findings, const struct mask_entry *entry)
{
	if (!(unmistakable_flag(entry->name) & ~entry->terms.marks))
		return;
	finding_help(findings,
		     report(findings, RULE_FLAG_AS_NAME, entry->name, entry->name,
			    "the entry is named '%.*s', but lacks that flag",
			    TEXT_ARGS(entry->name)),
		     "for the flag, write extra:%s with no space; otherwise rename the entry",
		     to_lower_case(text_string(findings->arena, entry->name)));
}

/* A repeated name with another encoding is left to the rule duplicate-entry. */
static void check_repeat(struct findings *findings, struct map *by_name,
			 const struct mask_entry *entry)
{
	union map_value *slot = map_slot(by_name, entry->name);
	const struct mask_entry *first = slot->constant;
	struct finding *finding;

	if (!first)
		slot->constant = entry;
	if (!first || evcc_fields_differing(&first->terms, &entry->terms))
		return;
	finding = advise(findings, RULE_REPEATED_NAME, entry->name, entry->name, "remove one",
			 "the entry '%.*s' is defined twice", TEXT_ARGS(entry->name));
	finding_note(findings, finding, first->name, "first defined here");
}

static void check_numeric_default(struct findings *findings, const struct mask_record *mask)
{
	const struct mask_entry *first = NULL;
	const struct mask_entry *second = NULL;
	struct text name;
	struct finding *finding;

	for (const struct mask_entry *entry = mask->entries; entry; entry = entry->next) {
		if (entry->terms.mask != mask->default_value)
			continue;
		if (first && evcc_fields_differing(&first->terms, &entry->terms))
			return; /* left to the rule bad-default */
		if (!first)
			first = entry;
		else if (entry->name.length && !text_equal(first->name, entry->name))
			second = entry;
	}
	if (second)
		finding = report(findings, RULE_SHARED_DEFAULT, mask->default_text, mask->name,
				 "the default %.*s is the value of several entries",
				 TEXT_ARGS(mask->default_text));
	else if (first && mask_entry_has_flags(first))
		finding = report(
			findings, RULE_DEFAULT_DROPS_FLAGS, mask->default_text, mask->name,
			"the default %.*s selects '%.*s' by number, so operf drops its flags",
			TEXT_ARGS(mask->default_text), TEXT_ARGS(first->name));
	else
		return;
	name = second && !first->name.length ? second->name : first->name;
	finding_note(findings, finding, first->at.name, second ? "one of them" : "the entry");
	finding_help(findings, finding, "write default:%.*s", TEXT_ARGS(name));
}

static void refuse(struct findings *findings, struct text where, struct text subject,
		   const char *problem, const char *help)
{
	advise(findings, RULE_OPROFILE_LIMIT, where, subject, help, "OProfile refuses %s", problem);
}

void check_mask(struct findings *findings, const struct mask_record *mask, struct arena *scratch)
{
	struct map by_name = {scratch, NULL};

	if (mask->broken)
		return;
	if (!mask->marks && mask->entry_count > 1)
		refuse(findings, mask->name, mask->name, "a mandatory mask with several entries",
		       "write type:exclusive or type:bitmask");
	else if (mask->entry_count > OPROFILE_MOST_ENTRIES)
		refuse(findings, mask->name, mask->name,
		       "or overruns on a mask of more than 64 entries",
		       "split it among several events");
	if (mask->default_is_number)
		check_numeric_default(findings, mask);
	for (const struct mask_entry *entry = mask->entries; entry; entry = entry->next) {
		check_cmask_digits(findings, entry);
		check_flag_as_name(findings, entry);
		if (entry->name.length && mask->entry_count > 1)
			check_repeat(findings, &by_name, entry);
		if (!entry->description.length)
			refuse(findings, entry->at.value, entry->at.value,
			       "an entry with only a value", "add a description");
	}
}

void check_joined_masks(struct findings *findings, const struct gathered *gathered,
			const struct event_record *record)
{
	const struct mask_record *first = NULL;
	struct text rest = record->masks;
	size_t entries = 0;
	struct text name;

	if (!text_has(rest, ','))
		return;
	while (text_split(&rest, ',', &name)) {
		const union map_value *slot = map_find(&gathered->masks_by_name, name);
		const struct mask_record *mask = slot ? slot->constant : NULL;
		struct finding *finding;

		if (!mask || mask->broken)
			return;
		first = first ? first : mask;
		entries += mask->entry_count;
		if (mask->marks && mask->marks == first->marks)
			continue;
		finding = mask->marks
				  ? report(findings, RULE_MIXED_MASK_TYPES, name, record->at.name,
					   "'%.*s' has another type than '%.*s'", TEXT_ARGS(name),
					   TEXT_ARGS(first->name))
				  : report(findings, RULE_MIXED_MASK_TYPES, name, record->at.name,
					   "'%.*s' is mandatory, and cannot be joined",
					   TEXT_ARGS(name));
		finding_note(findings, finding, mask->name, "defined here");
		finding_help(findings, finding, "make them all bitmask or all exclusive");
		return;
	}
	if (entries > OPROFILE_MOST_ENTRIES)
		refuse(findings, record->masks, record->at.name,
		       "joined masks of more than 64 entries", "split them among several events");
}
