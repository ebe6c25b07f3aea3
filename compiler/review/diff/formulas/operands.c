#include "review/diff/formulas/operands.h"
#include "base/limits.h"
#include "metrics/inputs.h"
#include "review/diff/formulas/users.h"
#include "json/metrics/intel_operands.h"

#include <stdlib.h>

struct leaf_reader {
	struct comparison *comparison;
	struct arena *arena;
	const struct formula_source *source;
	struct map aliases; /* from a letter to its struct alias */
	struct buffer key, spec;
};

/* Both versions' formulas are read with the new events, so that only their own text matters. */
static const struct event_names *event_names_of(struct comparison *comparison)
{
	static const struct database no_systems;
	const struct model *model = comparison->models[NEW];

	if (!comparison->event_names) {
		comparison->event_names = NEW(&comparison->scratch, struct event_names);
		event_names_make(&comparison->scratch, &no_systems,
				 model && model->cpus.count ? model : NULL,
				 comparison->event_names);
	}
	return comparison->event_names;
}

static void put_number_key(struct buffer *key, double number)
{
	put(key, "=");
	put_bytes(key, &number, sizeof(number));
}

/* Modifiers keep their case, since p and P differ, as do h and H. */
static void put_input_key(struct leaf_reader *reader, const struct node *node)
{
	struct input input;
	size_t name_end;

	if (input_read(event_names_of(reader->comparison), reader->source->core, node,
		       &reader->spec, &input) == INPUT_MALFORMED) {
		put_format(&reader->key, "?%d %.*s", node->kind, TEXT_ARGS(node->text));
		return;
	}
	for (name_end = input.text.length; name_end && !strchr(":/", input.text.at[name_end - 1]);)
		name_end--;
	name_end = name_end ? name_end : input.text.length;
	put_bytes(&reader->key, &(char){(char)('A' + input.kind)}, 1);
	put_lower(&reader->key, (struct text){input.text.at, name_end});
	put_bytes(&reader->key, input.text.at + name_end, input.text.length - name_end);
}

/* `index` is what follows the letter, as in a[0]. */
static void read_alias(struct leaf_reader *reader, const struct alias *alias, struct text index,
		       struct leaf *leaf)
{
	static const struct model no_events;
	const char *name = text_string(reader->arena, alias->name);
	const char *spec = NULL;
	char *end;
	const double number = strtod(name, &end);

	leaf->is_event = !alias->is_constant && !alias->is_for_threshold;
	leaf->is_metric = alias->is_for_threshold;
	/* One letter can stand many times for a long name. */
	leaf->shown = text_of(
		format_string(reader->arena, "%.*s%.*s", LIMIT_NAME_BYTES, name, TEXT_ARGS(index)));
	if (leaf->is_event)
		spec = intel_event_formula(reader->arena, &no_events, alias->name);
	if (spec && !strchr(spec, ' ')) {
		put_input_key(reader, &(struct node){.kind = NODE_NAME, .text = text_of(spec)});
	} else if (alias->is_constant && end > name && !*end) {
		put_number_key(&reader->key, number);
	} else {
		put(&reader->key, "$");
		put_lower(&reader->key, alias->name);
	}
	put_bytes(&reader->key, index.at, index.length);
}

static void read_name(struct leaf_reader *reader, const struct node *node, struct leaf *leaf)
{
	const char *bracket = memchr(node->text.at, '[', node->text.length);
	const struct text letter = {node->text.at, bracket ? (size_t)(bracket - node->text.at)
							   : node->text.length};
	const union map_value *alias = map_find(&reader->aliases, letter);

	if (alias) {
		read_alias(reader, alias->constant, text_after(node->text, letter.length), leaf);
	} else if (reader->source->fields->aliases.count) {
		/* Intel's files leave some constants undeclared. */
		put(&reader->key, "$");
		put_lower(&reader->key, node->text);
	} else if (!reader->source->fields->is_vendor_formula &&
		   is_metric_of_either(reader->comparison, leaf->shown) &&
		   (reader->source->is_threshold ||
		    compare_folded(leaf->shown, reader->source->fields->metric))) {
		leaf->is_metric = true;
		put(&reader->key, "&");
		put_lower(&reader->key, leaf->shown);
	} else {
		leaf->is_event = true;
		put_input_key(reader, node);
	}
}

static const struct leaf *read_leaf(struct leaf_reader *reader, const struct node *node)
{
	static const char *const functions[] = {[NODE_HAS_EVENT] = "has_event",
						[NODE_SOURCE_COUNT] = "source_count",
						[NODE_CPUID] = "strcmp_cpuid_str"};
	struct leaf *leaf = NEW(reader->arena, struct leaf);

	reader->key.length = 0;
	leaf->shown = without_escapes(reader->arena, node->text);
	if (node->kind == NODE_NUMBER)
		put_number_key(&reader->key, node->number);
	else if (node->kind == NODE_NAME)
		read_name(reader, node, leaf);
	else
		put_input_key(reader, node);
	if (node->kind < COUNT_OF(functions) && functions[node->kind])
		leaf->shown = text_of(format_string(reader->arena, "%s(%.*s)",
						    functions[node->kind], TEXT_ARGS(leaf->shown)));
	leaf->key = (struct text){arena_copy(reader->arena, reader->key.bytes, reader->key.length),
				  reader->key.length};
	return leaf;
}

const struct leaf **read_leaves(struct comparison *comparison, struct arena *arena,
				const struct formula_source *source, const struct formula *formula)
{
	struct leaf_reader reader = {comparison, arena, source, {arena, NULL}, {0}, {0}};
	const struct leaf **leaves = NEW_ARRAY(arena, const struct leaf *, formula->nodes.count);
	struct map known = {arena, NULL}; /* from a name to its leaf */

	for (size_t i = source->fields->aliases.count; i--;) {
		const struct alias *alias = &source->fields->aliases.items[i];

		if (alias->is_for_threshold == source->is_threshold)
			map_slot(&reader.aliases, alias->letter)->constant = alias;
	}
	for (size_t i = 0; i < formula->nodes.count; i++) {
		const struct node *node = &formula->nodes.items[i];
		union map_value *slot =
			node->kind == NODE_NAME ? map_slot(&known, node->text) : NULL;

		if (slot && slot->constant)
			leaves[i] = slot->constant;
		else if (node->kind != NODE_OPERATION)
			leaves[i] = read_leaf(&reader, node);
		if (slot)
			slot->constant = leaves[i];
	}
	buffer_release(&reader.key);
	buffer_release(&reader.spec);
	return leaves;
}
