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

/* Release it, and give what it held as a string in the arena. */
static inline char *buffer_finish(struct arena *arena, struct buffer *buffer)
{
	char *string = text_string(arena, buffer_text(buffer));

	buffer_release(buffer);
	return string;
}

/* The most that write_decimal and write_hex write. */
#define NUMBER_ROOM 18

/* These write at a place that has the room, and return the end. */
char *write_decimal(char *at, uint32_t number);
char *write_hex(char *at, uint64_t number); /* with 0x */

char *write_hex_word(char *at, uint32_t word); /* with 0x and all eight digits */

#define WRITE_LITERAL(at, literal) ((char *)__builtin_mempcpy(at, literal, sizeof(literal) - 1))

/* Keep what has been written up to `end`, in room from buffer_room. */
static inline void buffer_keep(struct buffer *buffer, const char *end)
{
	buffer->length = (size_t)(end - buffer->bytes);
}

static inline void put_hex(struct buffer *buffer, uint64_t number)
{
	buffer_keep(buffer, write_hex(buffer_room(buffer, NUMBER_ROOM), number));
}

/* Add text in lower case. */
void put_lower(struct buffer *buffer, struct text text);

void put_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
