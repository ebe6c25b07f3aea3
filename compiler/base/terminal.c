#include "base/terminal.h"

#include <stdlib.h>
#include <unistd.h>
#include <utf8proc.h>

size_t put_printable(struct buffer *buffer, struct text text)
{
	size_t width = 0;

	while (text.length) {
		utf8proc_int32_t point = (unsigned char)text.at[0];
		utf8proc_ssize_t size = 1;

		if ((point >= ' ' && point <= '~') || point == '\t') {
			put_bytes(buffer, point == '\t' ? " " : text.at, 1);
			width++;
		} else if ((size = utf8proc_iterate((const uint8_t *)text.at,
						    (utf8proc_ssize_t)text.length, &point)) > 0 &&
			   utf8proc_category(point) != UTF8PROC_CATEGORY_CC &&
			   utf8proc_category(point) != UTF8PROC_CATEGORY_CF) {
			put_bytes(buffer, text.at, (size_t)size);
			width += (size_t)utf8proc_charwidth(point);
		} else {
			put_format(buffer, "\\x%02x", (unsigned char)text.at[0]);
			width += 4;
			size = 1;
		}
		text = text_after(text, (size_t)size);
	}
	return width;
}

void print_printable(FILE *stream, struct text text)
{
	struct buffer buffer = {0};

	put_printable(&buffer, text);
	if (buffer.length)
		fwrite(buffer.bytes, 1, buffer.length, stream);
	buffer_release(&buffer);
}

void complain(const char *format, ...)
{
	struct arena arena = {0};
	va_list arguments;

	va_start(arguments, format);
	fputs("evcc: ", stderr);
	print_printable(stderr, text_of(format_string_v(&arena, format, arguments)));
	fputc('\n', stderr);
	va_end(arguments);
	arena_release(&arena);
}

bool wants_colour(FILE *stream)
{
	const char *refusal = getenv("NO_COLOR");
	const char *terminal = getenv("TERM");

	return isatty(fileno(stream)) && !(refusal && refusal[0]) &&
	       !(terminal && !strcmp(terminal, "dumb"));
}
