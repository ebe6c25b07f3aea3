#include "base/text.h"

#include <stdint.h>
#include <stdio.h>
#include <strings.h>
#include <utf8proc.h>

static bool is_blank(char byte)
{
	return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

bool text_is(struct text text, const char *word)
{
	return text.length == strlen(word) &&
	       (!text.length || !strncasecmp(text.at, word, text.length));
}

int text_compare(struct text a, struct text b)
{
	const size_t shared = a.length < b.length ? a.length : b.length;
	const int order = shared ? memcmp(a.at, b.at, shared) : 0;

	return order ? order : (a.length > b.length) - (a.length < b.length);
}

struct text text_trim(struct text text)
{
	while (text.length && is_blank(text.at[0]))
		text = text_after(text, 1);
	while (text.length && is_blank(text.at[text.length - 1]))
		text.length--;
	return text;
}

bool text_split(struct text *rest, char separator, struct text *piece)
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

char *text_string(struct arena *arena, struct text text)
{
	char *string = arena_take(arena, text.length + 1);

	return text.length ? memcpy(string, text.at, text.length) : string;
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

/* Whether the text is printable ASCII with single spaces. Written so that it can be vectorised. */
static bool is_tidy(struct text text)
{
	const unsigned char *bytes = (const unsigned char *)text.at;
	unsigned char untidy = 0;
	size_t i = 0;

	for (; i + 16 < text.length; i += 16) {
		for (size_t j = i; j < i + 16; j++)
			untidy |= (unsigned char)(((unsigned char)(bytes[j] - ' ') > '~' - ' ') |
						  ((bytes[j] | bytes[j + 1]) == ' '));
	}
	for (; i < text.length; i++)
		untidy |= bytes[i] < ' ' || bytes[i] > '~' ||
			  (bytes[i] == ' ' && bytes[i + 1] == ' ');
	return !untidy;
}

struct text text_tidy(struct arena *arena, struct text text)
{
	static const char replacement[3] = {'\xef', '\xbf', '\xbd'};
	size_t length = 0;
	size_t wide = 0;
	char *tidy;

	text = text_trim(text);
	if (is_tidy(text))
		return text;
	for (size_t i = 0; i < text.length; i++)
		wide += text.at[i] <= 0 || text.at[i] > '~';
	tidy = arena_take(arena, text.length + wide * 2);
	for (size_t i = 0; i < text.length; i++) {
		utf8proc_int32_t point = (unsigned char)text.at[i];
		const utf8proc_ssize_t size =
			point < 0x80
				? 1
				: utf8proc_iterate((const uint8_t *)text.at + i,
						   (utf8proc_ssize_t)(text.length - i), &point);

		if (size < 0 || !point) {
			memcpy(tidy + length, replacement, sizeof(replacement));
			length += sizeof(replacement);
		} else if (size > 1) {
			memcpy(tidy + length, text.at + i, (size_t)size);
			length += (size_t)size;
			i += (size_t)size - 1;
		} else if (!is_blank(text.at[i])) {
			tidy[length++] = text.at[i];
		} else if (tidy[length - 1] != ' ') {
			tidy[length++] = ' ';
		}
	}
	return (struct text){tidy, length};
}
