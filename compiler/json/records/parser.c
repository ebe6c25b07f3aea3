#include "json/records/parser.h"
#include "base/limits.h"

#include <yajl/yajl_parse.h>

struct json_parser {
	struct json_reader *reader;
	struct json_file *file;
	struct findings *findings;
	yajl_handle yajl;
	const char *start, *end;

	int depth;        /* how many arrays and objects are open */
	int record_depth; /* the depth inside a record while the list is open; otherwise 0 */
	uint64_t objects[LIMIT_JSON_DEPTH + 1]; /* the number of each open one */
	struct json_key before_first;           /* stands before a record's first key */
	struct json_key *key;                   /* the last one of the record or the header */
	struct text key_at;
	struct json_record record;
	bool has_list;
};

/* The last `length` bytes that yajl has taken. */
static struct text just_read(const struct json_parser *parser, size_t length)
{
	return (struct text){parser->start + yajl_get_bytes_consumed(parser->yajl) - length,
			     length};
}

static int stop(struct json_parser *parser, enum rule_id rule, struct text where,
		const char *problem, const char *help)
{
	finding_help(parser->findings,
		     report(parser->findings, rule, where, NO_SUBJECT, "%s", problem), "%s", help);
	return false;
}

/* Where a string stands. yajl passes a copy of one that has escapes. */
static struct text place_of(const struct json_parser *parser, struct text string)
{
	const char *close;
	const char *open;

	if ((uintptr_t)string.at - (uintptr_t)parser->start <
	    (uintptr_t)(parser->end - parser->start))
		return string;
	close = just_read(parser, 1).at;
	for (open = close; open[-1] != '"' || (open - 1 > parser->start && open[-2] == '\\');)
		open--;
	return (struct text){open, (size_t)(close - open)};
}

static int stop_at_long_string(struct json_parser *parser, struct text where)
{
	return stop(parser, RULE_OVER_LIMIT, (struct text){where.at, 0},
		    "the string is over the limit of 64 KiB", "shorten it");
}

static int stop_outside_record(struct json_parser *parser, struct text where)
{
	return stop(parser, RULE_SYNTAX, where, "expected an object for each event, in an array",
		    "write it as in: [{\"EventName\": \"CYCLES\", \"EventCode\": \"0x11\"}]");
}

static bool in_record(const struct json_parser *parser)
{
	return parser->depth == parser->record_depth;
}

/* In the top object, or in one just below it, as perfmon's "Header" is. */
static bool in_header(const struct json_parser *parser)
{
	return !parser->record_depth && parser->depth <= 2 && parser->objects[parser->depth];
}

static int take_value(struct json_parser *parser, struct text value, struct text where)
{
	const struct json_key *key = parser->key;
	struct json_field field = {key, value, where};

	if (!parser->depth || parser->depth + 1 == parser->record_depth)
		return stop_outside_record(parser, where);
	if (key->id == KEY_UNUSED || !(in_record(parser) || in_header(parser)))
		return true;
	if (value.at != where.at)
		field.value.at = arena_copy(&parser->reader->job->arena, value.at, value.length);
	if (key->id < KEY_KEPT)
		record_set(in_record(parser) ? &parser->record : &parser->file->header, key->id,
			   &field);
	else if (in_record(parser))
		*LIST_ADD(&parser->reader->job->arena, &parser->record.extra_keys) =
			(struct extra_key){field, parser->key_at, false};
	return true;
}

static int on_string(void *context, const unsigned char *bytes, size_t length)
{
	const struct text value = {(const char *)bytes, length};
	const struct text where = place_of(context, value);

	if (length > LIMIT_LINE_BYTES)
		return stop_at_long_string(context, where);
	return take_value(context, value, where);
}

static int on_number(void *context, const char *digits, size_t length)
{
	const struct json_parser *parser = context;
	const struct text number = {digits, length};

	/* A file that is only a number ends before yajl passes it, from a buffer of its own. */
	if (!parser->depth)
		return stop_outside_record(context, source_start(parser->file->source));
	return take_value(context, without_point_zero(number), number);
}

