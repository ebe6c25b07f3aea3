/* The rows of a Markdown table. Each is one change, with all the entries that share it. */
#ifndef REVIEW_DIFF_PRINT_MERGED_H
#define REVIEW_DIFF_PRINT_MERGED_H

#include "review/diff/print/details.h"

struct change_list {
	const struct change **items;
	size_t count, capacity;
};

struct merged {
	enum change_kind kind;
	struct change_list members;
	size_t place; /* among the rows, before they are sorted */
	bool is_list; /* of names that came or went, whose encodings or formulas are left out */
	struct change_list variants; /* if the values differ, one member for each pair of them */
};

struct merged_rows {
	struct merged *items;
	size_t count, capacity;
};

/* Add rows for some changes. With `as_lists`, all that a CPU gains or loses may be one row, and so
 * may many shared changes that do the same to the same fields. */
void merge_changes(struct arena *arena, enum change_kind kind, const struct change_list *changes,
		   bool as_lists, struct merged_rows *rows);

/* Put first the rows that stand for the most changes; of encodings, the core's before the rest. */
void sort_merged(struct merged_rows *rows);

#define MERGED_HEADING "| CPU | Name | Change |\n|---|---|---|\n"

/* A line under MERGED_HEADING. */
void put_merged(struct pen *pen, const struct merged *row);

#endif
