#include "review/diff/field_changes.h"
#include "base/limits.h"
#include "review/diff/formulas/formulas.h"
#include "review/diff/formulas/users.h"
#include "review/diff/records/keys.h"
#include "review/diff/words.h"

struct differ {
	struct comparison *comparison;
	const struct subject *subject;
	struct record *const *records;
	const struct record_fields *fields[2];
	struct entry_changes *changes;
	bool skips_prose;       /* the IR's descriptions already show a change */
	bool skips_known;       /* the records that inherit these keys show their changes */
	bool same_aliases;      /* so that equal formulas mean the same */
	struct buffer prose[2]; /* the descriptions that differ, one after another */
};

void add_field_change(struct comparison *comparison, struct change *change, const char *key,
		      const char *old, const char *new)
{
	if (!strings_equal(old, new))
		*LIST_ADD(&comparison->scratch, &change->fields) = (struct field_change){
			.key = text_of(key),
			.old = old ? text_of(old) : (struct text){0},
			.new = new ? text_of(new) : (struct text){0},
		};
}

struct formula_source formula_source_of(struct table *table, struct record *record)
{
	const struct record_fields *fields = fields_of(table, record);

	return (struct formula_source){formula_in(fields), fields, core_of_record(table, record),
				       false};
}

static enum change_kind kind_of(const struct differ *differ, const struct key_facts *facts)
{
	const struct subject *subject = differ->subject;

	if (facts->change == CHANGE_DESCRIPTION)
		return CHANGE_DESCRIPTION;
	if (subject->is_group)
		return CHANGE_CONSTRAINTS;
	if (subject->kind != SUBJECT_METRIC || facts->change != CHANGE_ENCODING)
		return facts->change;
	/* A metric's scale changes its value, and an unknown key may. Its device does not. */
	return facts->type == TYPE_UNIT || facts->type == TYPE_EXACT ? CHANGE_CONSTRAINTS
								     : CHANGE_FORMULA;
}

/* Whether the key belongs to the other half of records that are an event and a metric too. */
static bool is_for_other_half(const struct differ *differ, const struct key_facts *facts)
{
	if (!(facts->traits & (differ->subject->kind == SUBJECT_METRIC ? OF_EVENTS : OF_METRICS)))
		return false;
	for (enum side side = OLD; side <= NEW; side++) {
		if (differ->fields[side]->event.at && differ->fields[side]->metric.at)
			return true;
	}
	return false;
}

/* Many records may inherit one value, so a long one is shown whole only once. */
static struct text value_to_show(const struct differ *differ, enum side side,
				 const struct field *field)
{
	if (!field->is_inherited)
		return field->value;
	return text_to_show(differ->comparison->long_texts, field->value,
			    side == OLD ? "old" : "new", differ->subject);
}

/* perf shows the long description where there is no brief one, and never the same text twice. */
static struct text prose_in(const struct differ *differ, enum side side, const struct field *field)
{
	struct arena *scratch = &differ->comparison->scratch;
	const struct record_fields *fields = differ->fields[side];
	const struct text text = text_tidy(scratch, value_to_show(differ, side, field));

	if (text_is(field->key, "PublicDescription") && text.length &&
	    text_equal(text, text_tidy(scratch, field_value(fields, "BriefDescription"))))
		return (struct text){0};
	return text;
}

static bool starts_with(struct text text, struct text start)
{
	return text.length >= start.length &&
	       text_equal((struct text){text.at, start.length}, start);
}

/* Whether the long descriptions start with the brief ones, and so show the same change. */
static bool is_repeated(const struct differ *differ, const struct text brief[2])
{
	for (enum side side = OLD; side <= NEW; side++) {
		const struct text more = field_value(differ->fields[side], "PublicDescription");

		if (!brief[side].length || text_trim(more).length <= brief[side].length ||
		    !starts_with(more, brief[side]) || is_blank(more.at[more.length - 1]))
			return false;
	}
	return true;
}

