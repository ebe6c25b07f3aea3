#include "base/buffer.h"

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

void put_decimal(struct buffer *buffer, uint32_t number)
{
	char *at = buffer_room(buffer, 10);

	for (uint64_t power = 10; power <= number; power *= 10)
		at++;
	buffer->length = (size_t)(at + 1 - buffer->bytes);
	do {
		*at-- = (char)('0' + number % 10);
		number /= 10;
	} while (number);
}

void put_hex(struct buffer *buffer, uint64_t number)
{
	const size_t digits = (size_t)(67 - __builtin_clzll(number | 1)) / 4;
	char *at = buffer_room(buffer, 18);

	at[0] = '0';
	at[1] = 'x';
	for (size_t i = digits; i; i--, number >>= 4)
		at[i + 1] = "0123456789abcdef"[number & 15];
	buffer->length += digits + 2;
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
