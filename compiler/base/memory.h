/* Arenas and growing lists. Running out of memory ends the program with status 2. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>
#include <string.h>

/* Memory that is released all at once. Start it zeroed. */
struct arena {
	struct arena_block *blocks;
	char *next;
	size_t left;
	size_t size; /* of all its blocks */
};

void *arena_add_block(struct arena *arena, size_t size);

/* Memory that is aligned for any IR type, and not cleared. */
static inline void *arena_take_raw(struct arena *arena, size_t size)
{
	size = (size + 7) & ~(size_t)7;
	if (size >= arena->left)
		return arena_add_block(arena, size);
	arena->next += size;
	arena->left -= size;
	return arena->next - size;
}

/* The same, zeroed. */
static inline void *arena_take(struct arena *arena, size_t size)
{
	return memset(arena_take_raw(arena, size), 0, size);
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size);
void arena_release(struct arena *arena);

#define NEW(arena, type) ((type *)arena_take(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_take(arena, sizeof(type) * (count)))

/* From now on the heap grows in large pages, which saves time and costs memory. */
void heap_prefer_large_pages(void);

void *must(void *allocated);

/* A growing array in an arena. Start it zeroed. Adding to it may move the items. */
#define LIST(type)               \
	struct {                 \
		type *items;     \
		size_t count;    \
		size_t capacity; \
	}

void *list_grow(struct arena *arena, void *items, size_t *capacity, size_t item_size);

/* Add a zeroed item, and give a pointer to it. */
#define LIST_ADD(arena, list)                                                         \
	((list)->count == (list)->capacity                                            \
		 ? (list)->items = list_grow(arena, (list)->items, &(list)->capacity, \
					     sizeof((list)->items[0]))                \
		 : NULL,                                                              \
	 memset(&(list)->items[(list)->count], 0, sizeof((list)->items[0])),          \
	 &(list)->items[(list)->count++])

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* qsort, for which an empty array may be null. */
void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
