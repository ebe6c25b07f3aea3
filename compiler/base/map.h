/* Hash maps from bytes to a value, on uthash, living in an arena. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/text.h"

#include <stdint.h>

/* Start it as {arena}. */
struct map {
	struct arena *arena;
	struct map_node *nodes;
};

union map_value {
	void *pointer;
	const void *constant;
	uint64_t number;
};

/* A variable as a key. */
#define BYTES_OF(variable) ((struct text){(const char *)&(variable), sizeof(variable)})

/* The value for a key, or null. */
union map_value *map_find(const struct map *map, struct text key);

/* The value for a key, zero if it is new. The map points at the key, which must outlive it. */
union map_value *map_slot(struct map *map, struct text key);

/* The same for a key that is not kept, such as a local struct. Zero any padding in it. */
union map_value *map_slot_copy(struct map *map, const void *key, size_t size);

/* Make an empty map ready for about this many keys: growing it would visit every node. */
void map_expect(struct map *map, size_t count);

#endif
