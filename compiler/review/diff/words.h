/* The difference between two runs of words, as pieces to show. */
#ifndef REVIEW_DIFF_WORDS_H
#define REVIEW_DIFF_WORDS_H

#include "review/diff/changes.h"

struct word {
	struct text shown;
	struct text key; /* equal for words that mean the same */
	bool is_glued;   /* no space comes before it */
};

struct words {
	struct word *items;
	size_t count, capacity;
};

/* The words from `first` up to `end`, as one string. */
struct text words_text(struct arena *arena, const struct words *words, size_t first, size_t end);

/* Add the pieces that turn the old words into the new. It takes time linear in their number. */
void diff_words(struct arena *arena, const struct words *old, const struct words *new,
		struct change *change);

/* The same for the words of two texts. */
void diff_texts(struct arena *arena, struct text old, struct text new, struct change *change);

#endif
