#include "tools/common/word_score.h"

#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Where a word is found decides the order. The bonuses below only sort those of one place. */
enum place_score {
	IN_NAME = 2000,
	HINTED_BY_NAME = 1500, /* "branch" in a description, and BR in the name */
	IN_GROUP_OR_PMU = 1000,
	IN_DESCRIPTION = 700,
	IN_LONG_DESCRIPTION = 400
};

enum bonus {
	STARTS_TOKEN = 15,
	ENDS_TOKEN = 15,
	ALSO_DESCRIBED = 10,
	COUNTS_ALL = 30,     /* the mask starts with ALL or ANY */
	EACH_NARROWING = -20 /* a token of the name that no word accounts for */
};

#define MOST_NARROWINGS 8
#define SHORTEST_STEM 4

/* Names are ASCII, and these are quicker than <ctype.h>. */
static char lower(char letter)
{
	return (char)(letter >= 'A' && letter <= 'Z' ? letter | 0x20 : letter);
}

static bool is_token_letter(char letter)
{
	return (lower(letter) >= 'a' && lower(letter) <= 'z') || (letter >= '0' && letter <= '9');
}

bool next_token(struct token *token)
{
	const char *at = token->at + token->length;

	while (*at && !is_token_letter(*at))
		at++;
	*token = (struct token){at, 0};
	while (is_token_letter(at[token->length]))
		token->length++;
	return token->length;
}

static bool token_is(struct token token, const char *word)
{
	return lower(*token.at) == *word && strlen(word) == token.length &&
	       !strncasecmp(token.at, word, token.length);
}

static bool token_is_any(struct token token, const char *const *words, size_t count)
{
	while (count && !token_is(token, words[count - 1]))
		count--;
	return count;
}

static const char *const endings[] = {"ions", "ion", "ing", "ed", "es", "s"};

size_t stem_length(const char *word, size_t length)
{
	struct token token = {word, 0};

	/* A piece of a name, such as "all_loads", is taken as it is. */
	if (!next_token(&token) || token.at != word || token.length < length)
		return length;
	for (size_t i = 0; i < COUNT(endings); i++) {
		const size_t size = strlen(endings[i]);
		const size_t stem = length - size;

		if (length < SHORTEST_STEM + size ||
		    strncasecmp(word + stem, endings[i], size) != 0)
			continue;
		/* "miss" is no plural, and that of "store" adds only an s. */
		if ((size == 1 && lower(word[stem - 1]) == 's') ||
		    (!strcmp(endings[i], "es") && !strchr("sxh", lower(word[stem - 1]))))
			continue;
		return stem;
	}
	return length;
}

static const char *find_stem(const char *text, const struct search_word *word)
{
	const char first = lower(word->at[0]);
	const char starts[] = {first, (char)(first >= 'a' && first <= 'z' ? first ^ 0x20 : 0), 0};

	for (; text && (text = strpbrk(text, starts)); text++) {
		if (word->stem == 1 || (lower(text[1]) == lower(word->at[1]) &&
					!strncasecmp(text, word->at, word->stem)))
			return text;
	}
	return NULL;
}

static bool starts_token(const char *text, const char *at)
{
	return at == text || !is_token_letter(at[-1]) || !is_token_letter(*at);
}

static bool ends_token(const char *end)
{
	struct token rest = {end, 0};

	return !is_token_letter(*end) ||
	       (next_token(&rest) && token_is_any(rest, endings, COUNT(endings)));
}

static int fit_bonus(const char *text, const char *at, const struct search_word *word)
{
	return (starts_token(text, at) ? STARTS_TOKEN : 0) +
	       (ends_token(at + word->stem) ? ENDS_TOKEN : 0);
}

/* A short word inside another is chance, as "hit" in "architecture" is. TLB in DTLB is not. */
static const char *find_in_prose(const char *text, const struct search_word *word)
{
	const char *at = find_stem(text, word);

	while (at && word->stem < SHORTEST_STEM && !starts_token(text, at) && lower(*at) == *at)
		at = find_stem(at + 1, word);
	return at;
}

