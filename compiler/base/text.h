/* Pieces of text that need not end in a NUL. One that points into a source is also a location. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/memory.h"

#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

struct text {
	const char *at; /* null if absent */
	size_t length;
};

/* The arguments for "%.*s". */
#define TEXT_ARGS(text) (int)(text).length, (text).at ? (text).at : ""

#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))

static inline struct text text_of(const char *string)
{
	return (struct text){string, strlen(string)};
}

static inline struct text text_after(struct text text, size_t skipped)
{
	return (struct text){text.at + skipped, text.length - skipped};
}

static inline bool text_equal(struct text a, struct text b)
{
	return a.length == b.length && (!a.length || !memcmp(a.at, b.at, a.length));
}

/* Either may be null. */
static inline bool strings_equal(const char *a, const char *b)
{
	return a && b ? !strcmp(a, b) : a == b;
}

static inline bool text_has(struct text text, char byte)
{
	return text.length && memchr(text.at, byte, text.length);
}

/* These four ignore case. text_find gives where the word starts, or null. */
bool text_is(struct text text, const char *word);
bool text_starts_with(struct text text, const char *word);
bool text_ends_with(struct text text, const char *word);
const char *text_find(struct text text, const char *word);

int text_compare(struct text a, struct text b);

/* As text_compare, ignoring case. */
int compare_folded(struct text a, struct text b);

static inline bool is_blank(char byte)
{
	return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline struct text text_trim(struct text text)
{
	while (text.length && is_blank(text.at[0]))
		text = text_after(text, 1);
	while (text.length && is_blank(text.at[text.length - 1]))
		text.length--;
	return text;
}

/* Take what comes before the next separator off *rest. Returns false when nothing is left. */
static inline bool text_split(struct text *rest, char separator, struct text *piece)
{
	size_t length = 0;

	if (!rest->at)
		return false;
	while (length < rest->length && rest->at[length] != separator)
		length++;
	*piece = (struct text){rest->at, length};
	*rest = length < rest->length ? text_after(*rest, length + 1) : (struct text){0};
	return true;
}

/* JSON has one type of number, and some tools write 17 as 17.0. */
static inline struct text without_point_zero(struct text number)
{
	if (number.length > 2 && !memcmp(number.at + number.length - 2, ".0", 2))
		number.length -= 2;
	return number;
}

static inline const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

char *text_string(struct arena *arena, struct text text);
char *format_string(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *format_string_v(struct arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* In place. Returns the string. */
char *to_lower_case(char *string);

/* A description as tables hold it: valid UTF-8, trimmed, with each run of blanks one space. */
struct text text_tidy(struct arena *arena, struct text text);

#endif
