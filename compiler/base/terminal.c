#include "base/terminal.h"
#include "tools/common/escape.h"

#include <stdlib.h>
#include <unistd.h>
#include <utf8proc.h>

void buffer_sink(void *buffer, const char *bytes, size_t size)
{
	put_bytes(buffer, bytes, size);
}

size_t put_printable(struct buffer *buffer, struct text text)
{
	size_t at = buffer->length;
	size_t width = 0;

	escape_for_terminal(buffer_sink, buffer, text.at, text.length);
	while (at < buffer->length) {
		const struct character next =
			first_character(buffer->bytes + at, buffer->length - at);

		width += next.size == 1 ? 1 : (size_t)utf8proc_charwidth((int32_t)next.point);
		at += next.size;
	}
	return width;
}

void print_printable(FILE *stream, struct text text)
{
	escape_for_terminal(stream_sink, stream, text.at, text.length);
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
