/*
 * The compiler's arenas, with a poisoned gap around every piece, so that the sanitizer sees each
 * end. A malloc for each piece would do the same, but takes more time than the rest of a target.
 */
#include "base/memory.h"

#include <sanitizer/asan_interface.h>

void *unguarded_add_block(struct arena *arena, size_t size);
#define arena_add_block unguarded_add_block
#include "base/memory.c" // NOLINT(bugprone-suspicious-include)
#undef arena_add_block

#define GAP 32
#define LEAST_ROOM ((size_t)8 * 1024)

/* arena->left stays 0, so every piece is asked for here. A block's first word is its room. */
void *arena_add_block(struct arena *arena, size_t size)
{
	struct arena_block *block = arena->blocks;
	char *piece = arena->next;

	if (!block || size + GAP > block->bytes[0]) {
		const size_t room = size + GAP > LEAST_ROOM ? size + GAP : LEAST_ROOM;

		block = must(malloc(sizeof(*block) + sizeof(block->bytes[0]) + room));
		block->next = arena->blocks;
		block->bytes[0] = room;
		arena->blocks = block;
		arena->size += room;
		piece = (char *)&block->bytes[1];
		ASAN_POISON_MEMORY_REGION(piece, room);
	}
	block->bytes[0] -= size + GAP;
	arena->next = piece + GAP + size;
	ASAN_UNPOISON_MEMORY_REGION(piece + GAP, size);
	return piece + GAP;
}
