/* Telling whose a file is by its keys, before it is parsed: one that is broken must get to the
 * right parser too. */
#ifndef JSON_LOAD_DIALECTS_H
#define JSON_LOAD_DIALECTS_H

#include "input/tree.h"

static inline bool is_json_file(const struct tree_item *item)
{
	return !item->is_directory && path_has_suffix(item->name, ".json");
}

enum dialect {
	DIALECT_NONE,
	DIALECT_LINUX,
	DIALECT_PERFMON,
	DIALECT_ARM
};

enum dialect dialect_of(const struct source *source);

/* Whether a file is meant to hold events, even if it starts with rubbish. */
bool has_event_keys(const struct source *source);

/* The files of one model in Linux's dialect. */
struct topics {
	struct source **items;
	size_t count;
	size_t capacity;
};

enum sign {
	SIGN_X86,
	SIGN_INTEL,
	SIGN_S390
};

/* Whether any of the files has a key that only such a CPU's would. */
bool topics_show(struct topics topics, enum sign sign);
bool first_name_is_lower_case(struct topics topics);

#endif
