/* From a name, in any case, to the first thing that was added under it. It does not grow. */
#ifndef METRICS_NAME_INDEX_H
#define METRICS_NAME_INDEX_H

#include "base/text.h"

struct name_index {
	struct indexed {
		struct text name;
		const void *thing;
	} * slots;
	size_t mask;
};

struct name_index name_index_make(struct arena *arena, size_t most);

/* The slot that has the name, or else the free one for it, whose `thing` is null. */
struct indexed *name_index_slot(const struct name_index *index, struct text name);

static inline void name_index_add(struct name_index *index, struct text name, const void *thing)
{
	struct indexed *slot = name_index_slot(index, name);

	if (!slot->thing)
		*slot = (struct indexed){name, thing};
}

static inline const void *name_index_find(const struct name_index *index, struct text name)
{
	return name_index_slot(index, name)->thing;
}

#endif
