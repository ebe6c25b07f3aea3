/* What a change is, in words, for the text form and for a cell of a Markdown table. */
#ifndef REVIEW_DIFF_PRINT_DETAILS_H
#define REVIEW_DIFF_PRINT_DETAILS_H

#include "review/diff/changes.h"

struct pen {
	struct buffer out;
	bool is_markdown;
	bool is_raw;       /* the caller escapes it */
	size_t most_names; /* of one list */
	size_t room;       /* for users' text, in bytes; it is used up, and the rest is left out */
	bool has_cut;      /* something was left out */
};

/* Users' text, which stays text. */
void put_quoted(struct pen *pen, struct text text);

/* With commas between them, and a count of any past the pen's limit. */
void put_names(struct pen *pen, const struct names *names);

/* The pieces of a change, as git's word diff writes them. */
void put_pieces(struct pen *pen, const struct change *change);

/* Its fields, its pieces, with `shows_both` its old and new, and the names that came and went. */
void put_details(struct pen *pen, const struct change *change, bool shows_both);

void put_reach(struct pen *pen, enum change_kind kind, const struct names *names, bool has_more);

/* What tells the subject from others of its name, or null: its PMU, or "metric", say. */
const char *subject_tag(const struct subject *subject);

#endif
