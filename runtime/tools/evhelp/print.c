/* The tables' text and the user's, made safe for a terminal or for XML. */
#include "tools/evhelp/evhelp.h"

#include <locale.h>
#include <stdarg.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#define REPLACEMENT 0xfffd

/* Marks and overrides that reorder a line. */
static bool changes_direction(wchar_t point)
{
	return point == 0x61c || point == 0x200e || point == 0x200f ||
	       (point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
}

/* The size of the first character, or 0 if it is malformed or not printable. */
static size_t printable_size(const char *text, size_t length, wchar_t *point)
{
	static bool has_locale;
	mbstate_t state = {0};
	size_t size;

	*point = (unsigned char)text[0];
	if (*point < 0x80)
		return *point >= ' ' && *point <= '~';
	/* Loading a locale takes longer than all the rest, so it waits until it is needed. */
	if (!has_locale)
		setlocale(LC_CTYPE, "C.UTF-8");
	has_locale = true;
	size = mbrtowc(point, text, length, &state);
	return size <= length && iswprint((wint_t)*point) && !changes_direction(*point) ? size : 0;
}

void print_text(FILE *stream, const char *text, size_t length)
{
	for (size_t at = 0, size; at < length; at += size ? size : 1) {
		wchar_t point;

		size = printable_size(text + at, length - at, &point);
		if (size)
			fwrite(text + at, 1, size, stream);
		else
			fprintf(stream, "\\x%02x", (unsigned char)text[at]);
	}
}

void print_xml(const char *text)
{
	static const char *const entities[] = {['&'] = "&amp;",
					       ['<'] = "&lt;",
					       ['>'] = "&gt;",
					       ['"'] = "&quot;",
					       ['\''] = "&apos;"};
	const size_t length = strlen(text);

	for (size_t at = 0, size; at < length; at += size ? size : 1) {
		wchar_t point;

		size = printable_size(text + at, length - at, &point);
		if (size != 1)
			printf("&#x%x;", size ? (unsigned)point : REPLACEMENT);
		else if (point <= '>' && entities[point])
			fputs(entities[point], stdout);
		else
			putchar(text[at]);
	}
}

bool fail(const char *format, ...)
{
	char message[4096];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	fputs("evhelp: ", stderr);
	print_text(stderr, message, strlen(message));
	fputc('\n', stderr);
	return false;
}
