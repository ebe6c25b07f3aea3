/* A formula's tree as words again, with only the brackets that it needs. */
#ifndef REVIEW_DIFF_FORMULAS_FORMULA_WORDS_H
#define REVIEW_DIFF_FORMULAS_FORMULA_WORDS_H

#include "review/diff/formulas/operands.h"
#include "review/diff/words.h"

struct words formula_words(struct arena *arena, const struct formula *formula,
			   const struct leaf *const *leaves);

#endif
