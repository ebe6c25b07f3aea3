/* Which entry of the old version of a CPU became which of the new. */
#ifndef REVIEW_DIFF_ENTRY_PAIRS_H
#define REVIEW_DIFF_ENTRY_PAIRS_H

#include "review/diff/matching.h"
#include "review/meaning.h"

/* Pair them by name, and failing that by encoding. */
struct matching pair_entries(struct arena *scratch, const struct compared_cpu sides[2]);

#endif
