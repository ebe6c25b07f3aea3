/* What changed in meaning between two versions. */
#ifndef REVIEW_DIFF_H
#define REVIEW_DIFF_H

#include "review/meaning.h"

/* In the order that they are shown: the ones that can silently count the wrong thing come first. */
enum change_kind {
	CHANGE_ENCODING,
	CHANGE_DEFAULT,
	CHANGE_CONSTRAINTS,
	CHANGE_REMOVED,
	CHANGE_RENAMED,
	CHANGE_ADDED,
	CHANGE_DESCRIPTION,
	CHANGE_KINDS
};

struct change {
	const char *cpu;
	struct text name; /* empty for the CPU itself */
	const char *old;  /* null if added */
	const char *new;  /* null if removed */
};

/* Start it as {arena}. */
struct changes {
	struct arena *arena;
	LIST(struct change) of[CHANGE_KINDS];
	LIST(const char *) not_compared; /* names of CPUs, or phrases; they may repeat */
	const char *cpu;                 /* the one being compared, to which changes are added */
};

/* Record a change, unless the two texts are equal. Returns whether it did. */
bool add_change(struct changes *changes, enum change_kind kind, struct text name, const char *old,
		const char *new);

/* These print on standard output. */
void print_changes_text(const struct changes *changes);
void print_changes_json(const struct changes *changes);
void print_changes_markdown(const struct changes *changes);

/* Add every change between two versions. */
void find_changes(struct changes *changes, struct version *old, struct version *new);

/* Add the changes in the entries of one CPU. */
void diff_entries(struct changes *changes, const struct compared_cpu *old,
		  const struct compared_cpu *new);

/* Which entry of the old version of a CPU became which of the new. */
struct pairing {
	struct compared_cpu sides[2];
	const struct entry **partners[2]; /* for each entry of a side, its partner or null */
	struct arena *scratch;
};

/* Pair them by name, and failing that by encoding, in time linear in their number. */
struct pairing pair_entries(struct arena *scratch, const struct compared_cpu *old,
			    const struct compared_cpu *new);

/*
 * Descriptions in a diff. Thousands of entries can share a long one, through a pooled mask or a
 * standard event, so each long one is read once and shown once.
 */
struct long_texts {
	struct map by_place; /* a struct text to its struct long_text */
	struct map keys;     /* the contents to their key */
	size_t count;
};

/* A short text that is equal for two descriptions exactly if they are. */
struct text text_key(const struct compared_cpu *owner, struct text text);

static inline bool same_text(const struct compared_cpu *owner, struct text a, struct text b)
{
	return text_equal(text_key(owner, a), text_key(owner, b));
}

/* The text or, if it is long and has been shown, its start and the entry that it was shown for. */
struct text text_to_show(const struct compared_cpu *owner, struct text text, const char *side,
			 struct text name);

#endif
