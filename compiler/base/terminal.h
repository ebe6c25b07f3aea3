/* Users' text on a terminal. */
#ifndef BASE_TERMINAL_H
#define BASE_TERMINAL_H

#include "base/buffer.h"

#include <stdio.h>

/* The text_sink of tools/common/escape.h whose context is a struct buffer. */
void buffer_sink(void *buffer, const char *bytes, size_t size);

/* Add text as escape_for_terminal writes it. Returns its width in columns. */
size_t put_printable(struct buffer *buffer, struct text text);

void print_printable(FILE *stream, struct text text);

/* Print "evcc: " and one printable line on standard error. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* Whether the stream is a terminal that wants colour. */
bool wants_colour(FILE *stream);

#endif
