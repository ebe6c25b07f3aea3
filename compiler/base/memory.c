#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#define BLOCK_SIZE ((size_t)64 * 1024)
#define HUGE_BLOCK_SIZE ((size_t)2 * 1024 * 1024)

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

/* Page faults cost more than parsing does, so a large arena asks for large pages. */
static struct arena_block *new_huge_block(void)
{
	struct arena_block *block = must(aligned_alloc(HUGE_BLOCK_SIZE, HUGE_BLOCK_SIZE));

#ifdef MADV_HUGEPAGE
	madvise(block, HUGE_BLOCK_SIZE, MADV_HUGEPAGE);
#endif
	return block;
}

/* Make glibc serve every request from one region that it keeps, and mark that region. */
void heap_prefer_large_pages(void)
{
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
	const size_t size = 7 * HUGE_BLOCK_SIZE;
	void *region;

	/* This is the most that a 64-bit glibc allows, and more than a 32-bit one does. */
	if (!mallopt(M_MMAP_THRESHOLD, (int)(16 * HUGE_BLOCK_SIZE)))
		return;
	mallopt(M_TRIM_THRESHOLD, (int)(16 * HUGE_BLOCK_SIZE));
	region = aligned_alloc(HUGE_BLOCK_SIZE, size);
	if (region)
		madvise(region, size, MADV_HUGEPAGE);
	free(region);
#endif
}

void *arena_add_block(struct arena *arena, size_t size)
{
	const bool is_huge = arena->size >= 6 * HUGE_BLOCK_SIZE;
	const size_t room = (is_huge ? HUGE_BLOCK_SIZE : BLOCK_SIZE) - sizeof(struct arena_block);
	/* A large piece gets a block to itself, so that what is left of the current one is kept. */
	const bool is_alone = size > room / 4;
	struct arena_block *block =
		is_huge && !is_alone ? new_huge_block()
				     : must(malloc(sizeof(*block) + (is_alone ? size : room)));

	block->next = arena->blocks;
	arena->blocks = block;
	arena->size += is_alone ? size : room;
	if (!is_alone) {
		arena->next = (char *)block->bytes + size;
		arena->left = room - size;
	}
	return block->bytes;
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
	void *copy = arena_take_raw(arena, size);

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
	grown = arena_take_raw(arena, *capacity * item_size);
	return used ? memcpy(grown, items, used) : grown;
}

void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	if (count > 1)
		qsort(items, count, size, compare);
}
