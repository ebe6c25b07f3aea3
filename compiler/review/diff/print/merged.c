#include "review/diff/print/merged.h"
#include "base/map.h"
#include "core/number.h"
#include "review/diff/formulas/users.h"

#define MOST_ALIKE_ROWS 12
#define EXAMPLES 3

static void put_part(struct buffer *key, struct text text)
{
	put_bytes(key, &text.length, sizeof(text.length));
	put_bytes(key, text.at, text.length);
}

static void put_texts(struct buffer *key, const struct change *change)
{
	put_part(key, text_of(change->old ? change->old : ""));
	put_part(key, text_of(change->new ? change->new : ""));
}

static bool is_listed(const struct change *change, bool as_lists)
{
	/* The metrics that a removal breaks deserve a row. */
	return as_lists && !(change->old && change->new) && change->subject.kind != SUBJECT_CPU &&
	       !change->names[METRICS_REACHED].count;
}

static bool changes_names(const struct change *change)
{
	bool has_any = false;

	for (enum name_list list = 0; list < METRICS_REACHED; list++)
		has_any |= change->names[list].count > 0;
	return has_any;
}

/*
 * One edit to many descriptions is one change, whatever words are around it. In a long report, so
 * is one edit to the names in many formulas. A sign or a number means nothing by itself.
 */
static void put_key(struct buffer *key, enum change_kind kind, const struct change *change,
		    bool as_lists)
{
	const bool is_anywhere = kind == CHANGE_DESCRIPTION || (as_lists && changes_names(change));

	put_bytes(key, &change->subject.kind, sizeof(change->subject.kind));
	put_bytes(key, &change->subject.is_group, sizeof(bool));
	if (is_listed(change, as_lists)) {
		put(key, change->subject.cpu);
		return;
	}
	for (size_t i = 0; i < change->fields.count; i++) {
		const struct field_change *field = &change->fields.items[i];
		const bool is_of_names = field->gone.length || field->came.length;

		put_part(key, field->key);
		put_part(key, is_of_names ? field->gone : field->old);
		put_part(key, is_of_names ? field->came : field->new);
	}
	for (size_t i = 0; i < change->pieces.count; i++) {
		const struct piece *piece = &change->pieces.items[i];

		if (piece->kind != PIECE_SAME || !is_anywhere) {
			put_bytes(key, &piece->kind, sizeof(piece->kind));
			put_part(key, piece->text);
		}
	}
	for (enum name_list list = 0; list < METRICS_REACHED; list++) {
		for (size_t i = 0; i < change->names[list].count; i++)
			put_part(key, change->names[list].items[i]);
		put(key, ";");
	}
	if (change->shows_both && (kind != CHANGE_ENCODING || !change->fields.count))
		put_texts(key, change);
}

/* What a change does to a field, whatever the values are. */
static const char *effect_on(const struct field_change *field)
{
	uint64_t old;
	uint64_t new;

	if (!field->old.at || !field->new.at)
		return field->old.at ? "goes" : "comes";
	if (!text_starts_with(field->old, "0x") ||
	    !evcc_read_number(field->old.at, field->old.length, &old) ||
	    !evcc_read_number(field->new.at, field->new.length, &new))
		return "changes";
	if (!new)
		return "becomes 0";
	return !(new & ~old) ? "loses bits" : !(old & ~new) ? "gains bits" : "changes";
}

/* Writes nothing for a row that must stand alone: a change of one entry is the likeliest slip. */
static void put_effects(struct buffer *key, const struct merged *row)
{
	const struct change *change = row->members.items[0];

	key->length = 0;
	if (row->members.count == 1 || change->pieces.count || !change->old || !change->new)
		return;
	for (size_t i = 0; i < change->fields.count; i++) {
		put_part(key, change->fields.items[i].key);
		put(key, effect_on(&change->fields.items[i]));
		put(key, subject_names[change->subject.kind]);
	}
}

