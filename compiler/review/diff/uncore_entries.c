/* Changes in a model's uncore events. */
#include "ir/uncore.h"
#include "review/diff/field_changes.h"
#include "review/diff/formulas/users.h"

#include <evcc/uncore.h>

static const struct entry *entry_at(const struct comparison *comparison, enum side side,
				    size_t index)
{
	return &comparison->models[side]->uncore_events.items[index];
}

/* The code first, as people write it. */
static int by_term(const void *a, const void *b)
{
	const char *left = ((const struct uncore_term *)a)->name;
	const char *right = ((const struct uncore_term *)b)->name;
	const int order = !strcmp(right, "event") - !strcmp(left, "event");

	return order ? order : strcmp(left, right);
}

/* As in "uncore_cha/event=0x35,umask=0x21/". */
static void put_spec(struct buffer *out, const struct uncore_event *event)
{
	struct uncore_term terms[EVCC_MAX_UNCORE_TERMS + 1];
	const size_t count =
		event->terms.count < COUNT_OF(terms) ? event->terms.count : COUNT_OF(terms);

	for (size_t i = 0; i < count; i++)
		terms[i] = event->terms.items[i];
	sort_items(terms, count, sizeof(*terms), by_term);
	put(out, event->pmu->name);
	put(out, count ? "/" : "/event=0x0");
	for (size_t i = 0; i < count; i++) {
		put(out, i ? "," : "");
		put(out, terms[i].name);
		put(out, "=");
		put_hex(out, terms[i].value);
	}
	put(out, "/");
}

static const char *withheld_for(const struct entry *entry)
{
	return entry->defect ? rules[entry->defect->rule].name : NULL;
}

static const char *encoding_of(struct comparison *comparison, const struct entry *entry)
{
	struct buffer out = {0};

	put_spec(&out, entry->uncore);
	if (entry->defect && !comparison->across_formats)
		put_format(&out, " withheld (%s)", withheld_for(entry));
	return buffer_finish(&comparison->scratch, &out);
}

static void put_name(struct buffer *key, void *comparison, enum side side, size_t index)
{
	put_lower(key, entry_at(comparison, side, index)->name);
}

static void put_name_and_device(struct buffer *key, void *comparison, enum side side, size_t index)
{
	const struct uncore_event *event = entry_at(comparison, side, index)->uncore;

	put_name(key, comparison, side, index);
	put_format(key, " %s %.*s", event->pmu->name, TEXT_ARGS(event->compat));
}

static void put_encoding(struct buffer *key, void *comparison, enum side side, size_t index)
{
	const struct uncore_event *event = entry_at(comparison, side, index)->uncore;

	put_spec(key, event);
	put_bytes(key, event->compat.at, event->compat.length);
}

static void put_encoding_and_description(struct buffer *key, void *context, enum side side,
					 size_t index)
{
	const struct comparison *comparison = context;
	const struct text text =
		text_key(comparison->long_texts, entry_at(comparison, side, index)->description);

	put_encoding(key, context, side, index);
	put_bytes(key, text.at, text.length);
}

static bool is_same_event(const struct comparison *comparison, size_t old, size_t new)
{
	const struct entry *a = entry_at(comparison, OLD, old);
	const struct entry *b = entry_at(comparison, NEW, new);

	return text_equal(a->name, b->name) &&
	       !strcmp(a->uncore->pmu->name, b->uncore->pmu->name) &&
	       text_equal(a->uncore->compat, b->uncore->compat);
}

/* Both lists are sorted alike, so most events are found from one end or the other. */
static void match_in_place(const struct comparison *comparison, struct matching *matching)
{
	size_t first = 0;
	size_t old_end = matching->counts[OLD];
	size_t new_end = matching->counts[NEW];

	for (; first < old_end && first < new_end && is_same_event(comparison, first, first);
	     first++)
		match_up(matching, first, first);
	while (old_end > first && new_end > first &&
	       is_same_event(comparison, --old_end, --new_end))
		match_up(matching, old_end, new_end);
}