static int on_boolean(void *context, int truth)
{
	return take_value(context, text_of(truth ? "1" : "0"), just_read(context, truth ? 4 : 5));
}

static int on_null(void *context)
{
	const struct json_parser *parser = context;
	const struct text where = just_read(parser, 4);

	if (parser->depth && (in_record(parser) || in_header(parser)) &&
	    parser->key->id >= KEY_NAME && parser->key->id < KEY_KEPT)
		return true;
	return take_value(context, where, where);
}

static void report_repeat(struct json_parser *parser, const struct json_key *key, struct text where)
{
	const enum rule_id rule =
		KEY_BIT(key->id) & HINT_KEYS ? RULE_IGNORED_VALUE : RULE_REPEATED_TAG;
	struct finding *finding = report(parser->findings, rule, where, NO_SUBJECT,
					 "the key '%.*s' is given twice", TEXT_ARGS(key->name));

	finding_note(parser->findings, finding, (struct text){key->where, 0}, "the first one");
	finding_help(parser->findings, finding, "remove one");
}

static int on_key(void *context, const unsigned char *bytes, size_t length)
{
	struct json_parser *parser = context;
	struct json_reader *reader = parser->reader;
	const struct text name = {(const char *)bytes, length};
	const struct text where = place_of(parser, name);
	const bool is_in_record = in_record(parser);
	struct json_key *key = parser->key->follower;

	if (length > LIMIT_LINE_BYTES)
		return stop_at_long_string(parser, where);
	/* Records mostly repeat the order of their keys, and not hashing them saves 6%. */
	if (!is_in_record)
		key = key_find(reader->keys, &reader->job->arena, VOCABULARY_HEADER, name);
	else if (!key || !text_equal(key->name, name))
		key = parser->key->follower =
			key_find(reader->keys, &reader->job->arena, parser->file->vocabulary, name);
	if (key->object == parser->objects[parser->depth])
		report_repeat(parser, key, where);
	key->object = parser->objects[parser->depth];
	key->where = where.at;
	if (is_in_record || !parser->record_depth) {
		parser->key = key;
		parser->key_at = where;
	}
	return true;
}

static int open_nested(struct json_parser *parser, uint64_t object)
{
	const struct json_key *key = parser->key;

	if (parser->depth == LIMIT_JSON_DEPTH)
		return stop(parser, RULE_OVER_LIMIT, just_read(parser, 1),
			    "the JSON is nested past the limit of 32 levels", "flatten it");
	if (parser->depth && in_record(parser) && key->id != KEY_UNUSED) {
		const struct text where = just_read(parser, 1);
		const bool is_hint = KEY_BIT(key->id) & HINT_KEYS;

		if (key->id >= KEY_KEPT) {
			*LIST_ADD(&parser->reader->job->arena, &parser->record.extra_keys) =
				(struct extra_key){{key, where, where}, parser->key_at, true};
		} else {
			stop(parser, is_hint ? RULE_IGNORED_VALUE : RULE_BAD_VALUE, where,
			     "expected a string or a number for this key",
			     "write a list as one string, as in \"0,1\"");
			if (!is_hint)
				return false;
		}
	}
	parser->objects[++parser->depth] = object;
	return true;
}

static int on_object(void *context)
{
	struct json_parser *parser = context;
	struct json_record *record = &parser->record;

	if (parser->depth + 1 == parser->record_depth) {
		record->where = just_read(parser, 1);
		record->present = 0;
		record->extra_keys.count = 0;
		record->defect = NULL;
		parser->key = &parser->before_first;
	}
	return open_nested(parser, ++parser->reader->objects);
}

__attribute__((cold)) static void keep_record(const struct json_parser *parser)
{
	const struct json_record *record = &parser->record;
	const char *start = record->where.at;

	*LIST_ADD(&record->job->arena, &parser->file->kept->records) =
		(struct kept_record){{start, (size_t)(just_read(parser, 0).at - start)},
				     record_text(record, KEY_STANDARD),
				     record_has(record, KEY_METRIC)};
}

