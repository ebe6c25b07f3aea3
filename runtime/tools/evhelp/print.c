/* The tables' text and the user's, made safe for a terminal or for XML. */
#include "tools/evhelp/evhelp.h"

#include <stdarg.h>
#include <string.h>

void print_xml(const char *text)
{
	static const char *const entities[] = {['&'] = "&amp;",
					       ['<'] = "&lt;",
					       ['>'] = "&gt;",
					       ['"'] = "&quot;",
					       ['\''] = "&apos;"};
	const size_t length = strlen(text);

	for (size_t at = 0; at < length;) {
		const struct character next = first_character(text + at, length - at);

		if (!next.visible || next.size > 1)
			printf("&#x%x;",
			       next.visible ? (unsigned)next.point : REPLACEMENT_CHARACTER);
		else if (next.point <= '>' && entities[next.point])
			fputs(entities[next.point], stdout);
		else
			putchar(text[at]);
		at += next.size;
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
	write_printable(stderr, message);
	fputc('\n', stderr);
	return false;
}