static void diff_prose(struct differ *differ, struct text key, const struct field fields[2])
{
	struct arena *scratch = &differ->comparison->scratch;
	struct change *change = &differ->changes->of[CHANGE_DESCRIPTION];
	const struct text texts[2] = {prose_in(differ, OLD, &fields[OLD]),
				      prose_in(differ, NEW, &fields[NEW])};
	const bool is_brief = text_is(key, "BriefDescription");

	if (text_equal(texts[OLD], texts[NEW]) || (is_brief && is_repeated(differ, texts)))
		return;
	if (change->pieces.count || !(is_brief || text_ends_with(key, "description")))
		*LIST_ADD(scratch, &change->pieces) = (struct piece){PIECE_KEY, key};
	diff_texts(scratch, texts[OLD], texts[NEW], change);
	for (enum side side = OLD; side <= NEW; side++) {
		put_bytes(&differ->prose[side], " ",
			  differ->prose[side].length && texts[side].length);
		put_bytes(&differ->prose[side], texts[side].at, texts[side].length);
	}
}

static void diff_formula(struct differ *differ, const struct key_facts *facts,
			 const struct field fields[2])
{
	struct comparison *comparison = differ->comparison;
	const char *core = differ->records[NEW]
				   ? core_of_record(comparison->tables[NEW], differ->records[NEW])
				   : NULL;
	struct formula_source sources[2];

	for (enum side side = OLD; side <= NEW; side++)
		sources[side] =
			(struct formula_source){text_trim(fields[side].value), differ->fields[side],
						core, facts->change == CHANGE_THRESHOLD};
	diff_formulas(comparison, sources, &differ->changes->of[facts->change]);
}

static void diff_value(struct differ *differ, struct text key, const struct key_facts *facts,
		       const struct field fields[2])
{
	struct arena *scratch = &differ->comparison->scratch;
	const enum value_type type = facts->type;
	const struct text old = value_to_show(differ, OLD, &fields[OLD]);
	const struct text new = value_to_show(differ, NEW, &fields[NEW]);
	struct field_change change = {
		.key = key,
		.old = usual_spelling(scratch, type, old),
		.new = usual_spelling(scratch, type, new),
	};

	if (same_value(type, change.old, change.new))
		return;
	/* A reader will look for these in the patch, and their usual spellings are far from it. */
	if (type == TYPE_SCALE || type == TYPE_UNIT) {
		change.old = text_trim(old);
		change.new = text_trim(new);
	}
	if (type == TYPE_NAMES || type == TYPE_INPUTS) {
		change.gone = names_only_in(scratch, type, change.old, change.new);
		change.came = names_only_in(scratch, type, change.new, change.old);
	}
	if ((type == TYPE_HEX || type == TYPE_DECIMAL) && !(change.old.at && change.new.at))
		*(change.old.at ? &change.new : &change.old) =
			text_of(type == TYPE_HEX ? "0x0" : "0");
	/* Of a list of codes, the terms hold only one. */
	if (facts->traits & IN_TERMS)
		change.is_spelling = type != TYPE_HEX ||
				     !(text_has(change.old, ',') || text_has(change.new, ','));
	else
		change.is_spelling = type == TYPE_INPUTS || type == TYPE_UNIT;
	*LIST_ADD(scratch, &differ->changes->of[kind_of(differ, facts)].fields) = change;
}

static bool is_written_alike(const struct differ *differ, const struct field fields[2])
{
	if (fields[OLD].is_inherited && fields[NEW].is_inherited)
		return same_text(differ->comparison->long_texts, fields[OLD].value,
				 fields[NEW].value);
	return fields[OLD].key.at && fields[NEW].key.at &&
	       text_equal(fields[OLD].value, fields[NEW].value);
}

