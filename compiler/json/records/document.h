/* JSON as a tree, for the files whose records nest. Event files stream through parser.h instead. */
#ifndef JSON_RECORDS_DOCUMENT_H
#define JSON_RECORDS_DOCUMENT_H

#include "ir/metric.h"

enum value_kind {
	VALUE_ABSENT, /* or null */
	VALUE_SCALAR,
	VALUE_ARRAY,
	VALUE_OBJECT
};

struct json_value {
	enum value_kind kind;
	struct quoted key;    /* in an object */
	struct quoted string; /* a scalar's text; otherwise only `where`, the opening bracket */
	const struct json_value *first, *next;
	const char *end; /* of an array or an object, just past its closing bracket */
};

#define EACH_VALUE(item, parent) \
	for (const struct json_value *item = (parent)->first; item; item = item->next)

enum document_end {
	ENDS_WITH_VALUE,
	MAY_GO_ON /* whatever follows the value is ignored */
};

/*
 * Read a piece of a source, or return null after a fatal finding. The tree is in `scratch`, and its
 * texts last as long as the findings do.
 */
const struct json_value *document_read(struct findings *findings, struct arena *scratch,
				       struct text text, enum document_end end);

/* The same for a whole file. After a fatal finding the value is VALUE_ABSENT. */
const struct json_value *source_document(struct findings *findings, struct arena *scratch,
					 const struct source *source);

/* An object's member, by its key in any case. Never null: a missing one is VALUE_ABSENT. */
const struct json_value *member(const struct json_value *object, const char *key);

/* The same, but one of another kind is a fatal finding, and then absent. */
const struct json_value *member_of_kind(struct findings *findings, const struct json_value *object,
					const char *key, enum value_kind kind);

static inline struct text member_text(const struct json_value *object, const char *key)
{
	return text_trim(member(object, key)->string.text);
}

#endif
