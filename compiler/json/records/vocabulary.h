/* The keys of vendor JSON, in all three dialects. */
#ifndef JSON_RECORDS_VOCABULARY_H
#define JSON_RECORDS_VOCABULARY_H

#include "base/map.h"

enum key_id {
	/* These choose what is counted, so an ArchStdEvent takes them from the standard entry. */
	KEY_CODE,
	KEY_CONFIG,
	KEY_MASK,
	KEY_MASK_EXT,
	KEY_MASK2,
	KEY_CMASK,
	KEY_EDGE,
	KEY_INVERT,
	KEY_ANY_THREAD,
	KEY_EQUAL,
	KEY_MSR,
	KEY_MSR_VALUE,

	/* These say which event it is, and where and how it can run. */
	KEY_NAME,
	KEY_STANDARD,
	KEY_UNIT,
	KEY_COMPAT,
	KEY_LEGACY_CODE, /* of one of the kernel's generic events */
	KEY_COUNTERS,
	KEY_COUNTER_TYPE,
	KEY_RESTRICTION,
	KEY_PEBS,
	KEY_COLLECT_PEBS,

	/* These only describe. */
	KEY_BRIEF,
	KEY_LONG,
	KEY_PERIOD,
	KEY_PRECISE,
	KEY_DEPRECATED,
	KEY_ERRATA,
	KEY_TAKEN_ALONE,
	KEY_PER_PACKAGE,
	KEY_SCALE_UNIT,
	KEY_METRIC,
	KEY_FORMULA,
	KEY_THRESHOLD,
	KEY_GROUPS,
	KEY_UNGROUPED_IN,
	KEY_DEFAULT_GROUP,
	KEY_CONSTRAINT,
	KEY_AGGREGATION,
	KEY_GENERIC_COUNT,
	KEY_FIXED_COUNT,

	/* These stand outside the events. */
	KEY_TITLE,
	KEY_CPUID,
	KEY_ARCHITECTURE,
	KEY_COUNTER_COUNT,

	KEY_KEPT, /* how many a record has room for */
	KEY_UNUSED = KEY_KEPT,
	KEY_UNCORE, /* encodes, but not on a core PMU */
	KEY_UNKNOWN
};

#define KEY_BIT(id) (UINT64_C(1) << (id))
#define ENCODING_KEYS (KEY_BIT(KEY_NAME) - 1)
#define DESCRIBING_KEYS (KEY_BIT(KEY_UNCORE) - KEY_BIT(KEY_BRIEF))

/* Numbers that an event or a CPU can do without, so that a faulty one is only ignored. */
#define HINT_KEYS                                                                      \
	(KEY_BIT(KEY_PERIOD) | KEY_BIT(KEY_PRECISE) | KEY_BIT(KEY_DEPRECATED) |        \
	 KEY_BIT(KEY_ERRATA) | KEY_BIT(KEY_TAKEN_ALONE) | KEY_BIT(KEY_GENERIC_COUNT) | \
	 KEY_BIT(KEY_FIXED_COUNT) | KEY_BIT(KEY_COUNTER_COUNT))

enum vocabulary {
	VOCABULARY_EVENT, /* Linux and perfmon */
	VOCABULARY_ARM_EVENT,
	VOCABULARY_HEADER,
	VOCABULARY_COUNT
};

/* One spelling, known or not. */
struct json_key {
	struct text name;
	enum key_id id;
	struct json_key *follower; /* the key that came next last time */
	uint64_t object;           /* the number of the last object that had it */
	const char *where;         /* and its place there */
};

/* `keys` has a map for each vocabulary, and starts zeroed. */
struct json_key *key_find(struct map *keys, struct arena *arena, enum vocabulary vocabulary,
			  struct text name);

/* Whether at most this many changed, missing, extra or swapped letters tell two texts apart. */
bool is_within(struct text a, struct text b, int edits);

struct known_key {
	const char *name;
	enum key_id id;
};

/* The known key that a name is a near miss of, or null. */
const struct known_key *key_nearest(enum vocabulary vocabulary, struct text name);

#endif
