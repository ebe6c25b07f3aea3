#include "json/uncore/uncore_entry.h"
#include "base/limits.h"
#include "core/number.h"
#include "json/core/draft.h"
#include "json/records/device_keys.h"
#include "json/records/radix.h"

#include <evcc/uncore.h>

/* Keys that core events have too. */
static const struct {
	enum key_id id;
	const char *term;
} shared_keys[] = {{KEY_MASK, "umask"},
		   {KEY_CMASK, "cmask"},
		   {KEY_EDGE, "edge"},
		   {KEY_INVERT, "inv"},
		   {KEY_ANY_THREAD, "any"}};

/* Keys that only uncore events have. They are among a record's extra keys. */
static const struct {
	const char *key, *term;
} own_keys[] = {{"PortMask", "ch_mask"},        {"FCMask", "fc_mask"},
		{"NodeType", "type"},           {"RdWrMask", "rdwrmask"},
		{"EnAllCores", "enallcores"},   {"SliceId", "sliceid"},
		{"EnAllSlices", "enallslices"}, {"ThreadMask", "threadmask"}};

/* One event being read. */
struct builder {
	struct json_record *record;
	struct arena *arena;
	struct uncore_event *event;
};

bool is_generic_event(const struct json_record *record)
{
	const struct text unit = text_trim(record_text(record, KEY_UNIT));

	return record_has(record, KEY_NAME) &&
	       (record_has(record, KEY_LEGACY_CODE) || text_equal(unit, text_of("tool")) ||
		text_equal(unit, text_of("software")));
}

void refuse_field(struct json_record *record, const struct json_field *field, enum rule_id rule,
		  const char *problem, const char *help)
{
	struct findings *findings = &record->job->findings;
	struct finding *finding =
		advise(findings, rule, field->where, record_subject(record), help, "%.*s '%.*s' %s",
		       TEXT_ARGS(field->key->name), TEXT_ARGS(field->where), problem);

	/* A missing filter or unknown counter is one finding for a unit, whatever its value. */
	finding_cause(findings, finding, "%s %.*s %s",
		      source_at(findings->sources, field->where.at)->path,
		      TEXT_ARGS(record_text(record, KEY_UNIT)),
		      rule == RULE_MISSING_FILTER || rule == RULE_UNKNOWN_COUNTER
			      ? problem
			      : finding->message);
	record_withhold(record, finding);
}

static void refuse_key(struct json_record *record, enum key_id id, const char *problem,
		       const char *help)
{
	refuse_field(record, &record->fields[id], RULE_BAD_UNCORE_FIELD, problem, help);
}

uint64_t number_in(struct json_record *record, const struct json_field *field)
{
	const struct text text = field ? text_trim(field->value) : (struct text){0};
	uint64_t value;

	if (!field)
		return 0;
	if (evcc_read_number(text.at, text.length, &value))
		return value;
	refuse_field(record, field, RULE_BAD_UNCORE_FIELD, "is not a number of up to 64 bits",
		     "write decimal digits, or 0x and hex digits");
	return 0;
}

static const struct json_field *field_of(const struct json_record *record, enum key_id id)
{
	return record_has(record, id) ? &record->fields[id] : NULL;
}

const struct json_field *take_extra(struct json_record *record, const char *name)
{
	struct extra_key *keys = record->extra_keys.items;

	for (size_t i = 0; i < record->extra_keys.count; i++) {
		if (text_equal(keys[i].field.key->name, text_of(name))) {
			const struct extra_key taken = keys[i];
			const size_t last = --record->extra_keys.count;

			memmove(&keys[i], &keys[i + 1], (last - i) * sizeof(*keys));
			keys[last] = taken;
			return &keys[last].field;
		}
	}
	return NULL;
}

static void add_term(struct builder *to, const char *name, uint64_t value, struct text where)
{
	if (value)
		*LIST_ADD(to->arena, &to->event->terms) = (struct uncore_term){name, value, where};
}

static void add_field(struct builder *to, const char *name, const struct json_field *field)
{
	if (field)
		add_term(to, name, number_in(to->record, field), field->where);
}

/* An absent code is 0: Intel's converter leaves out every key whose value is. */
static void read_code(struct builder *to, const struct entry *entry)
{
	struct json_record *record = to->record;
	const struct json_field *config = field_of(record, KEY_CONFIG);
	const struct json_field *event_id = take_extra(record, "EventidCode");
	const struct json_field *extension = take_extra(record, "ExtSel");
	const struct json_field *other = config ? config : event_id;
	const uint64_t high = number_in(record, extension);
	const uint64_t code = number_in(record, field_of(record, KEY_CODE)) | high << 8;

	if (high > 1)
		refuse_field(record, extension, RULE_VALUE_TOO_WIDE, "does not fit in 1 bit",
			     "write 0 or 1");
	if (!other) {
		add_term(to, "event", code, entry->event_at->code);
		return;
	}
	add_field(to, config ? "config" : "eventid", other);
	if ((config && event_id) || (code && code != number_in(record, other)))
		refuse_field(record, other, RULE_CONTRADICTORY_FIELDS,
			     "is not the event's only code",
			     "keep one of 'EventCode', 'ConfigCode' and 'EventidCode'");
}

