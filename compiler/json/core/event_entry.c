/* From a record to a core event, for what all architectures share. */
#include "base/limits.h"
#include "json/core/draft.h"
#include "json/records/radix.h"

#include <ctype.h>

/* Withhold an event that sets any of these keys. */
static void refuse_keys(struct json_record *record, uint64_t keys)
{
	for (keys &= record->present; keys; keys &= keys - 1) {
		const enum key_id id = (enum key_id)__builtin_ctzll(keys);

		if (id == KEY_CONFIG || !says_none(record->fields[id].value))
			field_refuse(record, id, RULE_UNSUPPORTED_FLAG,
				     "has no place in this CPU's encoding",
				     "remove it, or move the event to the CPU that it is for");
	}
}

/* pmu_sbi_event_map keeps 48 bits of a hardware event, and 16 of a firmware event. */
static void check_riscv_code(struct json_record *record, enum key_id id, uint64_t code)
{
	const uint64_t firmware = UINT64_C(2) << 62;

	if (code >> 62 != 3)
		field_fits(record, id, code & ~firmware, code & firmware ? 16 : 48);
}

/* Bits 16-19 name a PMC from 1, or leave the choice among the first four (isa207-common.h). */
static uint32_t power_counters(uint64_t code)
{
	const unsigned pmc = code >> 16 & 0xf;

	return pmc ? UINT32_C(1) << (pmc - 1) : 0xf;
}

/* Elsewhere than on x86, the code is the whole config. */
static void read_whole_code(const struct pmu_facts *pmu, struct json_record *record,
			    struct entry *entry)
{
	const enum key_id id = record_has(record, KEY_CONFIG) ? KEY_CONFIG : KEY_CODE;
	const uint64_t code = field_number(record, id, 64);

	entry->terms.code = code;
	if (id == KEY_CONFIG && evcc_values_conflict(code, field_number(record, KEY_CODE, 64)))
		field_refuse(record, KEY_CONFIG, RULE_CONTRADICTORY_FIELDS,
			     "is not the code that 'EventCode' gives", "keep one of the two");
	refuse_keys(record, ENCODING_KEYS & ~(KEY_BIT(KEY_CODE) | KEY_BIT(KEY_CONFIG)));
	read_counters(pmu, record, entry);
	if (pmu->layout == LAYOUT_POWER && !record_has(record, KEY_COUNTERS))
		entry->counters = power_counters(code);
	if (pmu->layout == LAYOUT_RISCV)
		check_riscv_code(record, id, code);
	/* It could be one of AMD's, whose names are in lower case and whose bits 8-11 move. */
	if (pmu->layout == LAYOUT_UNKNOWN && code > 0xff && code <= 0xfff &&
	    islower((unsigned char)entry->name.at[0]))
		entry->terms.marks |= EVCC_UNCERTAIN;
}

static void read_encoding(struct draft *draft, struct json_record *record,
			  struct draft_event *event)
{
	if (schemes[draft->pmu->scheme].facts & EVCC_X86_SELECT) {
		refuse_keys(record, KEY_BIT(KEY_CONFIG));
		if (!draft->pmu->has_second_mask)
			refuse_keys(record, KEY_BIT(KEY_MASK_EXT) | KEY_BIT(KEY_MASK2));
		if (!scheme_has_field(draft->pmu->scheme, EVCC_FIELD_CONFIG1))
			refuse_keys(record, KEY_BIT(KEY_MSR) | KEY_BIT(KEY_MSR_VALUE));
		read_event_select(draft, record, event);
	} else {
		read_whole_code(draft->pmu, record, &event->entry);
	}
	if (!record_has(record, KEY_CODE) && !record_has(record, KEY_CONFIG) &&
	    !event->entry.terms.fixed && !record->defect)
		field_refuse(record, KEY_NAME, RULE_MISSING_CODE, "has no code",
			     "give it one, even if that is 0");
}

/* A long description often starts with the brief one as its first sentences, or is no more. */
static struct text what_it_adds(struct text more, struct text brief)
{
	struct text rest;

