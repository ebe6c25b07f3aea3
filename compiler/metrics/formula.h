/* From a formula's text to its tree. Names mean nothing yet, so every dialect can share this. */
#ifndef METRICS_FORMULA_H
#define METRICS_FORMULA_H

#include "ir/metric.h"

enum node_kind {
	NODE_OPERATION,
	NODE_NUMBER,
	NODE_NAME,
	NODE_LITERAL,
	NODE_HAS_EVENT,
	NODE_SOURCE_COUNT,
	NODE_CPUID
};

struct node {
	uint8_t kind;      /* enum node_kind */
	uint8_t operation; /* enum evcc_operation */
	union {
		uint32_t operands[2]; /* earlier nodes */
		double number;
	};
	struct text text; /* a leaf's, escapes and all, within the formula's text */
};

/* The last node is the root, so a loop over them serves for a walk. */
struct formula {
	LIST(struct node) nodes;
	struct quoted source;
};

/* Returns null, or the defect that it has reported about `subject`. */
const struct finding *formula_read(struct findings *findings, struct arena *arena,
				   struct quoted source, enum formula_dialect dialect,
				   struct text subject, struct formula *formula);

/* The same for text that need not be in a source, and a zeroed `formula`. It reports nothing. */
bool formula_try(struct arena *arena, struct text text, enum formula_dialect dialect,
		 struct formula *formula);

/* A leaf's text without its backslashes. It is copied only if it has any. */
struct text without_escapes(struct arena *arena, struct text name);

/* Where a part of a string's text stands in its source. */
struct text quoted_place(struct quoted string, struct text part);

#endif