/* Join the rows from `first` on that have the same effects, where there are many such. */
static void join_alike(struct arena *arena, struct merged_rows *rows, size_t first)
{
	struct map counts = {arena, NULL};
	struct map places = {arena, NULL}; /* from the effects to their row's index, plus one */
	struct buffer key = {0};
	size_t kept = first;

	for (size_t i = first; i < rows->count; i++) {
		put_effects(&key, &rows->items[i]);
		if (key.length)
			map_slot_copy(&counts, key.bytes, key.length)->number++;
	}
	for (size_t i = first; i < rows->count; i++) {
		const struct merged row = rows->items[i];
		union map_value *slot;
		struct merged *joined;

		put_effects(&key, &row);
		if (!key.length ||
		    map_find(&counts, buffer_text(&key))->number <= MOST_ALIKE_ROWS) {
			rows->items[kept++] = row;
			continue;
		}
		slot = map_slot_copy(&places, key.bytes, key.length);
		if (!slot->number) {
			rows->items[kept++] = (struct merged){.kind = row.kind, .place = row.place};
			slot->number = kept;
		}
		joined = &rows->items[slot->number - 1];
		*LIST_ADD(arena, &joined->variants) = row.members.items[0];
		for (size_t j = 0; j < row.members.count; j++)
			*LIST_ADD(arena, &joined->members) = row.members.items[j];
	}
	rows->count = kept;
	buffer_release(&key);
}

void merge_changes(struct arena *arena, enum change_kind kind, const struct change_list *changes,
		   bool as_lists, struct merged_rows *rows)
{
	struct arena scratch = {0};
	struct map places = {&scratch, NULL}; /* from a key to its row's index, plus one */
	const size_t first = rows->count;
	struct buffer key = {0};

	for (size_t i = 0; i < changes->count; i++) {
		const struct change *change = changes->items[i];
		union map_value *slot;

		key.length = 0;
		put_key(&key, kind, change, as_lists);
		slot = map_slot_copy(&places, key.bytes, key.length);
		if (!slot->number) {
			const struct merged row = {.kind = kind,
						   .place = rows->count,
						   .is_list = is_listed(change, as_lists)};

			*LIST_ADD(arena, rows) = row;
			slot->number = rows->count;
		}
		*LIST_ADD(arena, &rows->items[slot->number - 1].members) = change;
	}
	if (as_lists)
		join_alike(arena, rows, first);
	buffer_release(&key);
	arena_release(&scratch);
}

/* A removal that leaves metrics broken matters more than any number of others. */
static bool breaks_metrics(const struct merged *row)
{
	return (row->kind == CHANGE_REMOVED || row->kind == CHANGE_RENAMED) &&
	       row->members.items[0]->names[METRICS_REACHED].count;
}

static enum subject_kind subject_of(const struct merged *row)
{
	return row->members.items[0]->subject.kind;
}

static int by_weight(const void *a, const void *b)
{
	const struct merged *left = a;
	const struct merged *right = b;

	if (breaks_metrics(left) != breaks_metrics(right))
		return breaks_metrics(left) ? -1 : 1;
	if (left->kind == CHANGE_ENCODING && subject_of(left) != subject_of(right))
		return subject_of(left) < subject_of(right) ? -1 : 1;
	if (left->members.count != right->members.count)
		return left->members.count > right->members.count ? -1 : 1;
	return (left->place > right->place) - (left->place < right->place);
}

void sort_merged(struct merged_rows *rows)
{
	sort_items(rows->items, rows->count, sizeof(struct merged), by_weight);
}

static bool same_pieces(const struct change *a, const struct change *b)
{
	bool same = a->pieces.count == b->pieces.count;

	for (size_t i = 0; same && i < a->pieces.count; i++)
		same = text_equal(a->pieces.items[i].text, b->pieces.items[i].text);
	return same;
}

/* What the members of a row have between them. */
struct union_of_members {
	struct names cpus, names, reached, pmus;
	bool reaches_more;
	bool same_texts;
	bool has_other_context; /* the words around the edit differ */
};

static struct union_of_members unite(struct arena *arena, const struct change_list *members)
{
	struct union_of_members all = {.same_texts = true};