/* perf ORs a repeated term into the first. That is what the filter says only if it adds bits. */
static void read_filter(struct builder *to, const struct json_field *filter)
{
	struct text rest = filter->value;
	struct text piece;

	while (to->event->terms.count <= EVCC_MAX_UNCORE_TERMS && text_split(&rest, ',', &piece)) {
		const struct uncore_term *earlier;
		const char *term;
		struct text name = {0};
		uint64_t value;

		text_split(&piece, '=', &name);
		name = text_trim(name);
		piece = text_trim(piece);
		if (!is_word(name, "") || !piece.length ||
		    !evcc_read_number(piece.at, piece.length, &value)) {
			refuse_field(to->record, filter, RULE_BAD_UNCORE_FIELD,
				     "is not a list of terms",
				     "write it as in \"filter_opc=0x182,filter_nc=1\"");
			return;
		}
		term = text_string(to->arena, name);
		earlier = uncore_term_named(to->event, term);
		if (earlier && earlier->value & ~value)
			refuse_field(to->record, filter, RULE_CONTRADICTORY_FIELDS,
				     "gives a second value to one of the event's terms",
				     "give the term once");
		uncore_set_term(to->arena, to->event, term, value, filter->where);
	}
	if (to->event->terms.count > EVCC_MAX_UNCORE_TERMS) {
		to->event->terms.count = EVCC_MAX_UNCORE_TERMS;
		refuse_field(to->record, filter, RULE_BAD_UNCORE_FIELD,
			     "takes the event past the limit of 12 terms",
			     "join some of them in one whole word, such as config1");
	}
}

/* perf ignores these keys, so its count would not be the one that the file describes. */
static void refuse_core_keys(struct json_record *record)
{
	const uint64_t core_keys = KEY_BIT(KEY_MASK_EXT) | KEY_BIT(KEY_MASK2) | KEY_BIT(KEY_EQUAL) |
				   KEY_BIT(KEY_MSR) | KEY_BIT(KEY_MSR_VALUE);

	for (uint64_t keys = record->present & core_keys; keys; keys &= keys - 1) {
		const enum key_id id = (enum key_id)__builtin_ctzll(keys);

		/* Older trees give the mask whole, and its upper part again. */
		if (says_none(record->fields[id].value) ||
		    (id == KEY_MASK_EXT &&
		     number_in(record, &record->fields[id]) ==
			     number_in(record, field_of(record, KEY_MASK)) >> 8))
			continue;
		refuse_key(record, id, "has no term in one of Linux's uncore events",
			   id == KEY_MASK_EXT ? "put it in 'UMask', above the low 8 bits"
					      : "remove it, or write the term in 'Filter'");
	}
}

/* The drivers choose a box's fixed counter by this config alone. */
static void check_fixed_counter(struct builder *to)
{
	const struct uncore_term *code = uncore_term_named(to->event, "event");

	if (text_is(record_text(to->record, KEY_COUNTERS), "fixed") &&
	    (!code || code->value != 0xff || to->event->terms.count > 1))
		refuse_field(to->record, &to->record->fields[KEY_COUNTERS],
			     RULE_CONTRADICTORY_FIELDS,
			     "is not the counter that the event's code selects",
			     "give a fixed counter the code 0xff, and no mask");
}

static void read_terms(struct builder *to, const struct entry *entry)
{
	struct json_record *record = to->record;
	const struct json_field *filter;

	read_code(to, entry);
	for (size_t i = 0; i < COUNT_OF(shared_keys); i++)
		add_field(to, shared_keys[i].term, field_of(record, shared_keys[i].id));
	for (size_t i = 0; i < COUNT_OF(own_keys) && record->extra_keys.count; i++)
		add_field(to, own_keys[i].term, take_extra(record, own_keys[i].key));
	if (to->event->terms.count > EVCC_MAX_UNCORE_TERMS) {
		to->event->terms.count = EVCC_MAX_UNCORE_TERMS;
		refuse_key(record, KEY_NAME, "has more than the limit of 12 terms",
			   "remove the keys that its PMU has no field for");
	}
	filter = take_extra(record, "Filter");
	if (filter && !says_none(filter->value))
		read_filter(to, filter);
	refuse_core_keys(record);
	check_fixed_counter(to);
}

