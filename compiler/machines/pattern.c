#include "core/number.h"
#include "machines/id_patterns.h"

#include <ctype.h>

#define DEEPEST_GROUP 8

struct expander {
	struct arena *arena;
	struct text rest;
	size_t atoms_left; /* bounds the work, whatever the pattern */
};

char atom_literal(const struct atom *atom)
{
	if (atom->repeats ||
	    __builtin_popcountll(atom->set[0]) + __builtin_popcountll(atom->set[1]) != 1)
		return 0;
	return (char)(atom->set[0] ? __builtin_ctzll(atom->set[0])
				   : 64 + __builtin_ctzll(atom->set[1]));
}

static bool take(struct expander *expander, const char *word)
{
	const size_t length = strlen(word);

	if (expander->rest.length < length || memcmp(expander->rest.at, word, length) != 0)
		return false;
	expander->rest = text_after(expander->rest, length);
	return true;
}

/* The next printable character, or 0. */
static char take_character(struct expander *expander)
{
	char character;

	if (!expander->rest.length || expander->rest.at[0] < ' ' || expander->rest.at[0] > '~')
		return 0;
	character = expander->rest.at[0];
	expander->rest = text_after(expander->rest, 1);
	return character;
}

/* `bounds` holds the first and the last character of each range. */
static void add_ranges(struct atom *atom, const char *bounds)
{
	for (; bounds[0]; bounds += 2) {
		for (int character = (unsigned char)bounds[0]; character <= bounds[1]; character++)
			atom->set[character >> 6] |= UINT64_C(1) << (character & 63);
	}
}

/* One item between brackets: a class, a range or a character. */
static bool read_member(struct expander *expander, struct atom *atom)
{
	static const char *const classes[][2] = {
		{"[:xdigit:]", "09afAF"}, {"[:digit:]", "09"}, {"[:alnum:]", "09azAZ"},
		{"[:alpha:]", "azAZ"},    {"[:upper:]", "AZ"}, {"[:lower:]", "az"},
	};
	char bounds[3] = {0};

	for (size_t i = 0; i < COUNT_OF(classes); i++) {
		if (take(expander, classes[i][0])) {
			add_ranges(atom, classes[i][1]);
			return true;
		}
	}
	bounds[0] = bounds[1] = take_character(expander);
	if (expander->rest.length > 1 && expander->rest.at[1] != ']' && take(expander, "-"))
		bounds[1] = take_character(expander);
	add_ranges(atom, bounds);
	return bounds[0] && bounds[0] != '[' && bounds[0] <= bounds[1];
}

static bool read_atom(struct expander *expander, struct atom *atom)
{
	const bool is_escaped = take(expander, "\\");
	const char character = take_character(expander);
	uint64_t flip;

	if (!character || (is_escaped ? isalnum(character) : strchr("*+?{^$", character) != NULL))
		return false;
	if (is_escaped || character != '[') {
		const char bounds[3] = {character, character, 0};

		add_ranges(atom, !is_escaped && character == '.' ? " ~" : bounds);
		return true;
	}
	flip = take(expander, "^") ? UINT64_MAX : 0;
	do {
		if (!read_member(expander, atom))
			return false;
	} while (!take(expander, "]"));
	atom->set[0] ^= flip;
	atom->set[1] ^= flip;
	return true;
}

/* Add the sequence of `head` and then `tail` to a list. False if that goes past a limit. */
static bool add_joined(struct expander *expander, struct alternatives *list, struct sequence head,
		       struct sequence tail)
{
	const size_t count = head.count + tail.count;
	struct atom *atoms;

	if (list->count == MOST_ALTERNATIVES || count > MOST_ATOMS || count >= expander->atoms_left)
		return false;
	expander->atoms_left -= count + 1;
	atoms = NEW_ARRAY(expander->arena, struct atom, count);
	for (size_t i = 0; i < count; i++)
		atoms[i] = i < head.count ? head.atoms[i] : tail.atoms[i - head.count];
	*LIST_ADD(expander->arena, list) = (struct sequence){atoms, count};
	return true;
}