static int on_object_end(void *context)
{
	struct json_parser *parser = context;

	if (in_record(parser)) {
		if (parser->file->kept)
			keep_record(parser);
		parser->file->take(parser->file->context, &parser->record);
	}
	parser->depth--;
	return !findings_flooded(parser->findings);
}

static int on_array(void *context)
{
	struct json_parser *parser = context;
	const struct text key = parser->key->name;

	if (parser->depth + 1 == parser->record_depth)
		return stop_outside_record(parser, just_read(parser, 1));
	if (!open_nested(parser, 0))
		return false;
	if (parser->depth == 1 ||
	    (parser->depth == 2 && (text_is(key, "events") || text_is(key, "metrics")))) {
		parser->record_depth = parser->depth + 1;
		parser->has_list = true;
	}
	return true;
}

static int on_array_end(void *context)
{
	struct json_parser *parser = context;

	if (parser->depth + 1 == parser->record_depth)
		parser->record_depth = 0;
	parser->depth--;
	return true;
}

static void report_syntax(struct json_parser *parser, bool at_end)
{
	unsigned char *error = must(yajl_get_error(parser->yajl, 0, NULL, 0));
	const char *colon = strchr((const char *)error, ':');
	struct text problem = text_trim(text_of(colon ? colon + 1 : (const char *)error));
	struct text where = {parser->end, 0};

	if (!at_end)
		where = just_read(parser, yajl_get_bytes_consumed(parser->yajl) > 0);
	if (problem.length && problem.at[problem.length - 1] == '.')
		problem.length--;
	if (where.length && !strncmp(where.at, "\xc2\xa0", 2))
		problem = text_of("a no-break space (U+00A0) stands outside a string");
	finding_help(parser->findings,
		     report(parser->findings, RULE_SYNTAX, where, NO_SUBJECT,
			    "this is not JSON: %.*s", TEXT_ARGS(problem)),
		     at_end ? "a file with no events holds []"
			    : "look for a missing or extra comma, quote or bracket just before");
	yajl_free_error(parser->yajl, error);
}

bool json_read(struct json_reader *reader, struct json_file *file)
{
	static const yajl_callbacks callbacks = {
		.yajl_null = on_null,
		.yajl_boolean = on_boolean,
		.yajl_number = on_number,
		.yajl_string = on_string,
		.yajl_start_map = on_object,
		.yajl_map_key = on_key,
		.yajl_end_map = on_object_end,
		.yajl_start_array = on_array,
		.yajl_end_array = on_array_end,
	};
	const struct source *source = file->source;
	struct json_parser parser = {.reader = reader,
				     .file = file,
				     .findings = &reader->job->findings,
				     .start = source->bytes + source->start,
				     .end = source->bytes + source->size,
				     .before_first.id = KEY_UNUSED};
	yajl_status status;
	bool at_end;

	parser.key = &parser.before_first;
	parser.record.job = file->header.job = reader->job;
	parser.yajl = must(yajl_alloc(&callbacks, NULL, &parser));
	/* Descriptions are mended by text_tidy, and names must be ASCII. */
	yajl_config(parser.yajl, yajl_dont_validate_strings, 1);
	status = yajl_parse(parser.yajl, (const unsigned char *)parser.start,
			    (size_t)(parser.end - parser.start));
	at_end = status == yajl_status_ok;
	if (at_end && !parser.depth)
		status = yajl_complete_parse(parser.yajl);
	else if (at_end)
		stop(&parser, RULE_SYNTAX, (struct text){parser.end, 0},
		     "the file ends inside an object or an array",
		     "close each one; the file may have been cut short");
	if (status == yajl_status_error)
		report_syntax(&parser, at_end);
	else if (status == yajl_status_ok && !parser.depth && !parser.has_list && file->list_help)
		stop(&parser, RULE_SYNTAX, source_start(source), "the file has no list of events",
		     file->list_help);
	yajl_free(parser.yajl);
	return status == yajl_status_ok && !parser.depth;
}
