/* The machines that a map file's pattern stands for. */
#ifndef MACHINES_ID_PATTERNS_H
#define MACHINES_ID_PATTERNS_H

#include "ir/ir.h"

/* A pattern's machines: those in any of the sets. */
struct pattern_sets {
	struct machines *items;
	size_t count;
	size_t capacity;
	size_t cost; /* how many ranges were made on the way, before any were joined */
};

enum pattern_verdict {
	PATTERN_SOUND,
	PATTERN_DEAD,      /* it, or one of its alternatives, matches no id as perf spells them */
	PATTERN_UNREADABLE /* it is malformed, or ranges cannot say what it says */
};

/*
 * FreeBSD's hwpmc pads an x86 model to two digits, and perf does not. With *pads_models, both
 * spellings match. A pattern that only makes sense padded sets it, for the rest of its file too.
 */
enum pattern_verdict id_pattern_read(struct arena *arena, enum evcc_id_kind kind, bool *pads_models,
				     struct text pattern, struct pattern_sets *sets);

/* A map file's regular expression, as a list of alternatives with no groups left in them. */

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
