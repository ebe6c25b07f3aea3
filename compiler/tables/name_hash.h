/* The hash that leads from a name to its row. */
#ifndef TABLES_NAME_HASH_H
#define TABLES_NAME_HASH_H

#include "ir/ir.h"
#include "tables/perfect.h"

/* Which starts of events' names can be looked up, beside the whole names. */
enum stems {
	STEMS_NONE,
	STEMS_BEFORE_DOT,  /* vendor JSON: it leads to the names that continue it */
	STEMS_BEFORE_GROUP /* POWER: it stands for the event in any group */
};

/* A name without its _GRPn, or else up to its first dot. */
struct text entry_stem(const struct entry *entry);

/* A slot's row is an index into `rows`. The result lives in the arena. */
struct perfect_hash hash_names(struct arena *arena, const struct entry *const *rows, uint32_t count,
			       enum stems stems);

#endif
