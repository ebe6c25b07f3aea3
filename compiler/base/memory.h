/* Arenas and growing lists. Running out of memory ends the program with status 2. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

/* Memory that is released all at once. Start it zeroed. */
struct arena {
	struct arena_block *blocks;
	char *next;
	size_t left;
};

/* The result is zeroed and aligned for any IR type. */
void *arena_take(struct arena *arena, size_t size);
void *arena_copy(struct arena *arena, const void *bytes, size_t size);
void arena_release(struct arena *arena);

#define NEW(arena, type) ((type *)arena_take(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_take(arena, sizeof(type) * (count)))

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
					     sizeof((list)->items[0]) /* NOLINT */)   \
		 : NULL,                                                              \
	 &(list)->items[(list)->count++])

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* qsort, for which an empty array may be null. */
void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
