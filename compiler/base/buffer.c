#include "base/buffer.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

void buffer_grow(struct buffer *buffer, size_t more)
{
	buffer->capacity = (buffer->length + more + 256) * 2;
	buffer->bytes = must(realloc(buffer->bytes, buffer->capacity));
}

void buffer_release(struct buffer *buffer)
{
	free(buffer->bytes);
	*buffer = (struct buffer){0};
}

char *write_decimal(char *at, uint32_t number)
{
#define TENS(a) a "0" a "1" a "2" a "3" a "4" a "5" a "6" a "7" a "8" a "9"
	static const char pairs[] = TENS("0") TENS("1") TENS("2") TENS("3") TENS("4") TENS("5")
		TENS("6") TENS("7") TENS("8") TENS("9");
	char *end = at + 1;

	for (uint64_t power = 10; power <= number; power *= 10)
		end++;
	for (at = end; number >= 10; number /= 100)
		memcpy(at -= 2, pairs + number % 100 * 2, 2);
	if (number || at == end)
		at[-1] = (char)('0' + number);
	return end;
}

char *write_hex(char *at, uint64_t number)
{
	char *end = WRITE_LITERAL(at, "0x");

	at = end += number < 16 ? 1 : (67 - __builtin_clzll(number)) / 4;
	do {
		*--at = "0123456789abcdef"[number & 15];
		number >>= 4;
	} while (number);
	return end;
}

char *write_hex_word(char *at, uint32_t word)
{
	at = WRITE_LITERAL(at, "0x");
#pragma GCC unroll 8
	for (int shift = 28; shift >= 0; shift -= 4)
		*at++ = "0123456789abcdef"[word >> shift & 15];
	return at;
}

void put_format(struct buffer *buffer, const char *format, ...)
{
	for (size_t room = 128;;) {
		char *at = buffer_room(buffer, room);
		va_list arguments;
		size_t length;

		va_start(arguments, format);
		length = (size_t)vsnprintf(at, room, format, arguments);
		va_end(arguments);
		if (length < room) {
			buffer->length += length;
			return;
		}
		room = length + 1;
	}
}

void put_lower(struct buffer *buffer, struct text text)
{
	char *at = buffer_room(buffer, text.length);

	for (size_t i = 0; i < text.length; i++)
		at[i] = (char)tolower((unsigned char)text.at[i]);
	buffer->length += text.length;
}
