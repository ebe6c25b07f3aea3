/* What changed in meaning between two versions. */
#ifndef REVIEW_DIFF_H
#define REVIEW_DIFF_H

#include "review/pairing.h"

/* The marks that count as description. */
#define NOTED_MARKS (EVCC_DEPRECATED | EVCC_ERRATA)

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

/* diff_cpus.c: all the changes. */
void find_changes(struct changes *changes, struct version *old, struct version *new);

/* diff_entries.c: those in the entries of one CPU. */
void diff_entries(struct changes *changes, const struct compared_cpu *old,
		  const struct compared_cpu *new);

/* diff_pairs.c: find each entry's other version, by name and failing that by encoding. */
void pair_entries(struct pairing *pairing);
bool same_terms(const struct evcc_terms *a, const struct evcc_terms *b);

/* Record a change, unless the two texts are equal. Returns whether it did. */
bool add_change(struct changes *changes, enum change_kind kind, struct change change);

/* diff_print.c: on standard output. */
void print_changes_text(const struct changes *changes);
void print_changes_json(const struct changes *changes);
void print_changes_markdown(const struct changes *changes);

#endif