/* A description names what is counted first, and what is left out or related later. */
static int prose_score(const char *text, const struct search_word *word, int place)
{
	const char *at = find_in_prose(text, word);

	if (!at)
		return 0;
	return place + fit_bonus(text, at, word) - (at - text < 160 ? (int)(at - text) / 4 : 40);
}

/* How surely a token of a name is short for a word that the entry's description has. */
static int abbreviation_score(struct token token, const struct search_word *word)
{
	static const char *const irregular[][2] = {{"clk", "cycle"}, {"ld", "load"}};
	const struct token stem = {word->at, word->stem};
	size_t used = 0;

	for (size_t i = 0; i < COUNT(irregular); i++) {
		if (token_is(token, irregular[i][0]) && token_is(stem, irregular[i][1]))
			return IN_NAME;
	}
	if (token.length < 2 || token.length > word->stem || lower(*token.at) != lower(*word->at))
		return 0;
	if (!strncasecmp(token.at, word->at, token.length))
		return token.length > 2 ? IN_NAME : HINTED_BY_NAME;
	/* Some of its letters, in order: BRN for "branch", MPRED for "mispredict". */
	for (size_t i = 0; i < word->stem && used < token.length; i++)
		used += lower(word->at[i]) == lower(token.at[used]);
	if (used < token.length || used < 3)
		return 0;
	/* With only three letters it could be chance, as INT is for "instruction". */
	return used > 3 || !strchr("aeiou", lower(*token.at)) ? IN_NAME : HINTED_BY_NAME;
}

static int name_score(const char *name, const struct search_word *word, bool is_described,
		      uint32_t *explained)
{
	const char *at = find_stem(name, word);
	int best = at ? IN_NAME + fit_bonus(name, at, word) : 0;
	struct token token = {name, 0};

	for (uint32_t bit = 1; (at || is_described) && next_token(&token); bit <<= 1) {
		const int score = is_described ? abbreviation_score(token, word) : 0;

		if (score || (at && token.at < at + word->stem && at < token.at + token.length))
			*explained |= bit;
		if (score && score + STARTS_TOKEN + ENDS_TOKEN > best)
			best = score + STARTS_TOKEN + ENDS_TOKEN;
	}
	return best;
}

int word_score(const struct search_word *word, const struct search_entry *entry,
	       uint32_t *explained)
{
	const int brief = prose_score(entry->description, word, IN_DESCRIPTION);
	const int prose =
		brief ? brief : prose_score(entry->long_description, word, IN_LONG_DESCRIPTION);
	const int named = name_score(entry->name, word, prose, explained);
	const char *in_pmu = find_stem(entry->pmu, word);

	if (named)
		return named + (brief ? ALSO_DESCRIBED : 0);
	if (find_stem(entry->groups, word) || (in_pmu && starts_token(entry->pmu, in_pmu)))
		return IN_GROUP_OR_PMU + (brief ? ALSO_DESCRIBED : 0);
	return prose;
}

bool is_name_score(int score)
{
	return score >= HINTED_BY_NAME;
}

int plainness_score(const struct search_entry *entry, uint32_t explained)
{
	static const int by_standing[] = {
		[STANDING_METRIC] = -50, [STANDING_UNCORE] = -100, [STANDING_DEPRECATED] = -150};
	static const char *const wholes[] = {"all", "any"};
	/* These parts of vendors' names do not make an event a special case of another. */
	static const char *const fillers[] = {"retired", "cpu", "unhalted", "thread",
					      "ex",      "pm",  "cmpl",     "tma"};
	struct token token = {entry->name, 0};
	bool counts_all = false;
	int narrowings = 0;

	for (; next_token(&token); explained >>= 1) {
		if (token.at > entry->name && token.at[-1] == '.' &&
		    token_is_any(token, wholes, COUNT(wholes)))
			counts_all = true;
		else if (!(explained & 1) && !token_is_any(token, fillers, COUNT(fillers)))
			narrowings += narrowings < MOST_NARROWINGS;
	}
	return by_standing[entry->standing] + (counts_all ? COUNTS_ALL : 0) +
	       narrowings * EACH_NARROWING;
}
