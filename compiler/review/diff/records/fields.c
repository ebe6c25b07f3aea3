#include "review/diff/records/fields.h"
#include "base/limits.h"
#include "review/diff/records/keys.h"

struct flattener {
	struct arena *arena;
	struct record_fields *fields;
	struct buffer found; /* of struct field */
};

static void add_field(struct flattener *to, struct text key, struct text value)
{
	const struct field field = {key, value, to->found.length / sizeof(field), false};

	put_bytes(&to->found, &field, sizeof(field));
}

static void add_list(struct flattener *to, struct text key, struct buffer *items)
{
	add_field(to, key, text_of(buffer_finish(to->arena, items)));
}

/* Intel's "Events", "Constants" or "ThresholdMetrics". The letters are not part of the value. */
static void add_aliases(struct flattener *to, struct text key, const struct json_value *list)
{
	const bool is_for_threshold = text_starts_with(key, "Threshold");
	struct buffer names = {0};

	EACH_VALUE (item, list) {
		const struct alias alias = {member_text(item, "Alias"),
					    member_text(item, is_for_threshold ? "Value" : "Name"),
					    is_for_threshold, text_is(key, "Constants")};

		*LIST_ADD(to->arena, &to->fields->aliases) = alias;
		put_bytes(&names, alias.name.at, alias.name.length);
		put(&names, ";");
	}
	if (is_for_threshold)
		buffer_release(&names);
	else
		add_list(to, key, &names);
}

static bool holds_only_scalars(const struct json_value *list)
{
	EACH_VALUE (item, list) {
		if (item->first)
			return false;
	}
	return true;
}

/* A long key is cut, or its copies in the keys below it would take quadratic room. */
static struct text key_below(struct arena *arena, struct text key, struct text below)
{
	if (text_is(key, "Threshold") && text_is(below, "Formula"))
		return key;
	key.length = key.length < LIMIT_NAME_BYTES ? key.length : LIMIT_NAME_BYTES;
	return text_of(format_string(arena, "%.*s.%.*s", TEXT_ARGS(key), TEXT_ARGS(below)));
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by LIMIT_JSON_DEPTH
static void flatten(struct flattener *to, struct text key, const struct json_value *value)
{
	struct buffer items = {0};
	size_t index = 0;

	if (value->kind == VALUE_SCALAR) {
		add_field(to, key, value->string.text);
	} else if (value->kind == VALUE_OBJECT) {
		EACH_VALUE (item, value)
			flatten(to, key_below(to->arena, key, item->key.text), item);
	} else if (text_equal(key, text_of("Events")) || text_is(key, "Constants") ||
		   text_is(key, "Threshold.ThresholdMetrics")) {
		add_aliases(to, key, value);
	} else if (!holds_only_scalars(value)) {
		EACH_VALUE (item, value) {
			const char *number = format_string(to->arena, "%zu", index++);

			flatten(to, key_below(to->arena, key, text_of(number)), item);
		}
	} else if (value->kind == VALUE_ARRAY) {
		const bool is_words = key_facts(key)->type == TYPE_WORDS;

		EACH_VALUE (item, value) {
			put(&items, !index++ ? "" : is_words ? "," : ";");
			put_bytes(&items, item->string.text.at, item->string.text.length);
		}
		add_list(to, key, &items);
	}
}

static void read_fields(struct flattener *to, struct table *table, const struct record *record)
{
	struct arena scratch = {0};
	const struct json_value *value = record->value;

	if (!value && record->form != FORM_UNREADABLE)
		value = document_read(&table->findings, &scratch, record->text, ENDS_WITH_VALUE);
	if (!value) {
		/* It is not JSON, or has a key twice. Any change in its text must show. */
		add_field(to, text_of("description"), record->text);
	} else if (value->kind != VALUE_OBJECT) {
		flatten(to, text_of(value->kind == VALUE_ARRAY ? "members" : "description"), value);
	} else {
		EACH_VALUE (item, value)
			flatten(to, item->key.text, item);
	}
	arena_release(&scratch);
}

/* Of fields with one key, the record's own comes first, unless it is empty. */
static int by_key(const void *a, const void *b)
{
	const struct field *left = a;
	const struct field *right = b;
	int order = text_compare(left->key, right->key);

	if (!order)
		order = !left->value.length - !right->value.length;
	if (!order)
		order = left->is_inherited - right->is_inherited;
	return order ? order : (left->place > right->place) - (left->place < right->place);
}

static void settle_fields(struct flattener *to)
{
	const size_t count = to->found.length / sizeof(struct field);
	struct field *fields = arena_copy(to->arena, to->found.bytes, to->found.length);
	size_t kept = 0;

	sort_items(fields, count, sizeof(*fields), by_key);
	for (size_t i = 0; i < count; i++) {
		if (!kept || !text_equal(fields[kept - 1].key, fields[i].key) ||
		    fields[kept - 1].is_inherited == fields[i].is_inherited)
			fields[kept++] = fields[i];
	}
	to->fields->all.items = fields;
	to->fields->all.count = kept;
	buffer_release(&to->found);
}

static void find_names(const struct record *record, struct record_fields *fields)
{
	const struct text key = record->value && record->form != FORM_PRODUCT
					? record->value->key.text
					: (struct text){0};

	fields->event = field_value(fields, "EventName");
	fields->metric = text_trim(field_value(fields, "MetricName"));
	if (!fields->event.at && !fields->metric.at)
		*(record->is_metric ? &fields->metric : &fields->event) =
			key.at ? key : field_value(fields, "name");
	fields->is_vendor_formula =
		field_value(fields, "Formula").at || field_value(fields, "formula").at;
}

/* Unknown keys are left out, since there is no end to how many each heir would get. */
static void list_inheritable(struct arena *arena, struct record_fields *fields)
{
	for (size_t i = 0; i < fields->all.count; i++) {
		struct field field = fields->all.items[i];
		const struct key_facts *facts = key_facts(field.key);

		if (facts->type == TYPE_PROSE)
			field.value = text_tidy(arena, field.value);
		field.is_inherited = true;
		if (facts->name)
			*LIST_ADD(arena, &fields->inheritable) = field;
	}
}

const struct record_fields *fields_of(struct table *table, struct record *record)
{
	struct flattener to = {table->arena, NULL, {0}};

	if (record->fields)
		return record->fields;
	to.fields = NEW(table->arena, struct record_fields);
	read_fields(&to, table, record);
	if (record->standard) {
		const struct record_fields *above = record->standard->fields;

		put_bytes(&to.found, above->inheritable.items,
			  above->inheritable.count * sizeof(struct field));
	}
	settle_fields(&to);
	find_names(record, to.fields);
	if (table->is_standard)
		list_inheritable(table->arena, to.fields);
	return record->fields = to.fields;
}

struct text field_value(const struct record_fields *fields, const char *key)
{
	const struct text wanted = text_of(key);

	for (size_t i = 0; i < fields->all.count; i++) {
		if (text_equal(fields->all.items[i].key, wanted))
			return fields->all.items[i].value;
	}
	return (struct text){0};
}

struct text formula_in(const struct record_fields *fields)
{
	if (!fields->is_vendor_formula)
		return field_value(fields, "MetricExpr");
	return field_value(fields, field_value(fields, "Formula").at ? "Formula" : "formula");
}
