/* Which item of an old list became which of a new one, in time linear in their number. */
#ifndef REVIEW_DIFF_MATCHING_H
#define REVIEW_DIFF_MATCHING_H

#include "base/buffer.h"

enum side {
	OLD,
	NEW
};

#define UNMATCHED SIZE_MAX

struct matching {
	void *context; /* for the key functions */
	size_t counts[2];
	size_t *partners[2]; /* for each item of a side, an index on the other, or UNMATCHED */
};

struct matching matching_start(struct arena *scratch, void *context, size_t old, size_t new);

static inline void match_up(struct matching *matching, size_t old, size_t new)
{
	matching->partners[OLD][old] = new;
	matching->partners[NEW][new] = old;
}

/* Write what an item is known by. Writing nothing leaves it out. */
typedef void key_function(struct buffer *key, void *context, enum side side, size_t index);

/* Match the items that are still single and have equal keys, in their order. */
void match_by(struct matching *matching, key_function *key_of);

#endif
