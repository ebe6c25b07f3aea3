#include "review/diff/formulas/formulas.h"
#include "review/diff/formulas/formula_words.h"
#include "review/diff/formulas/users.h"

struct parsed {
	struct formula tree;
	const struct leaf **leaves; /* null if the formula is absent or has a mistake */
};

/*
 * A run of sums, products, "&" or "|" is one thing, whatever its brackets and its order. This is
 * a node's part in the run that its parent belongs to.
 */
struct membership {
	uint32_t run;     /* the run's topmost node */
	bool is_inverted; /* it is subtracted, or divided by */
	bool is_inside;   /* it is one of the run's own operations, and no member */
	bool is_member;
	uint32_t first, next; /* a run's members as a list of indexes, each plus one */
};

/* Some of Intel's thresholds name a metric as in metric_TMA_Retiring(%), which is no token. */
static struct text without_units(struct arena *arena, const struct formula_source *source)
{
	char *text;

	if (!source->fields->is_vendor_formula || !source->is_threshold)
		return source->text;
	text = text_string(arena, source->text);
	for (char *unit = strstr(text, "(%)"); unit; unit = strstr(unit, "(%)"))
		memset(unit, ' ', strlen("(%)"));
	return (struct text){text, source->text.length};
}

static struct parsed parse(struct comparison *comparison, struct arena *arena,
			   const struct formula_source *source)
{
	struct parsed parsed = {0};

	if (source->text.length &&
	    formula_try(arena, without_units(arena, source),
			source->fields->is_vendor_formula ? DIALECT_PYTHON : DIALECT_PERF,
			&parsed.tree))
		parsed.leaves = read_leaves(comparison, arena, source, &parsed.tree);
	return parsed;
}

/* The operation that stands for a node's run, or -1 if it makes none. */
static int run_kind(const struct node *node)
{
	if (node->kind != NODE_OPERATION)
		return -1;
	switch (node->operation) {
	case EVCC_OP_ADD:
	case EVCC_OP_SUBTRACT:
		return EVCC_OP_ADD;
	case EVCC_OP_MULTIPLY:
	case EVCC_OP_DIVIDE:
		return EVCC_OP_MULTIPLY;
	case EVCC_OP_AND:
	case EVCC_OP_OR:
		return node->operation;
	default:
		return -1;
	}
}

static struct membership *find_runs(struct arena *arena, const struct formula *tree)
{
	struct membership *parts = NEW_ARRAY(arena, struct membership, tree->nodes.count);

	for (uint32_t i = (uint32_t)tree->nodes.count; i--;) {
		const struct node *node = &tree->nodes.items[i];
		const bool inverts =
			node->operation == EVCC_OP_SUBTRACT || node->operation == EVCC_OP_DIVIDE;

		for (int which = 0; run_kind(node) >= 0 && which < 2; which++) {
			const struct node *operand = &tree->nodes.items[node->operands[which]];
			struct membership *part = &parts[node->operands[which]];

			part->run = parts[i].is_inside ? parts[i].run : i;
			part->is_inverted =
				(parts[i].is_inside && parts[i].is_inverted) != (which && inverts);
			/* a / (b / c) has no value where c is 0, and a * c / b has one. */
			part->is_inside =
				run_kind(operand) == run_kind(node) &&
				!(part->is_inverted && operand->operation == EVCC_OP_DIVIDE);
			part->is_member = !part->is_inside;
		}
	}
	return parts;
}

