/* Bytes that grow at the end. Tables are megabytes of numbers, for which printf is too slow. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/text.h"

#include <stdint.h>

/* Start it zeroed. */
struct buffer {
	char *bytes;
	size_t length;
	size_t capacity;
};

void buffer_grow(struct buffer *buffer, size_t more);
void buffer_release(struct buffer *buffer);

/* Make room for `more` bytes, and give the place for them. */
static inline char *buffer_room(struct buffer *buffer, size_t more)
{
	if (buffer->capacity - buffer->length <= more)
		buffer_grow(buffer, more);
	return buffer->bytes + buffer->length;
}

static inline void put_bytes(struct buffer *buffer, const void *bytes, size_t size)
{
	if (size)
		memcpy(buffer_room(buffer, size), bytes, size);
	buffer->length += size;
}

static inline void put(struct buffer *buffer, const char *string)
{
	put_bytes(buffer, string, strlen(string));
}

static inline struct text buffer_text(const struct buffer *buffer)
{
	return (struct text){buffer->bytes, buffer->length};
}

void put_decimal(struct buffer *buffer, uint32_t number);
void put_hex(struct buffer *buffer, uint64_t number); /* with 0x */
void put_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
