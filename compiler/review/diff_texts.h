/*
 * Descriptions in a diff. Thousands of entries can share a long one, through a pooled mask or a
 * standard event, so each long one is read once and shown once.
 */
#ifndef REVIEW_DIFF_TEXTS_H
#define REVIEW_DIFF_TEXTS_H

#include "review/meaning.h"

/* Call this before the others. */
void share_texts(struct version *old, struct version *new);

/* A short text that is equal for two descriptions exactly if they are. */
struct text text_key(const struct compared_cpu *owner, struct text text);

static inline bool same_text(const struct compared_cpu *owner, struct text a, struct text b)
{
	return text_equal(text_key(owner, a), text_key(owner, b));
}

/* The text or, if it is long and has been shown, its start and the entry that it was shown for. */
struct text text_to_show(const struct compared_cpu *owner, struct text text, const char *side,
			 struct text name);

#endif
