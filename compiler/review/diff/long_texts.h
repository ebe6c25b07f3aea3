/*
 * Thousands of entries can share a long description, through a pooled mask or a standard event, so
 * each long one is read once and shown once. The texts must last as long as the diff.
 */
#ifndef REVIEW_DIFF_LONG_TEXTS_H
#define REVIEW_DIFF_LONG_TEXTS_H

#include "base/map.h"
#include "review/diff/changes.h"

/* Start it as {{arena}, {arena}}. */
struct long_texts {
	struct map by_place; /* a struct text to its struct long_text */
	struct map keys;     /* the contents to their key */
	size_t count;
};

/* A short text that is equal for two descriptions exactly if they are. */
struct text text_key(struct long_texts *texts, struct text text);

static inline bool same_text(struct long_texts *texts, struct text a, struct text b)
{
	return text_equal(text_key(texts, a), text_key(texts, b));
}

/* The text or, if it is long and has been shown, its start and the entry that it was shown for. */
struct text text_to_show(struct long_texts *texts, struct text text, const char *side,
			 const struct subject *subject);

#endif