static struct subject subject_of(const struct comparison *comparison, const struct entry *entry)
{
	return (struct subject){SUBJECT_UNCORE, comparison->name, entry->name,
				entry->uncore->pmu->name, false};
}

/* The terms of a fixed or a free-running counter do not come from its keys alone. */
static bool has_own_terms(const struct entry *entry)
{
	const struct uncore_term *code = uncore_term_named(entry->uncore, "event");

	return !code || code->value != 0xff;
}

static void diff_pair(struct comparison *comparison, const struct entry *a, const struct entry *b)
{
	const struct entry *const entries[2] = {a, b};
	const struct subject subject = subject_of(comparison, b);
	struct entry_changes changes = {0};
	struct change *encoding = &changes.of[CHANGE_ENCODING];
	struct change *renamed = &changes.of[CHANGE_RENAMED];

	encoding->old = encoding_of(comparison, a);
	encoding->new = encoding_of(comparison, b);
	diff_entry_fields(comparison, &subject, entries,
			  !strcmp(encoding->old, encoding->new) && has_own_terms(b), &changes);
	if (encoding->fields.count)
		add_field_change(comparison, encoding, "withheld", withheld_for(a),
				 withheld_for(b));
	if (says_something(encoding))
		list_users(comparison, (struct operand){.name = b->name}, encoding);
	if (!text_equal(a->name, b->name)) {
		renamed->old = text_string(&comparison->scratch, a->name);
		renamed->new = text_string(&comparison->scratch, b->name);
		if (compare_folded(a->name, b->name))
			list_users(comparison, (struct operand){.name = a->name}, renamed);
	}
	add_entry_changes(comparison, &subject, &changes);
}

/* The quick way past most events. In perfmon, one record gives other terms in another model. */
static bool is_untouched(struct comparison *comparison, const struct entry *a,
			 const struct entry *b)
{
	const struct record *before = record_of(comparison, OLD, a);
	const struct record *after = record_of(comparison, NEW, b);

	return before && after && written_alike(before, after) &&
	       withheld_for(a) == withheld_for(b) &&
	       !strcmp(a->uncore->pmu->name, b->uncore->pmu->name) &&
	       uncore_count_alike(a->uncore, b->uncore);
}

static void add_lone(struct comparison *comparison, enum change_kind kind,
		     const struct entry *entry)
{
	struct change change = {.subject = subject_of(comparison, entry)};
	size_t namesakes;

	*(kind == CHANGE_ADDED ? &change.new : &change.old) = encoding_of(comparison, entry);
	/* Another PMU may still have the name. */
	model_uncore_named(comparison->models[NEW], entry->name, &namesakes);
	if (kind == CHANGE_REMOVED && !namesakes)
		list_users(comparison, (struct operand){.name = entry->name}, &change);
	add_change(comparison->changes, kind, &change);
}

void diff_uncore_entries(struct comparison *comparison)
{
	struct matching matching = matching_start(&comparison->scratch, comparison,
						  comparison->models[OLD]->uncore_events.count,
						  comparison->models[NEW]->uncore_events.count);

	match_in_place(comparison, &matching);
	match_by(&matching, put_name_and_device);
	match_by(&matching, put_name);
	match_by(&matching, put_encoding_and_description);
	match_by(&matching, put_encoding);
	for (size_t i = 0; i < matching.counts[OLD]; i++) {
		if (matching.partners[OLD][i] == UNMATCHED)
			add_lone(comparison, CHANGE_REMOVED, entry_at(comparison, OLD, i));
	}
	for (size_t i = 0; i < matching.counts[NEW]; i++) {
		const size_t partner = matching.partners[NEW][i];
		const struct entry *entry = entry_at(comparison, NEW, i);

		if (partner == UNMATCHED)
			add_lone(comparison, CHANGE_ADDED, entry);
		else if (!is_untouched(comparison, entry_at(comparison, OLD, partner), entry))
			diff_pair(comparison, entry_at(comparison, OLD, partner), entry);
	}
}
