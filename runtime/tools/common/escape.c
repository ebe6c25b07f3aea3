#include "tools/common/escape.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/*
 * From Unicode 15: controls, format characters, line and paragraph separators, default ignorable
 * code points and noncharacters. In rising order.
 */
static const uint32_t invisible[][2] = {
	{0x0000, 0x001f},   {0x007f, 0x009f},   {0x00ad, 0x00ad},   {0x034f, 0x034f},
	{0x0600, 0x0605},   {0x061c, 0x061c},   {0x06dd, 0x06dd},   {0x070f, 0x070f},
	{0x0890, 0x0891},   {0x08e2, 0x08e2},   {0x115f, 0x1160},   {0x17b4, 0x17b5},
	{0x180b, 0x180f},   {0x200b, 0x200f},   {0x2028, 0x202e},   {0x2060, 0x206f},
	{0x3164, 0x3164},   {0xfdd0, 0xfdef},   {0xfe00, 0xfe0f},   {0xfeff, 0xfeff},
	{0xffa0, 0xffa0},   {0xfff0, 0xfffb},   {0x110bd, 0x110bd}, {0x110cd, 0x110cd},
	{0x13430, 0x1343f}, {0x1bca0, 0x1bca3}, {0x1d173, 0x1d17a}, {0xe0000, 0xe0fff},
};

static bool is_visible(uint32_t point)
{
	for (size_t i = 0; i < sizeof(invisible) / sizeof(invisible[0]); i++) {
		if (point < invisible[i][0])
			break;
		if (point <= invisible[i][1])
			return false;
	}
	return (point & 0xfffe) != 0xfffe; /* each plane ends in two noncharacters */
}

struct character first_character(const char *text, size_t length)
{
	static const struct character malformed = {REPLACEMENT_CHARACTER, 1, false};
	static const uint32_t least_for_size[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
	const uint8_t lead = (uint8_t)text[0];
	const uint32_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
	uint32_t point = lead & (0x7fU >> size);

	if (lead < 0x80)
		return (struct character){lead, 1, is_visible(lead)};
	if (lead < 0xc0 || lead > 0xf4 || size > length)
		return malformed;
	for (uint32_t i = 1; i < size; i++) {
		if ((text[i] & 0xc0) != 0x80)
			return malformed;
		point = point << 6 | (text[i] & 0x3f);
	}
	if (point < least_for_size[size] || point > 0x10ffff || (point >= 0xd800 && point < 0xe000))
		return malformed;
	return (struct character){point, size, is_visible(point)};
}

/* Pass on the start of the text that needs no escape, and return its size. */
static size_t pass_plain(text_sink *sink, void *context, const char *text, size_t length, bool json)
{
	size_t size = 0;

	while (size < length && !(json && (text[size] == '"' || text[size] == '\\'))) {
		struct character next = {.size = 1, .visible = true};

		if (text[size] < ' ' || text[size] > '~')
			next = first_character(text + size, length - size);
		if (!next.visible)
			break;
		size += next.size;
	}
	if (size)
		sink(context, text, size);
	return size;
}

/* Once a character's first byte is escaped the rest are malformed, and so are escaped in turn. */
void escape_for_terminal(text_sink *sink, void *context, const char *text, size_t length)
{
	size_t plain;

	while ((plain = pass_plain(sink, context, text, length, false)) < length) {
		char escape[8] = " ";

		if (text[plain] != '\t')
			snprintf(escape, sizeof(escape), "\\x%02x", (uint8_t)text[plain]);
		sink(context, escape, strlen(escape));
		text += plain + 1;
		length -= plain + 1;
	}
}

static void pass_json_escape(text_sink *sink, void *context, unsigned point)
{
	static const char letters[] = {['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
				       ['\n'] = 'n', ['\r'] = 'r',  ['\t'] = 't'};
	char escape[24];

	if (point < sizeof(letters) && letters[point])
		snprintf(escape, sizeof(escape), "\\%c", letters[point]);
	else if (point <= 0xffff)
		snprintf(escape, sizeof(escape), "\\u%04x", point);
	else /* as a UTF-16 surrogate pair */
		snprintf(escape, sizeof(escape), "\\u%04x\\u%04x",
			 0xd800 + ((point - 0x10000) >> 10), 0xdc00 + (point & 0x3ff));
	sink(context, escape, strlen(escape));
}

void escape_for_json(text_sink *sink, void *context, const char *text, size_t length)
{
	size_t plain;

	sink(context, "\"", 1);
	while ((plain = pass_plain(sink, context, text, length, true)) < length) {
		const struct character next = first_character(text + plain, length - plain);

		pass_json_escape(sink, context, next.point);
		text += plain + next.size;
		length -= plain + next.size;
	}
	sink(context, "\"", 1);
}

void stream_sink(void *stream, const char *bytes, size_t size)
{
	fwrite(bytes, 1, size, stream);
}

void write_printable(FILE *stream, const char *text)
{
	escape_for_terminal(stream_sink, stream, text, strlen(text));
}

void write_line(FILE *stream, const char *before, const char *text)
{
	fputs(before, stream);
	write_printable(stream, text);
	putc('\n', stream);
}

static void write_json_string(FILE *stream, const char *text)
{
	if (text)
		escape_for_json(stream_sink, stream, text, strlen(text));
	else
		fputs("null", stream);
}

static void write_json_real(FILE *stream, char conversion, int precision, double value)
{
	if (isfinite(value))
		fprintf(stream, conversion == 'f' ? "%.*f" : "%.*g", precision, value);
	else
		fputs("null", stream);
}

void write_json(FILE *stream, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	for (const char *at; (at = strchr(format, '%')); format++) {
		const int precision = at[1] == '.' ? (int)strtol(at + 2, NULL, 10) : 6;

		fwrite(format, 1, (size_t)(at - format), stream);
		format = at + 1 + strspn(at + 1, ".0123456789l");
		if (*format == 's')
			write_json_string(stream, va_arg(arguments, const char *));
		else if (*format == 'i')
			fputs(va_arg(arguments, int) ? "true" : "false", stream);
		else if (*format == 'd')
			fprintf(stream, "%d", va_arg(arguments, int));
		else if (*format == 'f' || *format == 'g')
			write_json_real(stream, *format, precision, va_arg(arguments, double));
		else
			fprintf(stream, *format == 'x' ? "%" PRIx64 : "%" PRIu64,
				at[1] == 'l' ? va_arg(arguments, uint64_t)
					     : va_arg(arguments, unsigned));
	}
	va_end(arguments);
	fputs(format, stream);
}
