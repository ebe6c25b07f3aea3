/*
 * Metrics are compared as they are written, so that one that evcc withholds still shows its
 * changes. So is every record that the IR has no entry for: a second definition of a name, a name
 * that is refused, a group's description, the totals in counter.json.
 */
#include "base/limits.h"
#include "machines/map_rows.h"
#include "review/diff/field_changes.h"
#include "review/diff/formulas/formulas.h"
#include "review/diff/formulas/users.h"
#include "review/diff/records/keys.h"
#include "json/records/parser.h"

/* A shorter description may be equal by chance, so it does not identify a metric. */
#define LEAST_TELLING_BYTES 40

/* The records of both versions that are compared as metrics, or else as anything but metrics. */
struct selection {
	struct comparison *comparison;
	bool of_metrics;
	LIST(struct record *) records[2];
	struct map counts; /* from a name and device to how many unmatched records have them */
	struct map definitions[2]; /* from the same to a record; made when first needed */
	struct matching matching;
};

static struct record *record_in(const struct selection *selection, enum side side, size_t index)
{
	return selection->records[side].items[index];
}

static const struct record_fields *fields_in(const struct selection *selection, enum side side,
					     size_t index)
{
	return fields_of(selection->comparison->tables[side], record_in(selection, side, index));
}

static struct text name_in(const struct selection *selection, enum side side, size_t index)
{
	const struct record_fields *fields = fields_in(selection, side, index);

	return selection->of_metrics ? fields->metric : fields->event;
}

static const char *pmu_in(const struct selection *selection, enum side side, size_t index)
{
	struct arena *scratch = &selection->comparison->scratch;
	const struct text unit = usual_spelling(
		scratch, TYPE_UNIT, field_value(fields_in(selection, side, index), "Unit"));

	return unit.at ? text_string(scratch, unit) : record_in(selection, side, index)->pmu;
}

/* Null if the model has no such CPU, as when --cpu leaves it out. */
static const char *cpu_for(const struct comparison *comparison, enum side side, const char *pmu)
{
	const struct model *model = comparison->models[side];

	if (!pmu || !core_kind_of_pmu(text_of(pmu)) || !model || !model->cpus.count ||
	    !model->cpus.items[0]->pmu)
		return comparison->name;
	for (size_t i = 0; i < model->cpus.count; i++) {
		if (model->cpus.items[i]->pmu && !strcmp(model->cpus.items[i]->pmu, pmu))
			return model->cpus.items[i]->name;
	}
	return comparison->is_narrowed ? NULL : comparison->name;
}

static struct subject subject_in(const struct selection *selection, enum side side, size_t index)
{
	const enum record_form form = record_in(selection, side, index)->form;
	struct subject subject = {.name = name_in(selection, side, index),
				  .pmu = pmu_in(selection, side, index),
				  .is_group = form == FORM_GROUP};
	const bool is_core = !subject.pmu || core_kind_of_pmu(text_of(subject.pmu)) ||
			     text_is(text_of(subject.pmu), "tool") ||
			     text_is(text_of(subject.pmu), "software");

	subject.cpu = cpu_for(selection->comparison, side, subject.pmu);
	if (selection->of_metrics || form == FORM_GROUP || form == FORM_TREE_NODE)
		subject.kind = SUBJECT_METRIC;
	else if (subject.name.length)
		subject.kind = is_core ? SUBJECT_EVENT : SUBJECT_UNCORE;
	return subject;
}

static void put_text(struct buffer *key, void *context, enum side side, size_t index)
{
	const struct selection *selection = context;
	const struct record *record = record_in(selection, side, index);

	put_bytes(key, record->text.at, record->text.length);
	put(key, record->pmu ? record->pmu : "");
	if (record->standard) {
		const struct text above =
			text_key(selection->comparison->long_texts, record->standard->text);

		put_bytes(key, above.at, above.length);
	}
}

static void put_name(struct buffer *key, void *selection, enum side side, size_t index)
{
	const struct text name = name_in(selection, side, index);

	if (name.length) {
		put_bytes(key, &(char){(char)record_in(selection, side, index)->form}, 1);
		put_lower(key, name);
	}
}