static void read_scale(struct builder *to)
{
	const struct text text = text_trim(record_text(to->record, KEY_SCALE_UNIT));
	double factor;

	if (text.length &&
	    !split_scale(to->arena, text, &to->event->scale, &to->event->unit, &factor))
		refuse_key(to->record, KEY_SCALE_UNIT, "does not start with a usable factor",
			   "write a positive decimal number and then the unit, as in \"64Bytes\"");
}

static void read_compat(struct builder *to, bool is_needed)
{
	const struct text compat = record_text(to->record, KEY_COMPAT);

	if (!compat.length && is_needed)
		refuse_key(to->record, KEY_NAME, "is in a system table, and has no 'Compat'",
			   "add the text of its PMU's `identifier` file");
	else if (compat.length && !is_compat_pattern(to->arena, compat))
		refuse_key(to->record, KEY_COMPAT, "is no pattern that evcc can read",
			   "write an extended regular expression with no braces or backslashes");
	else
		to->event->compat = compat;
}

static const struct uncore_pmu *read_pmu(struct uncore_reading *reading, struct model *model,
					 struct json_record *record)
{
	struct job *job = record->job;
	const struct text unit = text_trim(record_text(record, KEY_UNIT));
	const char *name;

	if (reading->pmu && text_equal(unit, reading->unit))
		return reading->pmu;
	name = pmu_of_unit(&job->arena, unit);
	if (!unit.length) {
		refuse_key(record, KEY_NAME, "is for a device, and has no 'Unit'", "name its PMU");
	} else if (unit.length > LIMIT_NAME_BYTES || !is_word(text_of(name), ",-")) {
		refuse_key(record, KEY_UNIT, "cannot be the name of a PMU",
			   "use letters, digits and underscores");
	} else {
		reading->unit = unit;
		return reading->pmu = model_uncore_pmu(job, model, text_of(name));
	}
	return model_uncore_pmu(job, model, text_of("unknown"));
}

/* Most of Intel's long descriptions are the brief one, " : " and then what they add. */
static void describe(const struct json_record *record, struct entry *entry)
{
	struct text more;
	size_t length;

	read_description(record, entry);
	more = entry->long_description;
	length = entry->description.length;
	if (more.length > length + 3 && !memcmp(more.at + length, " : ", 3) &&
	    !memcmp(more.at, entry->description.at, length))
		entry->long_description = text_after(more, length + 3);
}

/* Give an entry all but its PMU and terms. Returns false after refusing its name. */
static bool start_entry(struct json_record *record, struct entry *entry)
{
	struct arena *arena = &record->job->arena;
	const struct text name = record_text(record, KEY_NAME);

	if (name.length > LIMIT_NAME_BYTES || !is_word(name, ".-")) {
		refuse_key(record, KEY_NAME, "cannot be written in a spec",
			   "use 1 to 255 letters, digits, underscores, dots and hyphens");
		return false;
	}
	*entry = (struct entry){.name = name,
				.kind = EVCC_EVENT,
				.counters = UINT32_MAX,
				.event_at = record_places(arena, record),
				.uncore = NEW(arena, struct uncore_event)};
	/* Most have two terms, and a list that grows by itself starts far larger. */
	entry->uncore->terms.capacity = 2;
	entry->uncore->terms.items = NEW_ARRAY(arena, struct uncore_term, 2);
	if (field_number(record, KEY_DEPRECATED, 64))
		entry->terms.marks |= EVCC_DEPRECATED;
	describe(record, entry);
	return true;
}

void read_uncore_event(struct uncore_reading *reading, struct model *model,
		       struct json_record *record, bool needs_compat)
{
	struct builder to = {record, &record->job->arena, NULL};
	struct entry entry;

	if (model->uncore_events.count >= LIMIT_NAMES) {
		field_refuse(record, KEY_NAME, RULE_OVER_LIMIT,
			     "is past the limit of 1,000,000 uncore names for a CPU",
			     "split the CPU");
		return;
	}
	if (!start_entry(record, &entry))
		return;
	to.event = entry.uncore;
	to.event->pmu = read_pmu(reading, model, record);
	to.event->per_package = number_in(record, field_of(record, KEY_PER_PACKAGE));
	read_terms(&to, &entry);
	/* IBM numbers the counters of s390's PAI in decimal. */
	if (record->job->wants_warnings && !text_starts_with(text_of(to.event->pmu->name), "pai_"))
		check_radix(record);
	read_scale(&to);
	read_compat(&to, needs_compat);
	if (record->extra_keys.count) {
		/* One of them may be a misspelt description. */
		check_extra_keys(VOCABULARY_EVENT, record, true);
		describe(record, &entry);
	}
	entry.defect = record->defect;
	model_add_uncore(record->job, model, &entry);
}
