/* Comparing two formulas by what they mean. */
#ifndef REVIEW_DIFF_FORMULAS_FORMULAS_H
#define REVIEW_DIFF_FORMULAS_FORMULAS_H

#include "review/diff/formulas/operands.h"

/* If they differ, give the change both texts, its pieces and the names that came and went. */
bool diff_formulas(struct comparison *comparison, const struct formula_source sources[2],
		   struct change *change);

/* As it is written, or for one of Intel's, with names in place of its letters. */
const char *formula_text(struct comparison *comparison, const struct formula_source *source);

/* Write a key that is equal for two formulas only if they mean the same. */
void put_formula_key(struct buffer *key, struct comparison *comparison,
		     const struct formula_source *source);

#endif
