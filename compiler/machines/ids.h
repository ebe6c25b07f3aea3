/* The machines that a map file's pattern stands for, as numeric ranges. */
#ifndef READ_JSON_IDS_H
#define READ_JSON_IDS_H

#include "ir/ir.h"

/* Sorted, with gaps between them. */
struct ranges {
	struct evcc_range *items;
	size_t count;
	size_t capacity;
};

/* Machines with this name whose every field is in its ranges. A field with none holds anything. */
struct id_set {
	struct text name;
	struct ranges fields[EVCC_ID_FIELDS];
};

struct id_sets {
	struct id_set *items;
	size_t count;
	size_t capacity;
	size_t cost; /* how many ranges were made on the way, before any were joined */
};

enum pattern_verdict {
	PATTERN_SOUND,
	PATTERN_DEAD,      /* it, or one of its alternatives, matches no id as perf spells them */
	PATTERN_UNREADABLE /* it is malformed, or ranges cannot say what it says */
};

/*
 * FreeBSD's hwpmc pads an x86 model to two digits, and perf does not. With *pads_models, both
 * spellings match. A pattern that only makes sense padded sets it, for the rest of its file too.
 */
enum pattern_verdict ids_read(struct arena *arena, enum evcc_id_kind kind, bool *pads_models,
			      struct text pattern, struct id_sets *sets);

/* The largest value that a field can hold. */
uint64_t id_field_limit(enum evcc_id_kind kind, size_t field);

void ranges_add(struct arena *arena, struct ranges *ranges, uint64_t low, uint64_t high);

/* Sort and join what has been added. Ranges that allow all up to `limit` become none. */
void ranges_tidy(struct ranges *ranges, uint64_t limit);

/* Add a set, as part of the last one if they differ in one field at most. */
void id_sets_add(struct arena *arena, enum evcc_id_kind kind, struct id_sets *sets,
		 const struct id_set *set);

bool id_sets_overlap(const struct id_set *a, const struct id_set *b);

/* Whether every machine in a set is in one of the others. Hard cases give false. */
bool id_set_is_covered(enum evcc_id_kind kind, const struct id_set *set,
		       const struct id_set *const *others, size_t count);

#endif
