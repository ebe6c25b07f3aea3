/* The leaves of a formula, each with a key that is the same however it is spelt. */
#ifndef REVIEW_DIFF_FORMULAS_OPERANDS_H
#define REVIEW_DIFF_FORMULAS_OPERANDS_H

#include "metrics/formula.h"
#include "review/diff/comparison.h"

struct leaf {
	struct text key;
	struct text shown; /* without escapes; for an alias, what it stands for */
	bool is_event, is_metric;
};

/* A formula or a threshold, in its record. */
struct formula_source {
	struct text text;
	const struct record_fields *fields;
	const char *core; /* the kind of core that its events are on, or null */
	bool is_threshold;
};

/* For each node of a formula, its leaf; null for an operation. */
const struct leaf **read_leaves(struct comparison *comparison, struct arena *arena,
				const struct formula_source *source, const struct formula *formula);

#endif