static void put_device(struct buffer *key, void *selection, enum side side, size_t index)
{
	const char *pmu = pmu_in(selection, side, index);
	const struct text compat = field_value(fields_in(selection, side, index), "Compat");

	put(key, " ");
	put(key, pmu ? pmu : "");
	put(key, " ");
	put_bytes(key, compat.at, compat.length);
}

static void put_name_and_device(struct buffer *key, void *selection, enum side side, size_t index)
{
	put_name(key, selection, side, index);
	put_device(key, selection, side, index);
}

static void put_formula(struct buffer *key, void *context, enum side side, size_t index)
{
	const struct selection *selection = context;
	const struct formula_source source = formula_source_of(selection->comparison->tables[side],
							       record_in(selection, side, index));

	if (!source.text.length)
		return;
	put_formula_key(key, selection->comparison, &source);
	put_device(key, context, side, index);
}

/* For a metric that is renamed as its formula changes. */
static void put_description(struct buffer *key, void *context, enum side side, size_t index)
{
	const struct selection *selection = context;
	const struct text brief =
		field_value(fields_in(selection, side, index), "BriefDescription");

	if (selection->of_metrics && brief.length >= LEAST_TELLING_BYTES &&
	    brief.length <= LONG_TEXT_BYTES) {
		put_bytes(key, brief.at, brief.length);
		put_device(key, context, side, index);
	}
}

/* For a name that is defined twice, so that the order of the two does not matter. */
static void put_repeated(struct buffer *key, void *context, enum side side, size_t index)
{
	const struct selection *selection = context;

	put_name_and_device(key, context, side, index);
	if (map_find(&selection->counts, buffer_text(key))->number <= 2)
		key->length = 0;
	else
		put_formula(key, context, side, index);
}

/* The same, for two definitions that differ only in their descriptions. */
static void put_repeated_whole(struct buffer *key, void *selection, enum side side, size_t index)
{
	const struct text brief =
		field_value(fields_in(selection, side, index), "BriefDescription");

	put_repeated(key, selection, side, index);
	if (key->length && brief.length <= LONG_TEXT_BYTES)
		put_bytes(key, brief.at, brief.length);
}

static void count_names(struct selection *selection, const struct matching *matching)
{
	struct buffer key = {0};

	selection->counts.arena = &selection->comparison->scratch;
	for (enum side side = OLD; side <= NEW; side++) {
		for (size_t i = 0; i < matching->counts[side]; i++) {
			key.length = 0;
			if (matching->partners[side][i] != UNMATCHED)
				continue;
			put_name_and_device(&key, selection, side, i);
			map_slot_copy(&selection->counts, key.bytes, key.length)->number++;
		}
	}
	buffer_release(&key);
}

static struct operand operand_in(const struct selection *selection, enum side side, size_t index)
{
	return (struct operand){name_in(selection, side, index),
				core_of_record(selection->comparison->tables[side],
					       record_in(selection, side, index)),
				field_value(fields_in(selection, side, index), "Compat"),
				selection->of_metrics, side == OLD};
}

/* A scale changes only what is shown for the metric itself. */
static void list_reach(const struct selection *selection, const size_t indexes[2],
		       struct entry_changes *changes)
{
	struct comparison *comparison = selection->comparison;
	struct change *renamed = &changes->of[CHANGE_RENAMED];

	if (changes->of[CHANGE_FORMULA].pieces.count)
		list_users(comparison, operand_in(selection, NEW, indexes[NEW]),
			   &changes->of[CHANGE_FORMULA]);
	if (says_something(&changes->of[CHANGE_ENCODING]))
		list_users(comparison, operand_in(selection, NEW, indexes[NEW]),
			   &changes->of[CHANGE_ENCODING]);
	if (compare_folded(text_of(renamed->old), text_of(renamed->new)))
		list_users(comparison, operand_in(selection, OLD, indexes[OLD]), renamed);
}

static void drop_field(struct change *change, const char *key)
{
	for (size_t i = 0; i < change->fields.count; i++) {
		if (text_is(change->fields.items[i].key, key))
			change->fields.items[i] = change->fields.items[--change->fields.count];
	}
}

