/* The entries at the top of a Linux architecture's directory, which "ArchStdEvent" names. */
#include "base/limits.h"
#include "core/number.h"
#include "json/records/parser.h"

#include <ctype.h>

/* A record with only the fields that it has, in the order of their ids. */
struct standard_entry {
	uint64_t present;
	const struct finding *defect;
	struct text name_at;
	struct json_field fields[];
};

/* References ignore case. A name over the limit is cut, and refused where it is used. */
static struct text fold(struct text name, char folded[LIMIT_NAME_BYTES + 1])
{
	const size_t length = name.length > LIMIT_NAME_BYTES ? LIMIT_NAME_BYTES + 1 : name.length;

	for (size_t i = 0; i < length; i++)
		folded[i] = (char)tolower((unsigned char)name.at[i]);
	return (struct text){folded, length};
}

static bool same_value(struct text a, struct text b)
{
	uint64_t left;
	uint64_t right;

	return text_equal(a, b) || (evcc_read_number(a.at, a.length, &left) &&
				    evcc_read_number(b.at, b.length, &right) && left == right);
}

/* Report the first key that the record encodes otherwise than the entry does, if there is one. */
static const struct finding *check_agreement(const struct standard_entry *entry,
					     struct json_record *record)
{
	const struct json_field *field = entry->fields;

	for (enum key_id id = 0; KEY_BIT(id) & ENCODING_KEYS; id++) {
		const struct text value =
			entry->present & KEY_BIT(id) ? field++->value : text_of("0");
		struct finding *finding;

		if (!record_has(record, id) || same_value(value, record->fields[id].value))
			continue;
		finding = field_refuse(record, id, RULE_CONFLICTING_NAME,
				       "is not what the standard event of this name has",
				       "remove it, or give the event a name of its own");
		finding_note(&record->job->findings, finding, entry->name_at, "the standard event");
		return finding;
	}
	return NULL;
}

static struct standard_entry *keep(struct arena *arena, const struct json_record *record)
{
	const size_t count = (size_t)__builtin_popcountll(record->present);
	struct standard_entry *entry =
		arena_take(arena, sizeof(*entry) + count * sizeof(struct json_field));
	struct json_field *field = entry->fields;

	entry->present = record->present;
	entry->defect = record->defect;
	entry->name_at = record_subject(record);
	for (uint64_t left = record->present; left; left &= left - 1)
		*field++ = record->fields[__builtin_ctzll(left)];
	return entry;
}

void standard_take(void *context, struct json_record *record)
{
	const enum key_id name_key = record_has(record, KEY_NAME) ? KEY_NAME : KEY_METRIC;
	char folded[LIMIT_NAME_BYTES + 1];
	const struct text name = fold(record_text(record, name_key), folded);
	struct standard_entry *first;
	union map_value *slot;

	check_extra_keys(VOCABULARY_EVENT, record, !record_has(record, KEY_METRIC));
	if (!name.length)
		return;
	field_number(record, KEY_CONFIG, 64);
	slot = map_slot_copy(context, name.at, name.length);
	first = slot->pointer;
	if (!first)
		slot->pointer = keep(&record->job->arena, record);
	else if (!first->defect)
		first->defect = check_agreement(first, record);
}

const struct standard_entry *standard_find(const struct map *standard, struct text name)
{
	char folded[LIMIT_NAME_BYTES + 1];
	const union map_value *found = standard ? map_find(standard, fold(name, folded)) : NULL;

	return found ? found->constant : NULL;
}

bool standard_inherit(const struct map *standard, struct json_record *record)
{
	const struct standard_entry *entry =
		standard_find(standard, record_text(record, KEY_STANDARD));
	const bool has_own_name = record_has(record, KEY_NAME);
	const struct json_field *field;

	if (!entry) {
		field_refuse(record, KEY_STANDARD, RULE_UNKNOWN_STANDARD_EVENT,
			     "is not a standard event",
			     "it must be in a JSON file beside the architecture's mapfile.csv");
		return false;
	}
	check_agreement(entry, record);
	record_withhold(record, entry->defect);
	field = entry->fields;
	for (uint64_t left = entry->present; left; left &= left - 1, field++) {
		const enum key_id id = (enum key_id)__builtin_ctzll(left);

		if (!record_text(record, id).length)
			record_set(record, id, field);
	}
	/* The name is spelt as the standard has it, but stands where this CPU lists it. */
	if (!has_own_name)
		record->fields[KEY_NAME].where = record->fields[KEY_STANDARD].where;
	return true;
}
