/* What changed in meaning between two versions. */
#ifndef REVIEW_CHANGES_H
#define REVIEW_CHANGES_H

#include "base/text.h"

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
};

/* Record a change, unless the two texts are equal. Returns whether it did. */
bool add_change(struct changes *changes, enum change_kind kind, struct change change);

/* These print on standard output. */
void print_changes_text(const struct changes *changes);
void print_changes_json(const struct changes *changes);
void print_changes_markdown(const struct changes *changes);

#endif
