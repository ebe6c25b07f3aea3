#include "base/map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define HASH_FUNCTION(key, length, hash) ((hash) = hash_of(key, length))
#define uthash_malloc(size) arena_take(map->arena, size)
#define uthash_bzero(bytes, size) ((void)0)
#define uthash_free(bytes, size) ((void)0)
#include <uthash.h>

#undef HASH_INITIAL_NUM_BUCKETS
#undef HASH_INITIAL_NUM_BUCKETS_LOG2
#define HASH_INITIAL_NUM_BUCKETS (1U << bucket_bits)
#define HASH_INITIAL_NUM_BUCKETS_LOG2 bucket_bits

struct map_node {
	UT_hash_handle hh;
	union map_value value;
};

static unsigned hash_of(const void *key, size_t length)
{
	return (unsigned)XXH3_64bits(key, length);
}

// NOLINTBEGIN(readability-function-cognitive-complexity): uthash's macros
static inline __attribute__((always_inline)) union map_value *
find_hashed(const struct map *map, struct text key, unsigned hash)
{
	struct map_node *node;

	HASH_FIND_BYHASHVALUE(hh, map->nodes, key.at, key.length, hash, node);
	return node ? &node->value : NULL;
}

static union map_value *find_or_add(struct map *map, struct text key, bool copy)
{
	const unsigned hash = hash_of(key.at, key.length);
	union map_value *value = find_hashed(map, key, hash);
	const unsigned bucket_bits = 5;
	struct map_node *node;

	if (value)
		return value;
	if (copy)
		key.at = arena_copy(map->arena, key.at, key.length);
	node = arena_take_raw(map->arena, sizeof(*node));
	node->value.number = 0;
	HASH_ADD_KEYPTR_BYHASHVALUE(hh, map->nodes, key.at, key.length, hash, node);
	return &node->value;
}

void map_expect(struct map *map, size_t count)
{
	/* uthash makes its table with the first node, so add one whose key is its own address. */
	struct map_node *node = NEW(map->arena, struct map_node);
	unsigned bucket_bits = 5;

	while (count >> bucket_bits > 1)
		bucket_bits++;
	node->value.pointer = node;
	HASH_ADD_KEYPTR(hh, map->nodes, &node->value.pointer, sizeof(void *), node);
}
// NOLINTEND(readability-function-cognitive-complexity)

union map_value *map_find(const struct map *map, struct text key)
{
	if (!key.at)
		key = text_of("");
	return map->nodes ? find_hashed(map, key, hash_of(key.at, key.length)) : NULL;
}

union map_value *map_slot(struct map *map, struct text key)
{
	return find_or_add(map, key.at ? key : text_of(""), false);
}

union map_value *map_slot_copy(struct map *map, const void *key, size_t size)
{
	return find_or_add(map, (struct text){key, size}, true);
}
