#include "json/records/document.h"
#include "base/limits.h"

#include <yajl/yajl_parse.h>

struct open_value {
	struct json_value *value, *last;
	struct map keys; /* from each to where it first stands */
};

struct builder {
	struct findings *findings;
	struct arena *scratch;
	yajl_handle yajl;
	struct text text;
	struct quoted key;
	struct open_value open[LIMIT_JSON_DEPTH + 1]; /* the first holds the root */
	int depth;
};

static const struct json_value absent = {.kind = VALUE_ABSENT};

static struct text last_bytes(const struct builder *builder, size_t length)
{
	const size_t end = yajl_get_bytes_consumed(builder->yajl);

	length = length < end ? length : end;
	return (struct text){builder->text.at + end - length, length};
}

/* yajl passes a copy of a string that has escapes. */
static struct quoted placed(const struct builder *builder, const unsigned char *bytes,
			    size_t length)
{
	const struct text string = {(const char *)bytes, length};
	const char *start = builder->text.at;
	const char *close = last_bytes(builder, 1).at;
	const char *open = close;

	if ((uintptr_t)bytes - (uintptr_t)start < builder->text.length)
		return (struct quoted){string, string};
	while (open[-1] != '"' || (open - 1 > start && open[-2] == '\\'))
		open--;
	return (struct quoted){{text_string(builder->findings->arena, string), length},
			       {open, (size_t)(close - open)}};
}

static struct json_value *add_value(struct builder *builder, enum value_kind kind,
				    struct quoted string)
{
	struct open_value *parent = &builder->open[builder->depth];
	struct json_value *value = NEW(builder->scratch, struct json_value);

	*value = (struct json_value){.kind = kind, .key = builder->key, .string = string};
	builder->key = (struct quoted){0};
	if (parent->last)
		parent->last->next = value;
	else
		parent->value->first = value;
	return parent->last = value;
}

static int add_string(void *context, const unsigned char *bytes, size_t length)
{
	struct builder *builder = context;
	const struct quoted string = placed(builder, bytes, length);

	if (length <= LIMIT_LINE_BYTES)
		return add_value(builder, VALUE_SCALAR, string) != NULL;
	advise(builder->findings, RULE_OVER_LIMIT, (struct text){string.where.at, 0}, NO_SUBJECT,
	       "shorten it", "the string is over the limit of 64 KiB");
	return false;
}

static int add_word(struct builder *builder, enum value_kind kind, size_t length)
{
	const struct text word = last_bytes(builder, length);

	add_value(builder, kind, (struct quoted){kind ? word : (struct text){0}, word});
	return true;
}

static int add_number(void *context, const char *digits, size_t length)
{
	const struct text number = last_bytes(context, length);

	(void)digits;
	add_value(context, VALUE_SCALAR, (struct quoted){without_point_zero(number), number});
	return true;
}

static int add_boolean(void *context, int truth)
{
	return add_word(context, VALUE_SCALAR, truth ? 4 : 5);
}

static int add_null(void *context)
{
	return add_word(context, VALUE_ABSENT, 4);
}

static int take_key(void *context, const unsigned char *bytes, size_t length)
{
	struct builder *builder = context;
	const struct quoted key = builder->key = placed(builder, bytes, length);
	union map_value *first = map_slot(&builder->open[builder->depth].keys, key.text);

	if (!first->constant) {
		first->constant = key.where.at;
		return true;
	}
	finding_note(builder->findings,
		     advise(builder->findings, RULE_REPEATED_TAG, key.where, NO_SUBJECT,
			    "remove one", "the key '%.*s' is given twice", TEXT_ARGS(key.where)),
		     (struct text){first->constant, 0}, "the first one");
	return false;
}

static int open_value(struct builder *builder, enum value_kind kind)
{
	const struct text bracket = last_bytes(builder, 1);
	struct json_value *value = add_value(builder, kind, (struct quoted){.where = bracket});

	if (builder->depth == LIMIT_JSON_DEPTH) {
		advise(builder->findings, RULE_OVER_LIMIT, bracket, NO_SUBJECT, "flatten it",
		       "the JSON is nested past the limit of 32 levels");
		return false;
	}
	builder->open[++builder->depth] =
		(struct open_value){.value = value, .keys.arena = builder->scratch};
	return true;
}

static int open_object(void *context)
{
	return open_value(context, VALUE_OBJECT);
}

static int open_array(void *context)
{
	return open_value(context, VALUE_ARRAY);
}

static int close_value(void *context)
{
	struct builder *builder = context;

	builder->open[builder->depth--].value->end = last_bytes(builder, 0).at;
	return true;
}

static void refuse_syntax(const struct builder *builder, yajl_status status)
{
	if (status == yajl_status_error)
		advise(builder->findings, RULE_SYNTAX, last_bytes(builder, 1), NO_SUBJECT,
		       "look for a missing or extra comma, quote or bracket just before",
		       "this is not JSON");
	else if (status == yajl_status_ok)
		advise(builder->findings, RULE_SYNTAX,
		       text_after(builder->text, builder->text.length), NO_SUBJECT,
		       "close each object and array; the file may have been cut short",
		       "the JSON ends too soon");
}

const struct json_value *document_read(struct findings *findings, struct arena *scratch,
				       struct text text, enum document_end end)
{
	static const yajl_callbacks callbacks = {
		.yajl_null = add_null,
		.yajl_boolean = add_boolean,
		.yajl_number = add_number,
		.yajl_string = add_string,
		.yajl_start_map = open_object,
		.yajl_map_key = take_key,
		.yajl_end_map = close_value,
		.yajl_start_array = open_array,
		.yajl_end_array = close_value,
	};
	struct json_value top = {0};
	struct builder builder = {findings, scratch, .text = text, .open[0].value = &top};
	yajl_status status;
	bool is_whole;

	builder.yajl = must(yajl_alloc(&callbacks, NULL, &builder));
	yajl_config(builder.yajl, yajl_dont_validate_strings, 1);
	yajl_config(builder.yajl, yajl_allow_trailing_garbage, end == MAY_GO_ON);
	status = yajl_parse(builder.yajl, (const unsigned char *)text.at, text.length);
	is_whole = status == yajl_status_ok && !builder.depth && top.first;
	if (!is_whole)
		refuse_syntax(&builder, status);
	yajl_free(builder.yajl);
	return is_whole ? top.first : NULL;
}

const struct json_value *source_document(struct findings *findings, struct arena *scratch,
					 const struct source *source)
{
	const struct text text = {source->bytes + source->start, source->size - source->start};
	const struct json_value *root = document_read(findings, scratch, text, ENDS_WITH_VALUE);

	return root ? root : &absent;
}

const struct json_value *member(const struct json_value *object, const char *key)
{
	EACH_VALUE (item, object) {
		if (text_is(item->key.text, key))
			return item;
	}
	return &absent;
}

const struct json_value *member_of_kind(struct findings *findings, const struct json_value *object,
					const char *key, enum value_kind kind)
{
	static const char *const kinds[] = {[VALUE_SCALAR] = "a string or a number",
					    [VALUE_ARRAY] = "an array",
					    [VALUE_OBJECT] = "an object"};
	const struct json_value *value = member(object, key);

	if (!value->kind || value->kind == kind)
		return value;
	advise(findings, RULE_BAD_VALUE, value->string.where, NO_SUBJECT,
	       "compare it with the vendor's own files", "expected %s for '%s'", kinds[kind], key);
	return &absent;
}
