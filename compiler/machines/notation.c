#include "machines/notation.h"
#include "core/number.h"
#include "machines/sets.h"

/* A number, or two with a dash between. */
static bool read_range(struct text text, struct range *range)
{
	struct text low = text;

	text_split(&text, '-', &low);
	if (!text.at)
		text = low;
	return evcc_read_number(low.at, low.length, &range->low) &&
	       evcc_read_number(text.at, text.length, &range->high) && range->low <= range->high;
}

/* FIELD=RANGE,... */
static bool read_test(struct arena *arena, struct machines *set, struct text test,
		      struct notation_error *error)
{
	const struct id_kind *kind = &id_kinds[set->kind];
	struct text name = test;
	struct text value;
	size_t field = 0;

	text_split(&test, '=', &name);
	while (field < EVCC_ID_FIELDS &&
	       !(kind->fields[field].name && text_is(name, kind->fields[field].name)))
		field++;
	if (field == EVCC_ID_FIELDS || !test.at) {
		*error = (struct notation_error){RULE_UNKNOWN_TAG, name,
						 "is not a test of this kind of machine",
						 kind->descriptor_help};
		return false;
	}
	while (text_split(&test, ',', &value)) {
		if (!read_range(value, LIST_ADD(arena, &set->fields[field]))) {
			*error = (struct notation_error){RULE_BAD_NUMBER, value,
							 "is not a number or a range",
							 kind->descriptor_help};
			return false;
		}
	}
	return true;
}

struct machines *machines_read(struct arena *arena, const struct text *words, size_t count,
			       struct notation_error *error)
{
	struct machines *set = NEW(arena, struct machines);
	const struct text *word = words + 1;
	const struct text *end = words + count;
	size_t kind = 0;

	while (kind < ID_KIND_COUNT && !text_is(words[0], id_kinds[kind].name))
		kind++;
	if (kind == ID_KIND_COUNT) {
		*error = (struct notation_error){
			RULE_BAD_VALUE, words[0], "is not a kind of machine",
			"the kinds are x86, arm, power, s390, riscv and model"};
		return NULL;
	}
	set->kind = (enum evcc_id_kind)kind;
	if (kind == EVCC_ID_MODEL && word < end) {
		const size_t length = (size_t)(end[-1].at + end[-1].length - word->at);

		set->name = text_tidy(arena, (struct text){word->at, length});
		return set;
	}
	if ((kind == EVCC_ID_X86 || kind == EVCC_ID_POWER) && word < end && !text_has(*word, '='))
		set->name = *word++;
	if (!set->name.at && (word == end || kind == EVCC_ID_X86)) {
		*error = (struct notation_error){RULE_MISSING_FIELD, words[0],
						 "needs more to tell machines apart",
						 id_kinds[kind].descriptor_help};
		return NULL;
	}
	for (; word < end; word++) {
		if (!read_test(arena, set, *word, error))
			return NULL;
	}
	for (size_t field = 0; field < EVCC_ID_FIELDS; field++)
		ranges_tidy(&set->fields[field]);
	return set;
}

/* Such as "GenuineIntel 0x6 0x4c-0x4d,0x5a". A field with no test is "*", unless at the end. */
static struct text set_text(struct arena *arena, const struct machines *set)
{
	const size_t fields = machines_field_count(set);
	struct buffer out = {0};

	put_format(&out, "%s%.*s", set->is_fallback ? "fallback " : "", TEXT_ARGS(set->name));
	for (const struct ranges *ranges = set->fields; ranges < set->fields + fields; ranges++) {
		put(&out, ranges->count ? " " : " *");
		for (size_t i = 0; i < ranges->count; i++) {
			put(&out, i ? "," : "");
			put_hex(&out, ranges->items[i].low);
			if (ranges->items[i].high != ranges->items[i].low) {
				put(&out, "-");
				put_hex(&out, ranges->items[i].high);
			}
		}
	}
	return text_trim(text_of(buffer_finish(arena, &out)));
}

static int by_text(const void *a, const void *b)
{
	return text_compare(*(const struct text *)a, *(const struct text *)b);
}

const char *machines_text(struct arena *arena, const struct database *database,
			  const struct cpu *cpu)
{
	LIST(struct text) texts = {0};
	struct buffer out = {0};

	for (size_t i = 0; i < database->machines.count; i++) {
		if (database->machines.items[i].cpu == cpu)
			*LIST_ADD(arena, &texts) = set_text(arena, &database->machines.items[i]);
	}
	sort_items(texts.items, texts.count, sizeof(struct text), by_text);
	put(&out, "match=");
	for (size_t i = 0; i < texts.count; i++)
		put_format(&out, "%s%.*s", i ? "; " : "", TEXT_ARGS(texts.items[i]));
	return buffer_finish(arena, &out);
}
