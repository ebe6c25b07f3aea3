#include "base/text.h"
#include "base/buffer.h"
#include "base/lanes.h"

#include <stdint.h>
#include <stdio.h>
#include <strings.h>
#include <utf8proc.h>

bool text_is(struct text text, const char *word)
{
	if (!text.length)
		return !word[0];
	return (text.at[0] | 0x20) == (word[0] | 0x20) && text.length == strlen(word) &&
	       !strncasecmp(text.at, word, text.length);
}

bool text_starts_with(struct text text, const char *word)
{
	const size_t length = strlen(word);

	return text.length >= length && text_is((struct text){text.at, length}, word);
}

bool text_ends_with(struct text text, const char *word)
{
	const size_t length = strlen(word);

	return text.length >= length && text_is(text_after(text, text.length - length), word);
}

const char *text_find(struct text text, const char *word)
{
	const size_t length = strlen(word);

	for (size_t i = 0; i + length <= text.length; i++) {
		if ((text.at[i] | 0x20) == (word[0] | 0x20) &&
		    !strncasecmp(text.at + i, word, length))
			return text.at + i;
	}
	return NULL;
}

int text_compare(struct text a, struct text b)
{
	const size_t shared = a.length < b.length ? a.length : b.length;
	const int order = shared ? memcmp(a.at, b.at, shared) : 0;

	return order ? order : (a.length > b.length) - (a.length < b.length);
}

static int folded(char byte)
{
	return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : (unsigned char)byte;
}

int compare_folded(struct text a, struct text b)
{
	for (size_t i = 0; i < a.length && i < b.length; i++) {
		if (a.at[i] != b.at[i] && folded(a.at[i]) != folded(b.at[i]))
			return folded(a.at[i]) - folded(b.at[i]);
	}
	return (a.length > b.length) - (a.length < b.length);
}

char *text_string(struct arena *arena, struct text text)
{
	char *string = arena_take(arena, text.length + 1);

	return text.length ? memcpy(string, text.at, text.length) : string;
}

char *to_lower_case(char *string)
{
	for (char *at = string; *at; at++)
		*at = (char)folded(*at);
	return string;
}

char *format_string_v(struct arena *arena, const char *format, va_list arguments)
{
	va_list again;
	size_t size;
	char *string;

	va_copy(again, arguments);
	size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
	va_end(again);
	string = arena_take(arena, size);
	vsnprintf(string, size, format, arguments);
	return string;
}

char *format_string(struct arena *arena, const char *format, ...)
{
	va_list arguments;
	char *string;

	va_start(arguments, format);
	string = format_string_v(arena, format, arguments);
	va_end(arguments);
	return string;
}

static lanes untidy_lanes(const char *at)
{
	const lanes here = lanes_at(at);

	return (here < ' ') | ((here | lanes_at(at + 1)) == ' ');
}

/* How much at the start is printable ASCII with no space after a space. */
static size_t tidy_length(struct text text)
{
	size_t length = 0;

	for (; length + LANES < text.length; length += LANES) {
		const unsigned lane = first_lane(untidy_lanes(text.at + length));

		if (lane < LANES)
			return length + lane;
	}
	while (length < text.length && (signed char)text.at[length] >= ' ' &&
	       (text.at[length] != ' ' || text.at[length + 1] != ' '))
		length++;
	return length;
}

/* Copy the blanks or the one character that the text starts with, and return how much that was. */
static size_t tidy_one(struct text text, struct buffer *tidy)
{
	utf8proc_int32_t point;
	utf8proc_ssize_t size = 0;

	while (is_blank(text.at[size]))
		size++;
	if (size) {
		if (tidy->bytes[tidy->length - 1] != ' ')
			put(tidy, " ");
		return (size_t)size;
	}
	size = utf8proc_iterate((const uint8_t *)text.at, (utf8proc_ssize_t)text.length, &point);
	if (size < 0 || !point) {
		put(tidy, "\xef\xbf\xbd");
		return 1;
	}
	put_bytes(tidy, text.at, (size_t)size);
	return (size_t)size;
}

struct text text_tidy(struct arena *arena, struct text text)
{
	struct buffer tidy = {0};
	size_t length;

	text = text_trim(text);
	while ((length = tidy_length(text)) < text.length) {
		put_bytes(&tidy, text.at, length);
		text = text_after(text, length);
		text = text_after(text, tidy_one(text, &tidy));
	}
	if (!tidy.length)
		return text;
	put_bytes(&tidy, text.at, text.length);
	text = (struct text){arena_copy(arena, tidy.bytes, tidy.length), tidy.length};
	buffer_release(&tidy);
	return text;
}
