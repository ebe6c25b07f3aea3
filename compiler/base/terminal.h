/* Users' text on a terminal. */
#ifndef BASE_TERMINAL_H
#define BASE_TERMINAL_H

#include "base/buffer.h"

#include <stdio.h>

/*
 * Add text with control characters and bytes that are not UTF-8 written as \xNN, and each tab as a
 * space. Returns its width in columns.
 */
size_t put_printable(struct buffer *buffer, struct text text);

void print_printable(FILE *stream, struct text text);

/* Print "evcc: " and one printable line on standard error. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* Whether the stream is a terminal that wants colour. */
bool wants_colour(FILE *stream);

#endif