/* One of the indexes may be UNMATCHED. */
static void diff_pair(const struct selection *selection, const size_t indexes[2])
{
	struct comparison *comparison = selection->comparison;
	const enum side shown = indexes[NEW] == UNMATCHED ? OLD : NEW;
	const struct subject subject = subject_in(selection, shown, indexes[shown]);
	struct entry_changes changes = {0};
	struct record *records[2];

	if (!subject.cpu)
		return;
	for (enum side side = OLD; side <= NEW; side++)
		records[side] = indexes[side] == UNMATCHED
					? NULL
					: record_in(selection, side, indexes[side]);
	diff_fields(comparison, &subject, records, &changes);
	if (records[OLD] && records[NEW]) {
		changes.of[CHANGE_RENAMED].old =
			text_string(&comparison->scratch, name_in(selection, OLD, indexes[OLD]));
		changes.of[CHANGE_RENAMED].new = text_string(&comparison->scratch, subject.name);
		add_field_change(comparison, &changes.of[CHANGE_CONSTRAINTS], "core",
				 records[OLD]->pmu, records[NEW]->pmu);
		list_reach(selection, indexes, &changes);
	}
	if (subject.kind == SUBJECT_CPU) {
		/* The subject names the unit, and a core's counters are the CPU's own change. */
		drop_field(&changes.of[CHANGE_ENCODING], "Unit");
		if (!subject.pmu || core_kind_of_pmu(text_of(subject.pmu)))
			drop_field(&changes.of[CHANGE_CONSTRAINTS], "CountersNumGeneric");
	}
	add_entry_changes(comparison, &subject, &changes);
}

/* The keys that say what an event counts, as they are written. */
static const char *keys_text(struct arena *arena, const struct record_fields *fields)
{
	struct buffer out = {0};

	for (size_t i = 0; i < fields->all.count; i++) {
		const struct field *field = &fields->all.items[i];

		if (key_facts(field->key)->change == CHANGE_ENCODING && !says_none(field->value))
			put_format(&out, "%s%.*s=%.*s", out.length ? " " : "",
				   TEXT_ARGS(field->key), TEXT_ARGS(field->value));
	}
	return buffer_finish(arena, &out);
}

/* The first record of its version with this one's name and device, noting it if there is none. */
static struct record *note_definition(struct selection *selection, enum side side,
				      struct record *record)
{
	struct selection one = {selection->comparison, .of_metrics = selection->of_metrics};
	struct buffer key = {0};
	union map_value *slot;

	one.records[side].items = &record;
	put_name_and_device(&key, &one, side, 0);
	slot = map_slot_copy(&selection->definitions[side], key.bytes, key.length);
	if (!slot->pointer)
		slot->pointer = record;
	buffer_release(&key);
	return slot->pointer;
}

/*
 * The definition that a record without a partner stands beside, or null. Those that the other
 * version has too are noted first, so it does not matter which of two comes earlier in the file.
 */
static struct record *first_definition(struct selection *selection, enum side side,
				       struct record *record)
{
	struct table *table = selection->comparison->tables[side];
	struct record *first;

	if (!selection->definitions[side].arena) {
		selection->definitions[side].arena = &selection->comparison->scratch;
		for (size_t i = 0; i < selection->records[side].count; i++) {
			if (selection->matching.partners[side][i] != UNMATCHED)
				note_definition(selection, side, record_in(selection, side, i));
		}
		for (size_t i = 0; !selection->of_metrics && i < table->records.count; i++) {
			if (table->records.items[i].is_claimed)
				note_definition(selection, side, &table->records.items[i]);
		}
	}
	first = note_definition(selection, side, record);
	return first == record ? NULL : first;
}

/* Whether a second definition says nothing that the first does not. */
static bool only_repeats(struct comparison *comparison, const struct subject *subject,
			 struct record *first, struct record *second)
{
	struct entry_changes changes = {0};
	bool says_more = false;

	/* To keep the time linear, do not compare a huge definition with many small ones. */
	if (first->text.length > 4 * second->text.length)
		return false;
	diff_fields(comparison, subject, (struct record *const[]){first, second}, &changes);
	for (enum change_kind kind = 0; kind < CHANGE_KINDS; kind++)
		says_more |= says_something(&changes.of[kind]);
	return !says_more;
}

