#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLOCK_SIZE ((size_t)64 * 1024)

struct arena_block {
	struct arena_block *next;
	uint64_t bytes[];
};

void *must(void *allocated)
{
	if (!allocated) {
		fputs("evcc: out of memory\n", stderr);
		exit(2);
	}
	return allocated;
}

static char *add_block(struct arena *arena, size_t size)
{
	struct arena_block *block = must(calloc(1, sizeof(*block) + size));

	block->next = arena->blocks;
	arena->blocks = block;
	return (char *)block->bytes;
}

void *arena_take(struct arena *arena, size_t size)
{
	size = (size + 7) & ~(size_t)7;
	if (size > BLOCK_SIZE / 8)
		return add_block(arena, size);
	if (size >= arena->left) {
		arena->next = add_block(arena, BLOCK_SIZE);
		arena->left = BLOCK_SIZE;
	}
	arena->next += size;
	arena->left -= size;
	return arena->next - size;
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
	void *copy = arena_take(arena, size);

	return size ? memcpy(copy, bytes, size) : copy;
}

void arena_release(struct arena *arena)
{
	while (arena->blocks) {
		struct arena_block *next = arena->blocks->next;

		free(arena->blocks);
		arena->blocks = next;
	}
	*arena = (struct arena){0};
}

void *list_grow(struct arena *arena, void *items, size_t *capacity, size_t item_size)
{
	const size_t used = *capacity * item_size;
	void *grown;

	*capacity = *capacity ? *capacity * 2 : 4;
	grown = arena_take(arena, *capacity * item_size);
	return used ? memcpy(grown, items, used) : grown;
}

void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	if (count > 1)
		qsort(items, count, size, compare);
}