	brief.length -= text_ends_with(brief, ".");
	if (more.length < brief.length || strncasecmp(more.at, brief.at, brief.length) != 0)
		return more;
	rest = text_after(more, brief.length);
	if (!rest.length || (rest.at[0] == '.' && (rest.length == 1 || rest.at[1] == ' ')))
		return text_trim(text_after(rest, rest.length > 0));
	return more;
}

/* A standard event's description comes here for each event that inherits it. */
static struct text tidy_once(struct job *job, struct text text)
{
	union map_value *known;

	if (text.length <= LONG_TEXT_BYTES)
		return text_tidy(&job->arena, text);
	known = map_slot_copy(&job->tidied, &text, sizeof(text));
	if (!known->constant) {
		const struct text tidy = text_tidy(&job->arena, text);

		known->constant = arena_copy(&job->arena, &tidy, sizeof(tidy));
	}
	return *(const struct text *)known->constant;
}

void read_description(const struct json_record *record, struct entry *entry)
{
	const struct text brief = record_text(record, KEY_BRIEF);
	struct text more = record_text(record, KEY_LONG);

	if (brief.length)
		entry->description = tidy_once(record->job, brief);
	if (!more.length || text_equal(brief, more))
		return;
	more = tidy_once(record->job, more);
	if (!entry->description.length)
		entry->description = more;
	else
		entry->long_description = what_it_adds(more, entry->description);
}

const struct event_places *record_places(struct arena *arena, const struct json_record *record)
{
	struct event_places *at = NEW(arena, struct event_places);

	at->name = at->code = at->counters = at->minimum = record->fields[KEY_NAME].where;
	if (record_has(record, KEY_CONFIG))
		at->code = record->fields[KEY_CONFIG].where;
	else if (record_has(record, KEY_CODE))
		at->code = record->fields[KEY_CODE].where;
	if (record_has(record, KEY_COUNTERS))
		at->counters = record->fields[KEY_COUNTERS].where;
	return at;
}

static bool has_room(const struct draft *draft, struct json_record *record)
{
	const size_t length = record->fields[KEY_NAME].value.length;

	if (!length)
		field_refuse(record, KEY_NAME, RULE_BAD_VALUE, "is empty", "name the event");
	else if (length > LIMIT_NAME_BYTES)
		field_refuse(record, KEY_NAME, RULE_OVER_LIMIT,
			     "is over the limit of 255 bytes for a name", "shorten it");
	else if (draft_size(draft) >= LIMIT_NAMES)
		field_refuse(record, KEY_NAME, RULE_OVER_LIMIT,
			     "is past the limit of 1,000,000 names for a CPU", "split the CPU");
	else
		return true;
	return false;
}

void draft_add_event(struct draft *draft, struct json_record *record)
{
	struct draft_event event = {
		.entry = {.name = record_text(record, KEY_NAME), .kind = EVCC_EVENT}};

	if (!has_room(draft, record))
		return;
	event.entry.event_at = record_places(&record->job->arena, record);
	read_encoding(draft, record, &event);
	/* IBM numbers s390's counters in decimal, and a file of no known architecture may be one.
	 */
	if (record->job->wants_warnings && draft->pmu->scheme != EVCC_SCHEME_S390_COUNTERS &&
	    draft->pmu->layout != LAYOUT_UNKNOWN)
		check_radix(record);
	event.entry.period = (uint32_t)field_number(record, KEY_PERIOD, 32);
	if (field_number(record, KEY_DEPRECATED, 64))
		event.entry.terms.marks |= EVCC_DEPRECATED;
	if (field_number(record, KEY_TAKEN_ALONE, 64))
		event.entry.terms.marks |= EVCC_TAKEN_ALONE;
	if (!says_none(record_text(record, KEY_ERRATA)))
		event.entry.terms.marks |= EVCC_ERRATA;
	read_description(record, &event.entry);
	event.entry.defect = record->defect;
	put_bytes(&draft->events, &event, sizeof(event));
}