static void diff_lone(struct selection *selection, enum side side, size_t index)
{
	struct comparison *comparison = selection->comparison;
	struct record *record = record_in(selection, side, index);
	struct change change = {.subject = subject_in(selection, side, index)};
	const char **text = side == OLD ? &change.old : &change.new;
	struct record *first;

	/* A standard one that some CPU names comes and goes with that CPU's entry. */
	if (!change.subject.cpu || (comparison->tables[side]->is_standard && record->is_claimed))
		return;
	/* These only say more about a thing that is defined elsewhere. */
	if (record->form != FORM_ENTRY || change.subject.kind == SUBJECT_CPU) {
		diff_pair(selection, (const size_t[]){side == OLD ? index : UNMATCHED,
						      side == NEW ? index : UNMATCHED});
		return;
	}
	first = first_definition(selection, side, record);
	if (first && only_repeats(comparison, &change.subject, first, record))
		return;
	if (selection->of_metrics) {
		const struct formula_source source =
			formula_source_of(comparison->tables[side], record);

		*text = formula_text(comparison, &source);
	} else {
		*text = keys_text(&comparison->scratch, fields_in(selection, side, index));
	}
	if (first)
		*text = format_string(&comparison->scratch, "a second definition: %s", *text);
	else if (side == OLD && selection->of_metrics)
		list_users(comparison, operand_in(selection, side, index), &change);
	add_change(comparison->changes, side == OLD ? CHANGE_REMOVED : CHANGE_ADDED, &change);
}

static bool is_selected(const struct selection *selection, struct table *table,
			struct record *record)
{
	if (selection->of_metrics)
		return record->is_metric;
	if (record->is_claimed && !table->is_standard)
		return false;
	/* Few metrics are events too, and looking for the key is far quicker than parsing. */
	return !record->is_metric ||
	       ((record->standard ||
		 memmem(record->text.at, record->text.length, "\"EventName\"", 11)) &&
		fields_of(table, record)->event.at);
}

static void diff_selection(struct comparison *comparison, bool of_metrics)
{
	struct selection selection = {.comparison = comparison, .of_metrics = of_metrics};
	struct matching *matching = &selection.matching;

	for (enum side side = OLD; side <= NEW; side++) {
		struct table *table = comparison->tables[side];

		for (size_t i = 0; i < table->records.count; i++) {
			if (is_selected(&selection, table, &table->records.items[i]))
				*LIST_ADD(&comparison->scratch, &selection.records[side]) =
					&table->records.items[i];
		}
	}
	*matching = matching_start(&comparison->scratch, &selection, selection.records[OLD].count,
				   selection.records[NEW].count);
	match_by(matching, put_text);
	count_names(&selection, matching);
	match_by(matching, put_repeated_whole);
	match_by(matching, put_repeated);
	match_by(matching, put_name_and_device);
	match_by(matching, put_name);
	match_by(matching, put_formula);
	match_by(matching, put_description);
	for (size_t i = 0; i < matching->counts[OLD]; i++) {
		if (matching->partners[OLD][i] == UNMATCHED)
			diff_lone(&selection, OLD, i);
	}
	for (size_t i = 0; i < matching->counts[NEW]; i++) {
		const size_t partner = matching->partners[NEW][i];

		if (partner == UNMATCHED)
			diff_lone(&selection, NEW, i);
		else if (!written_alike(record_in(&selection, OLD, partner),
					record_in(&selection, NEW, i)))
			diff_pair(&selection, (const size_t[]){partner, i});
	}
}

static void claim_records(struct comparison *comparison, enum side side,
			  const struct entry *entries, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		struct record *record = record_of(comparison, side, &entries[i]);

		if (record)
			record->is_claimed = true;
	}
}

void diff_other_records(struct comparison *comparison)
{
	for (enum side side = OLD; side <= NEW; side++) {
		const struct model *model = comparison->models[side];

		if (!model)
			continue;
		for (size_t i = 0; i < model->cpus.count; i++)
			claim_records(comparison, side, model->cpus.items[i]->entries,
				      model->cpus.items[i]->entry_count);
		claim_records(comparison, side, model->uncore_events.items,
			      model->uncore_events.count);
	}
	diff_selection(comparison, false);
	diff_selection(comparison, true);
}
