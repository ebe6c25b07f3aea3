#include "base/map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define HASH_FUNCTION(key, length, hash) ((hash) = hash_of(key, length))
#define uthash_malloc(size) arena_take(map->arena, size)
#define uthash_bzero(bytes, size) ((void)0)
#define uthash_free(bytes, size) ((void)0)
#include <uthash.h>

struct map_node {
	UT_hash_handle hh;
	union map_value value;
};

static unsigned hash_of(const void *key, size_t length)
{
	return (unsigned)XXH3_64bits(key, length);
}

// NOLINTBEGIN(readability-function-cognitive-complexity): uthash's macros
static union map_value *find_hashed(const struct map *map, struct text key, unsigned hash)
{
	struct map_node *node;

	HASH_FIND_BYHASHVALUE(hh, map->nodes, key.at, key.length, hash, node);
	return node ? &node->value : NULL;
}

static union map_value *find_or_add(struct map *map, struct text key, bool copy)
{
	const unsigned hash = hash_of(key.at, key.length);
	union map_value *value = find_hashed(map, key, hash);
	struct map_node *node;

	if (value)
		return value;
	if (copy)
		key.at = arena_copy(map->arena, key.at, key.length);
	node = NEW(map->arena, struct map_node);
	HASH_ADD_KEYPTR_BYHASHVALUE(hh, map->nodes, key.at, key.length, hash, node);
	return &node->value;
}
// NOLINTEND(readability-function-cognitive-complexity)

union map_value *map_find(const struct map *map, struct text key)
{
	if (!map->nodes)
		return NULL;
	return find_hashed(map, key.at ? key : text_of(""), hash_of(key.at, key.length));
}

union map_value *map_slot(struct map *map, struct text key)
{
	return find_or_add(map, key.at ? key : text_of(""), false);
}

union map_value *map_slot_copy(struct map *map, const void *key, size_t size)
{
	return find_or_add(map, (struct text){key, size}, true);
}