/* Follow each of `heads` with each of `tails`. */
static bool multiply(struct expander *expander, struct alternatives *heads,
		     const struct alternatives *tails)
{
	struct alternatives product = {0};

	for (size_t i = 0; i < heads->count; i++) {
		for (size_t j = 0; j < tails->count; j++) {
			if (!add_joined(expander, &product, heads->items[i], tails->items[j]))
				return false;
		}
	}
	*heads = product;
	return true;
}

static bool append(struct expander *expander, struct alternatives *list,
		   const struct alternatives *more)
{
	for (size_t i = 0; i < more->count; i++) {
		if (!add_joined(expander, list, more->items[i], (struct sequence){0}))
			return false;
	}
	return true;
}

/* How often the last item comes. `most` is UINT64_MAX for no bound. */
static bool read_repeat(struct expander *expander, uint64_t *least, uint64_t *most)
{
	struct text bounds = {0};
	struct text low = {0};

	*least = *most = 1;
	if (take(expander, "?")) {
		*least = 0;
	} else if (take(expander, "*")) {
		*least = 0;
		*most = UINT64_MAX;
	} else if (take(expander, "+")) {
		*most = UINT64_MAX;
	} else if (take(expander, "{")) {
		text_split(&expander->rest, '}', &bounds);
		text_split(&bounds, ',', &low);
		if (!expander->rest.at || !evcc_read_digits(low.at, low.length, 10, least))
			return false;
		*most = bounds.at ? UINT64_MAX : *least;
		if (bounds.at && bounds.length &&
		    !evcc_read_digits(bounds.at, bounds.length, 10, most))
			return false;
	}
	return *least <= *most;
}

/* Follow each of `list` with the item, as often as the pattern says next. */
static bool add_repeated(struct expander *expander, struct alternatives *list,
			 struct alternatives item)
{
	uint64_t least;
	uint64_t most;
	struct atom loop;

	if (!read_repeat(expander, &least, &most))
		return false;
	for (uint64_t i = 0; i < least; i++) {
		if (!multiply(expander, list, &item))
			return false;
	}
	if (most != UINT64_MAX) {
		struct alternatives longer = *list;

		for (uint64_t i = least; i < most; i++) {
			if (!multiply(expander, &longer, &item) || !append(expander, list, &longer))
				return false;
		}
		return true;
	}
	if (item.count != 1 || item.items[0].count != 1)
		return false;
	loop = item.items[0].atoms[0];
	loop.repeats = true;
	return multiply(expander, list, &(struct alternatives){&(struct sequence){&loop, 1}, 1, 1});
}

static bool ends_branch(const struct expander *expander)
{
	return !expander->rest.length || expander->rest.at[0] == '|' || expander->rest.at[0] == ')';
}

/* Read branches with | between them, and add what they expand to. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by DEEPEST_GROUP
static bool read_branches(struct expander *expander, int depth, struct alternatives *all)
{
	do {
		struct alternatives branch = {0};

		LIST_ADD(expander->arena, &branch)->count = 0;
		if (!depth)
			take(expander, "^");
		while (!ends_branch(expander) && (depth || !take(expander, "$"))) {
			struct atom atom = {{0}, false};
			struct sequence single = {&atom, 1};
			struct alternatives item = {0};

			if (take(expander, "(")) {
				if (depth == DEEPEST_GROUP ||
				    !read_branches(expander, depth + 1, &item) ||
				    !take(expander, ")"))
					return false;
			} else if (read_atom(expander, &atom)) {
				item = (struct alternatives){&single, 1, 1};
			}
			if (!item.count || !add_repeated(expander, &branch, item))
				return false;
		}
		if (!append(expander, all, &branch))
			return false;
	} while (take(expander, "|"));
	return true;
}

bool pattern_expand(struct arena *arena, struct text pattern, struct alternatives *alternatives)
{
	struct expander expander = {arena, pattern, (size_t)MOST_ALTERNATIVES * MOST_ATOMS * 8};

	*alternatives = (struct alternatives){0};
	return read_branches(&expander, 0, alternatives) && !expander.rest.length;
}
