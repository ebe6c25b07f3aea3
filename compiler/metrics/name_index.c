#include "metrics/name_index.h"
#include "core/tables.h"

struct name_index name_index_make(struct arena *arena, size_t most)
{
	size_t size = 2;

	while (size <= most + most / 2)
		size *= 2;
	return (struct name_index){NEW_ARRAY(arena, struct indexed, size), size - 1};
}

struct indexed *name_index_slot(const struct name_index *index, struct text name)
{
	for (size_t at = (size_t)evcc_hash_name(name.at, name.length);; at++) {
		struct indexed *slot = &index->slots[at & index->mask];

		if (!slot->thing || text_equal(slot->name, name) ||
		    (slot->name.length == name.length &&
		     evcc_same_letters(slot->name.at, name.at, name.length)))
			return slot;
	}
}
