/* What changed in meaning between two versions: what find_changes makes, and print/ shows. */
#ifndef REVIEW_DIFF_CHANGES_H
#define REVIEW_DIFF_CHANGES_H

#include "base/buffer.h"

/* In the order that they are shown: the ones that can silently count the wrong thing come first. */
enum change_kind {
	CHANGE_ENCODING,
	CHANGE_FORMULA,
	CHANGE_DEFAULT,
	CHANGE_PRECISION,
	CHANGE_CONSTRAINTS,
	CHANGE_THRESHOLD,
	CHANGE_REMOVED,
	CHANGE_RENAMED,
	CHANGE_ADDED,
	CHANGE_DESCRIPTION,
	CHANGE_KINDS
};

enum subject_kind {
	SUBJECT_CPU, /* or a table that belongs to none */
	SUBJECT_EVENT,
	SUBJECT_UNCORE,
	SUBJECT_METRIC,
	SUBJECT_KINDS
};

/* As --change and the JSON form spell them. */
extern const char *const change_names[CHANGE_KINDS];
extern const char *const subject_names[SUBJECT_KINDS];

/* The thing that changed. */
struct subject {
	enum subject_kind kind;
	const char *cpu;
	struct text name; /* empty for the CPU itself */
	const char *pmu;  /* of an uncore event, or a metric that has one; otherwise null */
	bool is_group;    /* the name is a group's */
};

/* One key of a record, or one term of an entry that has no record. A value may be absent. */
struct field_change {
	struct text key, old, new;
	struct text gone, came; /* for a list of names, those that only one side has */
	bool is_spelling;       /* the entry's terms hold all that the key says */
};

enum piece_kind {
	PIECE_SAME, /* words around a change, with "..." for those left out */
	PIECE_GONE,
	PIECE_CAME,
	PIECE_KEY /* the key whose text the next pieces are from */
};

/* A part of the difference between two texts or formulas. */
struct piece {
	enum piece_kind kind;
	struct text text;
};

enum name_list {
	EVENTS_ADDED, /* to a formula */
	EVENTS_REMOVED,
	METRICS_ADDED,
	METRICS_REMOVED,
	METRICS_REACHED, /* those whose value rests on the subject */
	NAME_LISTS
};

struct names {
	struct text *items;
	size_t count, capacity;
};

struct change {
	struct subject subject;
	const char *old; /* null if added */
	const char *new; /* null if removed */
	LIST(struct field_change) fields;
	LIST(struct piece) pieces;
	struct names names[NAME_LISTS];
	bool reaches_more; /* METRICS_REACHED was cut short */
	bool shows_both;   /* `old` and `new` say something that the fields do not */
};

/* Start it as {arena}. */
struct changes {
	struct arena *arena;
	unsigned wanted_changes, wanted_subjects; /* a bit for each kind; with none, all */
	LIST(const struct change *) of[CHANGE_KINDS];
	LIST(const char *) not_compared; /* names of CPUs, or phrases; they may repeat */
	bool skips_metrics;              /* some were left out, being in two formats */
};

/* Whether a change has fields or pieces, or an `old` and a `new` that differ. */
bool says_something(const struct change *change);

/*
 * Record a copy of a change, if it says something. Where it has no `old` and `new` that differ,
 * its fields give them.
 */
void add_change(struct changes *changes, enum change_kind kind, const struct change *change);

/* The same for one that is only two texts. Returns whether they differ. */
bool add_plain_change(struct changes *changes, enum change_kind kind, struct subject subject,
		      const char *old, const char *new);

size_t count_changes(const struct changes *changes);

#endif
