/* A map file's regular expression, as a list of alternatives with no groups left in them. */
#ifndef MACHINES_PATTERN_H
#define MACHINES_PATTERN_H

#include "base/text.h"

#include <stdint.h>

#define MOST_ATOMS 80
#define MOST_ALTERNATIVES 256

/* One character out of a set. */
struct atom {
	uint64_t set[2]; /* a bit for each ASCII character */
	bool repeats;    /* any number of times, none included */
};

struct sequence {
	const struct atom *atoms;
	size_t count;
};

struct alternatives {
	struct sequence *items;
	size_t count;
	size_t capacity;
};

/*
 * Expand a POSIX extended expression that must match a whole id. Returns false if it is malformed,
 * repeats a group without bound, or goes past the limits above.
 */
bool pattern_expand(struct arena *arena, struct text pattern, struct alternatives *alternatives);

static inline bool atom_has(const struct atom *atom, char character)
{
	return atom->set[character >> 6 & 1] >> (character & 63) & 1;
}

/* The one character that it stands for, or 0. */
char atom_literal(const struct atom *atom);

#endif