/* A field that one side lacks is zeroed. */
static void diff_field(struct differ *differ, const struct field fields[2])
{
	const struct text key = fields[OLD].key.at ? fields[OLD].key : fields[NEW].key;
	const bool is_alike = is_written_alike(differ, fields);
	const struct key_facts *facts;

	if (is_alike && differ->same_aliases)
		return;
	facts = key_facts(key);
	if ((is_alike && facts->type != TYPE_FORMULA) || facts->type == TYPE_IGNORED ||
	    (facts->name && differ->skips_known) || is_for_other_half(differ, facts))
		return;
	if (facts->type == TYPE_FORMULA)
		diff_formula(differ, facts, fields);
	else if (facts->type != TYPE_PROSE)
		diff_value(differ, key, facts, fields);
	else if (!differ->skips_prose)
		diff_prose(differ, key, fields);
}

static bool have_same_aliases(const struct record_fields *a, const struct record_fields *b)
{
	bool same = a->aliases.count == b->aliases.count;

	for (size_t i = 0; same && i < a->aliases.count; i++) {
		const struct alias *left = &a->aliases.items[i];
		const struct alias *right = &b->aliases.items[i];

		same = text_equal(left->letter, right->letter) &&
		       text_equal(left->name, right->name) &&
		       left->is_for_threshold == right->is_for_threshold &&
		       left->is_constant == right->is_constant;
	}
	return same;
}

/* Both lists are in the order of their keys. */
static void diff_all_fields(struct differ *differ)
{
	const struct record_fields *old = differ->fields[OLD];
	const struct record_fields *new = differ->fields[NEW];

	for (size_t i = 0, j = 0; i < old->all.count || j < new->all.count;) {
		int order = (i == old->all.count) - (j == new->all.count);
		struct field fields[2] = {0};

		if (!order)
			order = text_compare(old->all.items[i].key, new->all.items[j].key);
		if (order <= 0)
			fields[OLD] = old->all.items[i++];
		if (order >= 0)
			fields[NEW] = new->all.items[j++];
		diff_field(differ, fields);
	}
}

static void drop_spellings(struct change *change)
{
	size_t kept = 0;

	for (size_t i = 0; i < change->fields.count; i++) {
		if (!change->fields.items[i].is_spelling)
			change->fields.items[kept++] = change->fields.items[i];
	}
	change->fields.count = kept;
}

static void diff_records(struct differ *differ)
{
	static const struct record_fields none;
	struct comparison *comparison = differ->comparison;
	struct change *formula = &differ->changes->of[CHANGE_FORMULA];
	struct change *description = &differ->changes->of[CHANGE_DESCRIPTION];

	for (enum side side = OLD; side <= NEW; side++)
		differ->fields[side] = differ->records[side] ? fields_of(comparison->tables[side],
									 differ->records[side])
							     : &none;
	differ->same_aliases = have_same_aliases(differ->fields[OLD], differ->fields[NEW]);
	diff_all_fields(differ);
	/* A metric's lists of its inputs then say nothing new. */
	if (formula->pieces.count)
		drop_spellings(formula);
	if (differ->prose[OLD].length || differ->prose[NEW].length) {
		description->old = buffer_finish(&comparison->scratch, &differ->prose[OLD]);
		description->new = buffer_finish(&comparison->scratch, &differ->prose[NEW]);
	}
}

void diff_fields(struct comparison *comparison, const struct subject *subject,
		 struct record *const records[2], struct entry_changes *changes)
{
	struct differ differ = {comparison, subject, records, .changes = changes};

	differ.skips_known = comparison->tables[NEW]->is_standard && records[OLD] && records[NEW] &&
			     records[OLD]->is_claimed && records[NEW]->is_claimed;
	diff_records(&differ);
}

struct record *record_of(struct comparison *comparison, enum side side, const struct entry *entry)
{
	return entry->event_at ? record_at(comparison->tables[side], entry->event_at->name.at)
			       : NULL;
}

bool records_are_alike(struct comparison *comparison, const struct entry *const entries[2])
{
	const struct record *old = record_of(comparison, OLD, entries[OLD]);
	const struct record *new = record_of(comparison, NEW, entries[NEW]);

	return !old || !new || written_alike(old, new);
}

