/* How well one word of a search fits one entry. */
#ifndef TOOLS_COMMON_WORD_SCORE_H
#define TOOLS_COMMON_WORD_SCORE_H

#include "tools/common/search.h"

/* A run of letters and digits in a text. */
struct token {
	const char *at;
	size_t length;
};

/* Step to the next token. Start with {text}. Returns false after the last. */
bool next_token(struct token *token);

/* The length of a word without an English ending. */
size_t stem_length(const char *word, size_t length);

/*
 * A score, or 0 if the word, which is no glob, is not in the entry. Sets bit n of *explained if the
 * word accounts for the nth token of the name.
 */
int word_score(const struct search_word *word, const struct search_entry *entry,
	       uint32_t *explained);

/* Whether such a score comes from the name. */
bool is_name_score(int score);

/* What to add for an entry that matches: more, the less its name says beyond the words. */
int plainness_score(const struct search_entry *entry, uint32_t explained);

#endif
