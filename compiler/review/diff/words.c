#include "review/diff/words.h"

/* Past this many edits, all between the first difference and the last counts as replaced. */
#define MOST_EDITS 200

#define CONTEXT_WORDS ((size_t)4)

/* Two edits with no more than this many words between them read better as one. */
#define BRIDGED_WORDS 2

/* The old words from old_first up to old_end became the new ones from new_first up to new_end. */
struct edit {
	size_t old_first, old_end, new_first, new_end;
};

struct search {
	struct arena *arena;
	const struct words *old, *new;
	struct edit middle; /* what is left without the common start and end */

	/*
	 * Myers's search. After d edits there are d + 1 diagonals, numbered by how many of the
	 * edits were removals. reach[d] has, for each, how many old words have been passed.
	 */
	size_t *reach[MOST_EDITS + 1];
	LIST(struct edit) edits; /* from the last to the first */
};

static struct words words_of(struct arena *arena, struct text text)
{
	struct words words = {0};

	for (text = text_trim(text); text.length; text = text_trim(text)) {
		struct text word = {text.at, 0};

		while (word.length < text.length && !is_blank(text.at[word.length]))
			word.length++;
		*LIST_ADD(arena, &words) = (struct word){word, word, false};
		text = text_after(text, word.length);
	}
	return words;
}

struct text words_text(struct arena *arena, const struct words *words, size_t first, size_t end)
{
	size_t size = 1;
	char *bytes;
	char *at;

	for (size_t i = first; i < end; i++)
		size += words->items[i].shown.length + 1;
	at = bytes = arena_take(arena, size);
	for (size_t i = first; i < end; i++) {
		const struct word *word = &words->items[i];

		if (i > first && !word->is_glued)
			*at++ = ' ';
		at = mempcpy(at, word->shown.at, word->shown.length);
	}
	return (struct text){bytes, (size_t)(at - bytes)};
}

static bool same_word(const struct search *search, size_t old, size_t new)
{
	return text_equal(search->old->items[old].key, search->new->items[new].key);
}

/* Whether the best way to this diagonal ends with a removal. */
static bool ends_with_removal(const struct search *search, size_t edits, size_t removals)
{
	const size_t *before = search->reach[edits - 1];

	return removals == edits || (removals && before[removals - 1] >= before[removals]);
}

/* The place among the new words that goes with one among the old, on a diagonal. */
static size_t new_place(size_t old, size_t edits, size_t removals)
{
	return old - removals + (edits - removals);
}

static void add_edit(struct search *search, struct edit edit)
{
	struct edit *later =
		search->edits.count ? &search->edits.items[search->edits.count - 1] : NULL;

	if (later && later->old_first - edit.old_end <= BRIDGED_WORDS) {
		later->old_first = edit.old_first;
		later->new_first = edit.new_first;
	} else {
		*LIST_ADD(search->arena, &search->edits) = edit;
	}
}

static void trace_back(struct search *search, size_t edits, size_t removals)
{
	for (; edits; edits--) {
		const bool is_removal = ends_with_removal(search, edits, removals);
		size_t old;
		size_t new;

		removals -= is_removal;
		old = search->reach[edits - 1][removals];
		new = new_place(old, edits - 1, removals);
		add_edit(search, (struct edit){old, old + is_removal, new, new + !is_removal});
	}
}

/* The common start puts the middle at the same place on both sides. */
static void find_edits(struct search *search)
{
	const struct edit middle = search->middle;

	for (size_t edits = 0; edits <= MOST_EDITS; edits++) {
		search->reach[edits] = NEW_ARRAY(search->arena, size_t, edits + 1);
		for (size_t removals = 0; removals <= edits; removals++) {
			size_t old = middle.old_first;
			size_t new;

			if (edits && ends_with_removal(search, edits, removals))
				old = search->reach[edits - 1][removals - 1] + 1;
			else if (edits)
				old = search->reach[edits - 1][removals];
			new = new_place(old, edits, removals);
			while (old < middle.old_end && new < middle.new_end &&
			       same_word(search, old, new)) {
				old += 1;
				new += 1;
			}
			search->reach[edits][removals] = old;
			if (old == middle.old_end && new == middle.new_end) {
				trace_back(search, edits, removals);
				return;
			}
		}
	}
	add_edit(search, middle);
}

static void add_piece(struct arena *arena, struct change *change, enum piece_kind kind,
		      struct text text)
{
	if (text.length)
		*LIST_ADD(arena, &change->pieces) = (struct piece){kind, text};
}

/* Unchanged words. Only those next to an edit are kept. */
static void add_context(struct arena *arena, const struct words *words, size_t first, size_t end,
			struct change *change, bool follows_edit, bool precedes_edit)
{
	const size_t head = follows_edit ? CONTEXT_WORDS : 0;
	const size_t tail = precedes_edit ? CONTEXT_WORDS : 0;

	if (end - first <= head + tail + 1)
		add_piece(arena, change, PIECE_SAME, words_text(arena, words, first, end));
	else
		add_piece(arena, change, PIECE_SAME,
			  text_trim(text_of(
				  format_string(arena, "%s ... %s",
						words_text(arena, words, first, first + head).at,
						words_text(arena, words, end - tail, end).at))));
}

void diff_words(struct arena *arena, const struct words *old, const struct words *new,
		struct change *change)
{
	struct arena scratch = {0};
	struct search search = {&scratch, old, new, .middle = {0, old->count, 0, new->count}};
	struct edit *middle = &search.middle;
	size_t shown = 0;

	while (middle->old_first < middle->old_end && middle->new_first < middle->new_end &&
	       same_word(&search, middle->old_first, middle->new_first))
		middle->new_first = ++middle->old_first;
	while (middle->old_end > middle->old_first && middle->new_end > middle->new_first &&
	       same_word(&search, middle->old_end - 1, middle->new_end - 1)) {
		middle->old_end--;
		middle->new_end--;
	}
	find_edits(&search);
	for (size_t i = search.edits.count; i--;) {
		const struct edit *edit = &search.edits.items[i];

		add_context(arena, new, shown, edit->new_first, change, i + 1 < search.edits.count,
			    true);
		add_piece(arena, change, PIECE_GONE,
			  words_text(arena, old, edit->old_first, edit->old_end));
		add_piece(arena, change, PIECE_CAME,
			  words_text(arena, new, edit->new_first, edit->new_end));
		shown = edit->new_end;
	}
	if (search.edits.count)
		add_context(arena, new, shown, new->count, change, true, false);
	arena_release(&scratch);
}

void diff_texts(struct arena *arena, struct text old, struct text new, struct change *change)
{
	struct arena scratch = {0};
	const struct words before = words_of(&scratch, old);
	const struct words after = words_of(&scratch, new);

	diff_words(arena, &before, &after, change);
	arena_release(&scratch);
}
