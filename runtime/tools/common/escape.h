/* Untrusted text, made safe for a terminal or for JSON. It needs no locale and no heap. */
#ifndef TOOLS_COMMON_ESCAPE_H
#define TOOLS_COMMON_ESCAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define REPLACEMENT_CHARACTER 0xfffd

struct character {
	uint32_t point; /* REPLACEMENT_CHARACTER for a byte that is not UTF-8 */
	uint32_t size;  /* in bytes, from 1 to 4 */
	bool visible;   /* false if it is malformed, or could steer a terminal or hide text */
};

/* `length` must not be 0. */
struct character first_character(const char *text, size_t length);

/* Receives the escaped text, piece by piece. */
typedef void text_sink(void *context, const char *bytes, size_t size);

/* A tab becomes a space, and each byte of any other character that is not visible becomes \xNN. */
void escape_for_terminal(text_sink *sink, void *context, const char *text, size_t length);

/* A JSON string with its quotes. It decodes to the text, with U+FFFD for each malformed byte. */
void escape_for_json(text_sink *sink, void *context, const char *text, size_t length);

/* The sink whose context is a FILE. */
void stream_sink(void *stream, const char *bytes, size_t size);

/* escape_for_terminal, from a string to a stream. `before` is the program's own text. */
void write_printable(FILE *stream, const char *text);
void write_line(FILE *stream, const char *before, const char *text);

/*
 * Like fprintf, but %s gives a string with its quotes and escapes, or null, and %i gives true or
 * false. Numbers take %d, %u, PRIu64, PRIx64, %.Nf or %.Ng; one that is not finite is null.
 */
__attribute__((format(printf, 2, 3))) void write_json(FILE *stream, const char *format, ...);

#endif
