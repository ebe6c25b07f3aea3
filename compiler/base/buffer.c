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

/* Numbers are most of the generated C, so they are written two digits at a time. */
#define TENS(a) a "0" a "1" a "2" a "3" a "4" a "5" a "6" a "7" a "8" a "9"

char *write_decimal(char *at, uint32_t number)
{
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
#define PAIRS(a) TENS(a) a "a" a "b" a "c" a "d" a "e" a "f"
	static const char pairs[] = PAIRS("0") PAIRS("1") PAIRS("2") PAIRS("3") PAIRS("4")
		PAIRS("5") PAIRS("6") PAIRS("7") PAIRS("8") PAIRS("9") PAIRS("a") PAIRS("b")
			PAIRS("c") PAIRS("d") PAIRS("e") PAIRS("f");

	at = WRITE_LITERAL(at, "0x");
#pragma GCC unroll 4
	for (int shift = 24; shift >= 0; shift -= 8, at += 2)
		memcpy(at, pairs + (size_t)(word >> shift & 0xff) * 2, 2);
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