	for (size_t i = 0; i < members->count; i++) {
		const struct change *change = members->items[i];
		const struct names *reached = &change->names[METRICS_REACHED];

		*LIST_ADD(arena, &all.cpus) = text_of(change->subject.cpu);
		if (change->subject.name.length)
			*LIST_ADD(arena, &all.names) = change->subject.name;
		if (change->subject.pmu && change->subject.kind != SUBJECT_METRIC)
			*LIST_ADD(arena, &all.pmus) = text_of(change->subject.pmu);
		for (size_t j = 0; j < reached->count; j++)
			*LIST_ADD(arena, &all.reached) = reached->items[j];
		all.reaches_more |= change->reaches_more;
		all.has_other_context |= !same_pieces(change, members->items[0]);
		all.same_texts &= strings_equal(change->old, members->items[0]->old) &&
				  strings_equal(change->new, members->items[0]->new);
	}
	settle_names(&all.cpus);
	settle_names(&all.names);
	settle_names(&all.reached);
	settle_names(&all.pmus);
	return all;
}

static void put_count(struct pen *pen, const struct merged *row, size_t count)
{
	static const char *const nouns[SUBJECT_KINDS] = {"change", "event", "uncore event",
							 "metric"};
	const struct subject *subject = &row->members.items[0]->subject;

	put_format(&pen->out, "%zu %s%s", count, subject->is_group ? "group" : nouns[subject->kind],
		   plural(count));
}

static void put_subjects(struct pen *pen, const struct merged *row,
			 const struct union_of_members *all)
{
	const struct subject *subject = &row->members.items[0]->subject;

	if (!all->names.count) {
		put_names(pen, &all->pmus);
		return;
	}
	if (all->names.count > 1 && !row->is_list) {
		put_count(pen, row, all->names.count);
		if (row->members.count > all->names.count)
			put_format(&pen->out, " (%zu changes)", row->members.count);
		put(&pen->out, ": ");
	}
	put_names(pen, &all->names);
	if (all->names.count > 1 || row->is_list || !subject_tag(subject))
		return;
	put(&pen->out, " (");
	if (all->pmus.count)
		put_names(pen, &all->pmus);
	else
		put(&pen->out, subject_tag(subject));
	put(&pen->out, ")");
}

static void put_variants(struct pen *pen, const struct merged *row)
{
	const struct change *first = row->variants.items[0];

	for (size_t i = 0; i < first->fields.count && pen->room; i++) {
		put(&pen->out, i ? ", " : "");
		put_quoted(pen, first->fields.items[i].key);
		put_format(&pen->out, " %s", effect_on(&first->fields.items[i]));
	}
	put_format(&pen->out, ", in %zu ways, such as:", row->variants.count);
	for (size_t i = 0; i < EXAMPLES; i++) {
		put(&pen->out, "<br>");
		put_details(pen, row->variants.items[i * row->variants.count / EXAMPLES], false);
	}
}

void put_merged(struct pen *pen, const struct merged *row)
{
	struct arena scratch = {0};
	const struct change *first = row->members.items[0];
	const struct union_of_members all = unite(&scratch, &row->members);

	put(&pen->out, "| ");
	put_names(pen, &all.cpus);
	put(&pen->out, " | ");
	put_subjects(pen, row, &all);
	put(&pen->out, " | ");
	if (first->subject.kind == SUBJECT_CPU && row->kind >= CHANGE_REMOVED &&
	    row->kind <= CHANGE_ADDED)
		put_format(&pen->out, "%s: ", change_names[row->kind]);
	pen->has_cut |= row->is_list || row->variants.count;
	put(&pen->out, all.has_other_context ? "as in " : "");
	if (row->is_list)
		put_count(pen, row, row->members.count);
	else if (row->variants.count)
		put_variants(pen, row);
	else
		put_details(pen, first, first->shows_both && all.same_texts);
	put_reach(pen, row->kind, &all.reached, all.reaches_more);
	put(&pen->out, " |\n");
	arena_release(&scratch);
}
