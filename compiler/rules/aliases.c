#include "rules/aliases.h"
#include "base/path.h"

#include <ctype.h>

/* A shorter description, such as "TBD" or "Cache events", does not say what is counted. */
#define SHORTEST_DEFINITION 20

/* One description is searched again for each event that shares its encoding, so bound the work. */
#define MOST_SEARCHED 4096

bool is_deprecated(const struct entry *entry)
{
	return entry->terms.marks & EVCC_DEPRECATED ||
	       text_starts_with(entry->description, "This event is deprecated") ||
	       text_starts_with(entry->description, "Deprecated");
}

static bool is_name_byte(char byte)
{
	return isalnum((unsigned char)byte) || byte == '_' || byte == '.';
}

/* The name that follows a phrase, without the full stop of its sentence. */
static struct text name_after(struct text text, const char *phrase)
{
	const struct text start = {text.at,
				   text.length < MOST_SEARCHED ? text.length : MOST_SEARCHED};
	const char *at = text_find(start, phrase);
	struct text rest;
	size_t length = 0;

	if (!at)
		return (struct text){0};
	rest = text_after(text, (size_t)(at - text.at) + strlen(phrase));
	while (length < rest.length && is_name_byte(rest.at[length]))
		length++;
	while (length && rest.at[length - 1] == '.')
		length--;
	return (struct text){length ? rest.at : NULL, length};
}

struct text declared_alias(const struct entry *entry)
{
	static const char *const phrases[] = {"alias to ", "alias of ", "alias for "};
	struct text name = {0};

	for (size_t i = 0; !name.at && i < COUNT_OF(phrases); i++) {
		name = name_after(entry->description, phrases[i]);
		if (!name.at)
			name = name_after(entry->long_description, phrases[i]);
	}
	return name;
}

static bool same_words(struct text a, struct text b)
{
	return a.length && a.length == b.length &&
	       (a.at == b.at || !strncasecmp(a.at, b.at, a.length));
}

/*
 * One brief description may serve a whole family of uncore events, whose long ones then tell its
 * members apart. A core event's brief one is its own.
 */
bool are_described_alike(const struct entry *a, const struct entry *b)
{
	return a->description.length >= SHORTEST_DEFINITION &&
	       same_words(a->description, b->description) &&
	       (!a->uncore || !a->long_description.length || !b->long_description.length ||
		text_equal(a->long_description, b->long_description));
}

/* A declaration may give the whole name, or only what follows one of its dots. */
static bool declares(struct text declared, struct text name)
{
	if (declared.length < name.length && name.at[name.length - declared.length - 1] == '.')
		name = text_after(name, name.length - declared.length);
	return same_words(declared, name);
}

bool are_aliases(const struct entry *a, const struct entry *b)
{
	struct text of_a, of_b;

	if (is_deprecated(a) || is_deprecated(b) || are_described_alike(a, b))
		return true;
	of_a = declared_alias(a);
	of_b = declared_alias(b);
	return declares(of_a, b->name) || declares(of_b, a->name) || same_words(of_a, of_b);
}

static bool is_recommended(struct sources *sources, const struct entry *entry)
{
	return !strcmp(path_name(source_at(sources, entry->event_at->name.at)->path),
		       "recommended.json");
}

bool is_recommended_name(struct sources *sources, const struct entry *a, const struct entry *b)
{
	return is_recommended(sources, a) != is_recommended(sources, b);
}