static int by_number(const void *a, const void *b)
{
	return (*(const uint32_t *)a > *(const uint32_t *)b) -
	       (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Each distinct value gets a number, which stands for it in the keys of the values above it. */
static uint32_t number_of(struct comparison *comparison, struct text key)
{
	union map_value *slot = map_slot_copy(&comparison->values, key.at, key.length);

	if (!slot->number)
		slot->number = ++comparison->value_count;
	return (uint32_t)slot->number;
}

/* A number that two formulas of a comparison share exactly if they mean the same. */
static uint32_t meaning_of(struct comparison *comparison, struct arena *arena,
			   const struct parsed *parsed)
{
	const size_t count = parsed->tree.nodes.count;
	struct membership *parts = find_runs(arena, &parsed->tree);
	uint32_t *numbers = NEW_ARRAY(arena, uint32_t, count);
	uint32_t *key = NEW_ARRAY(arena, uint32_t, count + 2); /* no leaf's starts with a NUL */

	for (uint32_t i = 0; i < count; i++) {
		const struct node *node = &parsed->tree.nodes.items[i];
		size_t length = 2;

		if (parts[i].is_inside)
			continue;
		key[1] = run_kind(node) < 0 ? node->operation : (uint32_t)run_kind(node);
		for (uint32_t link = parts[i].first; link; link = parts[link - 1].next)
			key[length++] = 2 * numbers[link - 1] + parts[link - 1].is_inverted;
		sort_items(key + 2, length - 2, sizeof(*key), by_number);
		for (int which = 0; !parsed->leaves[i] && !parts[i].first && which < 2; which++)
			key[length++] = numbers[node->operands[which]];
		numbers[i] = number_of(comparison, parsed->leaves[i]
							   ? parsed->leaves[i]->key
							   : (struct text){(const char *)key,
									   length * sizeof(*key)});
		if (parts[i].is_member) {
			parts[i].next = parts[parts[i].run].first;
			parts[parts[i].run].first = i + 1;
		}
	}
	return numbers[count - 1];
}

/* All that can be said of a formula with a mistake: its text, and what its letters stand for. */
static void put_written_key(struct buffer *key, const struct formula_source *source)
{
	for (size_t i = 0; i < source->text.length; i++)
		put_bytes(key, &source->text.at[i], !is_blank(source->text.at[i]));
	for (size_t i = 0; source->text.length && i < source->fields->aliases.count; i++) {
		const struct alias *alias = &source->fields->aliases.items[i];

		if (alias->is_for_threshold == source->is_threshold)
			put_format(key, " %.*s=%.*s", TEXT_ARGS(alias->letter),
				   TEXT_ARGS(alias->name));
	}
}

static void put_parsed_key(struct buffer *key, struct comparison *comparison, struct arena *arena,
			   const struct formula_source *source, const struct parsed *parsed)
{
	if (parsed->leaves) {
		put(key, " ");
		put_hex(key, meaning_of(comparison, arena, parsed));
	} else {
		put_written_key(key, source);
	}
}

void put_formula_key(struct buffer *key, struct comparison *comparison,
		     const struct formula_source *source)
{
	struct arena arena = {0};
	const struct parsed parsed = parse(comparison, &arena, source);

	put_parsed_key(key, comparison, &arena, source, &parsed);
	arena_release(&arena);
}

/* Where there is no tree to take names into, the aliases follow the text. */
static const char *text_of_parsed(struct comparison *comparison, struct arena *arena,
				  const struct formula_source *source, const struct parsed *parsed)
{
	struct buffer out = {0};

	if (parsed->leaves && source->fields->aliases.count) {
		const struct words words = formula_words(arena, &parsed->tree, parsed->leaves);

		return words_text(&comparison->scratch, &words, 0, words.count).at;
	}
	put_bytes(&out, source->text.at, source->text.length);
	for (size_t i = 0; source->text.length && i < source->fields->aliases.count; i++) {
		const struct alias *alias = &source->fields->aliases.items[i];

		if (alias->is_for_threshold == source->is_threshold)
			put_format(&out, "; %.*s = %.*s", TEXT_ARGS(alias->letter),
				   TEXT_ARGS(alias->name));
	}
	return buffer_finish(&comparison->scratch, &out);
}

const char *formula_text(struct comparison *comparison, const struct formula_source *source)
{
	struct arena arena = {0};
	const struct parsed parsed = source->fields->aliases.count
					     ? parse(comparison, &arena, source)
					     : (struct parsed){0};
	const char *text = text_of_parsed(comparison, &arena, source, &parsed);

	arena_release(&arena);
	return text;
}

/* List the events and the metrics that one formula names and another does not. */
static void list_own_names(struct arena *kept, struct arena *arena, const struct parsed *own,
			   const struct parsed *other, struct names *events, struct names *metrics)
{
	struct map seen = {arena, NULL};

	for (size_t i = 0; other->leaves && i < other->tree.nodes.count; i++) {
		if (other->leaves[i])
			map_slot(&seen, other->leaves[i]->key)->number = 1;
	}
	for (size_t i = 0; own->leaves && i < own->tree.nodes.count; i++) {
		const struct leaf *leaf = own->leaves[i];

		if (leaf && (leaf->is_event || leaf->is_metric) &&
		    !map_slot(&seen, leaf->key)->number++)
			*LIST_ADD(kept, leaf->is_event ? events : metrics) =
				text_of(text_string(kept, leaf->shown));
	}
	settle_names(events);
	settle_names(metrics);
}

static void describe(struct comparison *comparison, struct arena *arena,
		     const struct formula_source sources[2], const struct parsed parsed[2],
		     struct change *change)
{
	struct arena *kept = &comparison->scratch;
	struct words words[2];

	change->old = text_of_parsed(comparison, arena, &sources[OLD], &parsed[OLD]);
	change->new = text_of_parsed(comparison, arena, &sources[NEW], &parsed[NEW]);
	if (!parsed[OLD].leaves || !parsed[NEW].leaves) {
		diff_texts(kept, text_of(change->old), text_of(change->new), change);
		return;
	}
	for (enum side side = OLD; side <= NEW; side++)
		words[side] = formula_words(arena, &parsed[side].tree, parsed[side].leaves);
	diff_words(kept, &words[OLD], &words[NEW], change);
	list_own_names(kept, arena, &parsed[NEW], &parsed[OLD], &change->names[EVENTS_ADDED],
		       &change->names[METRICS_ADDED]);
	list_own_names(kept, arena, &parsed[OLD], &parsed[NEW], &change->names[EVENTS_REMOVED],
		       &change->names[METRICS_REMOVED]);
}

bool diff_formulas(struct comparison *comparison, const struct formula_source sources[2],
		   struct change *change)
{
	struct arena arena = {0};
	struct buffer keys[2] = {{0}, {0}};
	struct parsed parsed[2];
	bool differ;

	for (enum side side = OLD; side <= NEW; side++) {
		parsed[side] = parse(comparison, &arena, &sources[side]);
		put_parsed_key(&keys[side], comparison, &arena, &sources[side], &parsed[side]);
	}
	differ = !text_equal(buffer_text(&keys[OLD]), buffer_text(&keys[NEW]));
	if (differ)
		describe(comparison, &arena, sources, parsed, change);
	buffer_release(&keys[OLD]);
	buffer_release(&keys[NEW]);
	arena_release(&arena);
	return differ;
}
