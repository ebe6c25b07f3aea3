#include "tools/common/search.h"
#include "tools/common/spelling.h"
#include "tools/common/word_score.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#define BLANKS " \t\r\n"
#define WHOLE_NAME_BONUS 1000

static void append(char *text, size_t size, const char *joint, const char *word, size_t length)
{
	const size_t used = strlen(text);

	snprintf(text + used, size - used, "%s%.*s", used ? joint : "", (int)length, word);
}

bool search_start(struct search *search, char *const *arguments, size_t count)
{
	*search = (struct search){0};
	for (size_t i = 0; i < count; i++) {
		const bool is_glob = strpbrk(arguments[i], "*?[");

		for (const char *at = arguments[i]; *(at += strspn(at, BLANKS));) {
			const size_t length = is_glob ? strlen(at) : strcspn(at, BLANKS);

			if (search->count == MOST_WORDS)
				return false;
			search->words[search->count++] =
				(struct search_word){.at = at,
						     .length = length,
						     .stem = stem_length(at, length),
						     .is_glob = is_glob};
			search->is_ranked |= !is_glob;
			append(search->text, sizeof(search->text), " ", at, length);
			at += length;
		}
	}
	return true;
}

bool glob_matches_entry(const char *glob, const char *name, const char *groups)
{
	if (!fnmatch(glob, name, FNM_CASEFOLD))
		return true;
	while (groups && *groups) {
		const size_t length = strcspn(groups, ";");
		char group[1024];

		snprintf(group, sizeof(group), "%.*s", (int)length, groups);
		if (!fnmatch(glob, group, FNM_CASEFOLD))
			return true;
		groups += length + (groups[length] == ';');
	}
	return false;
}

/* 0 if the word does not match. */
static int score_of(const struct search_word *word, const struct search_entry *entry,
		    uint32_t *explained)
{
	return word->is_glob ? glob_matches_entry(word->at, entry->name, entry->groups)
			     : word_score(word, entry, explained);
}

/* Whether the words are the name, whatever stands between its parts: "branch misses". */
static bool spells_name(const struct search *search, const char *name)
{
	struct token typed = {search->text, 0};
	struct token own = {name, 0};

	while (next_token(&typed)) {
		if (!next_token(&own) || own.length != typed.length ||
		    strncasecmp(own.at, typed.at, own.length) != 0)
			return false;
	}
	return !next_token(&own);
}

bool search_matches(struct search *search, const struct search_entry *entry, struct rank *rank)
{
	uint32_t explained = 0;
	bool is_by_name = true;
	int total = 0;

	for (size_t i = 0; i < search->count; i++) {
		const int score = score_of(&search->words[i], entry, &explained);

		if (!score)
			return false;
		total += score;
		is_by_name &= search->words[i].is_glob || is_name_score(score);
	}
	*rank = (struct rank){.order = search->matches++, .is_by_name = is_by_name};
	if (search->is_ranked) {
		rank->score = total + plainness_score(entry, explained) +
			      (spells_name(search, entry->name) ? WHOLE_NAME_BONUS : 0);
		rank->length = entry->description ? (uint32_t)strlen(entry->description) : 0;
	}
	return true;
}

int compare_ranks(const void *a, const void *b)
{
	const struct rank *left = a;
	const struct rank *right = b;

	if (left->score != right->score)
		return left->score > right->score ? -1 : 1;
	if (left->length != right->length)
		return left->length < right->length ? -1 : 1;
	return (left->order > right->order) - (left->order < right->order);
}

/* Advice */

/* Few slips touch the first letter, and to skip the other tokens is much quicker. */
static void offer_spelling(struct search_word *word, struct token token)
{
	int slips;

	if ((*token.at | 0x20) != (*word->at | 0x20) || token.length >= sizeof(word->nearest))
		return;
	slips = slips_between(word->at, word->length, token.at, token.length);
	if (!slips || (word->slips && slips >= word->slips))
		return;
	word->slips = slips;
	word->nearest[token.length] = '\0';
	for (size_t i = 0; i < token.length; i++)
		word->nearest[i] = (char)tolower((unsigned char)token.at[i]);
}

void search_examine(struct search *search, const struct search_entry *entry)
{
	const char *const texts[] = {entry->name, entry->groups, entry->description};

	for (struct search_word *word = search->words; word < search->words + search->count;
	     word++) {
		uint32_t explained = 0;

		word->is_known = word->is_known || score_of(word, entry, &explained);
		if (word->is_known || word->is_glob || word->slips == 1)
			continue;
		offer_spelling(word, (struct token){entry->name, strlen(entry->name)});
		for (size_t i = 0; i < sizeof(texts) / sizeof(texts[0]); i++) {
			for (struct token token = {texts[i], 0}; texts[i] && next_token(&token);)
				offer_spelling(word, token);
		}
	}
}

struct advice search_advice(const struct search *search)
{
	const struct search_word *unknown = NULL;
	char mended[sizeof(search->text)] = "";
	struct advice advice = {""};
	bool is_mended = false;

	for (const struct search_word *word = search->words; word < search->words + search->count;
	     word++) {
		const bool has_nearest = !word->is_known && word->slips;

		if (!word->is_known && !has_nearest && !unknown)
			unknown = word;
		is_mended |= has_nearest;
		append(mended, sizeof(mended), " ", has_nearest ? word->nearest : word->at,
		       has_nearest ? strlen(word->nearest) : word->length);
	}
	if (unknown && search->count > 1)
		snprintf(advice.text, sizeof(advice.text), "; nothing matches '%.*s'",
			 unknown->length < 200 ? (int)unknown->length : 200, unknown->at);
	else if (unknown && unknown->is_glob)
		strcpy(advice.text, "; a glob must match a whole name, as '*miss*' does");
	else if (is_mended)
		snprintf(advice.text, sizeof(advice.text), "; did you mean '%s'?", mended);
	else if (search->count > 1)
		strcpy(advice.text, "; each word matches something, so try fewer");
	return advice;
}
