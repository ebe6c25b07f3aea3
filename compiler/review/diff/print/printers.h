/* The three forms of a diff. They print on standard output. */
#ifndef REVIEW_DIFF_PRINT_PRINTERS_H
#define REVIEW_DIFF_PRINT_PRINTERS_H

#include "review/diff/changes.h"

/* One line for each change. */
void print_changes_text(const struct changes *changes);
void print_changes_json(const struct changes *changes);

/* A report that fits in a comment on GitHub. */
void print_changes_markdown(const struct changes *changes);

#endif