/* Sets *is_cut if some of it is only a reference to a long text that has been shown. */
static struct text description_of(struct comparison *comparison, const struct subject *subject,
				  const struct entry *entry, const char *side, bool *is_cut)
{
	const struct text brief =
		text_to_show(comparison->long_texts, entry->description, side, subject);
	const struct text more =
		text_to_show(comparison->long_texts, entry->long_description, side, subject);

	*is_cut |= brief.at != entry->description.at || more.at != entry->long_description.at;
	return text_of(format_string(&comparison->scratch, "%.*s%s%.*s", TEXT_ARGS(brief),
				     more.length ? " " : "", TEXT_ARGS(more)));
}

static const char *with_marks(struct arena *arena, const struct entry *entry, struct text text)
{
	const uint64_t marks = entry->terms.marks;

	return format_string(arena, "%s%s%s", marks & EVCC_DEPRECATED ? "(deprecated) " : "",
			     marks & EVCC_ERRATA ? "(errata) " : "", text.at);
}

/* Returns whether the words differ. */
static bool diff_descriptions(struct comparison *comparison, const struct subject *subject,
			      const struct entry *const entries[2], struct change *change)
{
	struct arena *scratch = &comparison->scratch;
	const struct entry *a = entries[OLD];
	const struct entry *b = entries[NEW];
	const bool same_words =
		same_text(comparison->long_texts, a->description, b->description) &&
		same_text(comparison->long_texts, a->long_description, b->long_description);
	bool is_cut = false;
	struct text old;
	struct text new;

	if (same_words && !((a->terms.marks ^ b->terms.marks) & DESCRIPTION_MARKS))
		return false;
	/* The old one first, as the new may refer to it. */
	old = description_of(comparison, subject, a, "old", &is_cut);
	new = description_of(comparison, subject, b, "new", &is_cut);
	change->old = with_marks(scratch, a, old);
	change->new = with_marks(scratch, b, new);
	change->shows_both = is_cut && !same_words;
	if (!same_words && !is_cut)
		diff_texts(scratch, old, new, change);
	return strcmp(change->old, change->new) != 0;
}

static void add_mark_change(struct comparison *comparison, const struct entry *const entries[2],
			    const char *name, uint64_t mark, struct change *change)
{
	add_field_change(comparison, change, name, entries[OLD]->terms.marks & mark ? "1" : "0",
			 entries[NEW]->terms.marks & mark ? "1" : "0");
}

/*
 * Intel's files say some things twice, and other programs read the copy that evcc does not. There,
 * one changed key is a change, and only a value that moves between keys is none.
 */
static bool may_be_respelt(const struct comparison *comparison, const struct change *encoding)
{
	const struct model *model = comparison->models[NEW];

	return encoding->fields.count > 1 || !model->cpus.count ||
	       model->cpus.items[0]->format != FORMAT_PERFMON;
}

void diff_entry_fields(struct comparison *comparison, const struct subject *subject,
		       const struct entry *const entries[2], bool same_terms,
		       struct entry_changes *changes)
{
	struct record *const records[2] = {record_of(comparison, OLD, entries[OLD]),
					   record_of(comparison, NEW, entries[NEW])};
	struct change *description = &changes->of[CHANGE_DESCRIPTION];
	struct differ differ = {comparison, subject, records, .changes = changes};

	differ.skips_prose = diff_descriptions(comparison, subject, entries, description);
	if (!records[OLD] || !records[NEW]) {
		add_mark_change(comparison, entries, "deprecated", EVCC_DEPRECATED, description);
		add_mark_change(comparison, entries, "errata", EVCC_ERRATA, description);
	} else if (!written_alike(records[OLD], records[NEW])) {
		diff_records(&differ);
		if (same_terms && !entries[OLD]->defect && !entries[NEW]->defect &&
		    may_be_respelt(comparison, &changes->of[CHANGE_ENCODING]))
			drop_spellings(&changes->of[CHANGE_ENCODING]);
	}
}

void add_entry_changes(struct comparison *comparison, const struct subject *subject,
		       struct entry_changes *changes)
{
	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++) {
		changes->of[kind].subject = *subject;
		add_change(comparison->changes, kind, &changes->of[kind]);
	}
}
