/* Telling a misspelling from another word. */
#ifndef TOOLS_COMMON_SPELLING_H
#define TOOLS_COMMON_SPELLING_H

#include <stdbool.h>
#include <stddef.h>

/*
 * Whether at most `edits` changes turn one text into the other, ignoring case. A change adds, drops
 * or replaces a letter, or swaps two. The time triples with each, so allow only a few.
 */
bool within_edits(const char *a, size_t a_length, const char *b, size_t b_length, int edits);

/* The fewest such changes, or 0 if they are too many for a slip in a word as long as `typed`. */
int slips_between(const char *typed, size_t length, const char *meant, size_t meant_length);

#endif
