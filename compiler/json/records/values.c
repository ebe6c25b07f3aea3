#include "core/number.h"
#include "input/text_checks.h"
#include "json/records/parser.h"

#include <inttypes.h>

struct text record_subject(const struct json_record *record)
{
	static const enum key_id names[] = {KEY_NAME, KEY_STANDARD, KEY_METRIC};

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (record_has(record, names[i]))
			return record->fields[names[i]].where;
	}
	return NO_SUBJECT;
}

struct finding *field_refuse(struct json_record *record, enum key_id id, enum rule_id rule,
			     const char *problem, const char *help)
{
	const struct json_field *field = &record->fields[id];
	struct finding *finding;

	if (rule == RULE_BAD_NUMBER && no_break_space_in(field->value)) {
		problem = "holds a no-break space (U+00A0)";
		help = "remove it";
	}
	if (KEY_BIT(id) & HINT_KEYS)
		rule = RULE_IGNORED_VALUE;
	finding = report(&record->job->findings, rule, field->where, record_subject(record),
			 "%.*s '%.*s' %s", TEXT_ARGS(field->key->name), TEXT_ARGS(field->where),
			 problem);
	finding_help(&record->job->findings, finding, "%s", help);
	if (rules[rule].level >= LEVEL_DEFECT)
		record_withhold(record, finding);
	return finding;
}

static bool read_number(struct text text, uint64_t *value)
{
	text = text_trim(text);
	return evcc_read_number(text.at, text.length, value);
}

void field_numbers(struct json_record *record, enum key_id id, struct numbers *numbers)
{
	struct text rest = record_text(record, id);
	struct text piece;

	numbers->items[0] = numbers->count = 0;
	while (text_split(&rest, ',', &piece)) {
		if (numbers->count == COUNT_OF(numbers->items) ||
		    !read_number(piece, &numbers->items[numbers->count++])) {
			field_refuse(
				record, id, RULE_BAD_NUMBER,
				"is not a number of up to 64 bits, or a list of them",
				"write decimal digits, or 0x and hex digits, with commas between");
			numbers->items[0] = numbers->count = 0;
			return;
		}
	}
}

bool field_fits(struct json_record *record, enum key_id id, uint64_t value, unsigned bits)
{
	if (bits >= 64 || !(value >> bits))
		return true;
	field_refuse(
		record, id, RULE_VALUE_TOO_WIDE,
		format_string(&record->job->arena, "does not fit in %u bit%s", bits, plural(bits)),
		format_string(&record->job->arena, "the largest value that fits is 0x%" PRIx64,
			      (UINT64_C(1) << bits) - 1));
	return false;
}

uint64_t field_number(struct json_record *record, enum key_id id, unsigned bits)
{
	uint64_t value;

	if (!record_has(record, id))
		return 0;
	if (read_number(record->fields[id].value, &value))
		return field_fits(record, id, value, bits) ? value : 0;
	field_refuse(record, id, RULE_BAD_NUMBER, "is not a number of up to 64 bits",
		     "write decimal digits, or 0x and hex digits");
	return 0;
}

bool says_none(struct text text)
{
	uint64_t value;

	text = text_trim(text);
	return !text.length || text_is(text, "null") || text_is(text, "na") ||
	       text_is(text, "none") || (read_number(text, &value) && !value);
}

static void read_as(struct json_record *record, const struct extra_key *extra,
		    const struct known_key *meant)
{
	struct finding *finding = report(
		&record->job->findings, RULE_MISSPELT_KEY, extra->key_at, record_subject(record),
		"the key '%.*s' is a near miss of '%s'", TEXT_ARGS(extra->key_at), meant->name);

	finding_help(&record->job->findings, finding, "spell it '%s'", meant->name);
	finding_cause(&record->job->findings, finding, "%.*s", TEXT_ARGS(extra->key_at));
	/* Only a description is taken on trust: a value under a doubtful key must not fail the
	 * file. */
	if ((meant->id == KEY_BRIEF || meant->id == KEY_LONG) && !extra->is_nested &&
	    !record_has(record, meant->id))
		record_set(record, meant->id, &extra->field);
}

static void withhold_for(struct json_record *record, const struct extra_key *extra,
			 const struct known_key *meant)
{
	const bool is_uncore = extra->field.key->id == KEY_UNCORE;
	struct finding *finding = report(
		&record->job->findings, RULE_UNKNOWN_KEY, extra->key_at, record_subject(record),
		"the key '%.*s' is %s, and may change the encoding", TEXT_ARGS(extra->key_at),
		is_uncore ? "not one that a core event takes" : "unknown");

	if (meant)
		finding_help(&record->job->findings, finding, "did you mean '%s'?", meant->name);
	else
		finding_help(&record->job->findings, finding,
			     is_uncore ? "name the event's PMU in 'Unit', or remove the key"
				       : "remove it if it only describes the event");
	finding_cause(&record->job->findings, finding, "%s", finding->message);
	record_withhold(record, finding);
}

void check_extra_keys(enum vocabulary vocabulary, struct json_record *record, bool is_compiled)
{
	if (!is_compiled && !record->job->wants_warnings)
		return;
	for (size_t i = 0; i < record->extra_keys.count; i++) {
		const struct extra_key *extra = &record->extra_keys.items[i];
		const struct json_key *key = extra->field.key;
		const struct known_key *meant =
			key->id == KEY_UNKNOWN ? key_nearest(vocabulary, key->name) : NULL;

		if (meant && DESCRIBING_KEYS & KEY_BIT(meant->id))
			read_as(record, extra, meant);
		else if (is_compiled && (key->id == KEY_UNKNOWN || !says_none(extra->field.value)))
			withhold_for(record, extra, meant);
	}
}
