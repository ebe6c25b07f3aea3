/* What a change in each key of vendor JSON means, and which spellings of a value are the same. */
#ifndef REVIEW_DIFF_RECORDS_KEYS_H
#define REVIEW_DIFF_RECORDS_KEYS_H

#include "review/diff/changes.h"

enum value_type {
	TYPE_UNKNOWN,  /* of a key that evcc does not know: even 0 is a value */
	TYPE_IGNORED,  /* it says which entry or CPU this is */
	TYPE_HEX,      /* a number or a list in order; absent is 0 */
	TYPE_DECIMAL,  /* likewise */
	TYPE_REAL,     /* such as 2.46 */
	TYPE_COUNTERS, /* a list in any order, in which 0 is a counter */
	TYPE_WORDS,    /* a list in any order and any case; absent is "0" or "null" */
	TYPE_NAMES,    /* a list in any order, of which only the changed names are shown */
	TYPE_INPUTS,   /* the same in any case; a change in the formula already says it */
	TYPE_UNIT,
	TYPE_SCALE,
	TYPE_EXACT,
	TYPE_PROSE,
	TYPE_FORMULA
};

enum key_trait {
	OF_EVENTS = 1, /* in a record that is an event and a metric too, it is the event's */
	OF_METRICS = 2,
	IN_TERMS = 4 /* a sound entry's terms hold all that it says, unless it is a list */
};

struct key_facts {
	const char *name;
	enum value_type type;
	enum change_kind change;
	unsigned traits;
};

/* Never null. Keys within keys have dots between them. */
const struct key_facts *key_facts(struct text key);

/* A value as it is shown, which is equal for all its spellings. Absent if it says nothing. */
struct text usual_spelling(struct arena *arena, enum value_type type, struct text value);

/* Whether two values in their usual spellings are the same. */
bool same_value(enum value_type type, struct text a, struct text b);

/* The names of one list that another lacks. Both are in their usual spellings. */
struct text names_only_in(struct arena *arena, enum value_type type, struct text list,
			  struct text other);

#endif
