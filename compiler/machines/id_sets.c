/* Arithmetic on sets of machines. */
#include "machines/ids.h"

uint64_t id_field_limit(enum evcc_id_kind kind, size_t field)
{
	if (kind == EVCC_ID_X86 && field <= EVCC_X86_STEPPING)
		return field == EVCC_X86_FAMILY ? 0xf + 0xff : field == EVCC_X86_MODEL ? 0xff : 0xf;
	return kind == EVCC_ID_POWER ? 0xffff : UINT64_MAX;
}

void ranges_add(struct arena *arena, struct ranges *ranges, uint64_t low, uint64_t high)
{
	*LIST_ADD(arena, ranges) = (struct evcc_range){low, high, 0};
}

static int by_low(const void *a, const void *b)
{
	const uint64_t left = ((const struct evcc_range *)a)->low;
	const uint64_t right = ((const struct evcc_range *)b)->low;

	return (left > right) - (left < right);
}

void ranges_tidy(struct ranges *ranges, uint64_t limit)
{
	struct evcc_range *last = ranges->items;

	if (!ranges->count)
		return;
	sort_items(ranges->items, ranges->count, sizeof(*last), by_low);
	for (const struct evcc_range *next = last + 1; next < ranges->items + ranges->count;
	     next++) {
		if (next->low > last->high && next->low - last->high > 1)
			*++last = *next;
		else if (next->high > last->high)
			last->high = next->high;
	}
	ranges->count = (size_t)(last - ranges->items) + 1;
	if (!ranges->items[0].low && ranges->items[0].high >= limit)
		ranges->count = 0;
}

static bool same_ranges(const struct ranges *a, const struct ranges *b)
{
	for (size_t i = 0; a->count == b->count && i < a->count; i++) {
		if (a->items[i].low != b->items[i].low || a->items[i].high != b->items[i].high)
			return false;
	}
	return a->count == b->count;
}

void id_sets_add(struct arena *arena, enum evcc_id_kind kind, struct id_sets *sets,
		 const struct id_set *set)
{
	struct id_set *last;
	size_t differences = 0;
	size_t field = 0;

	if (!sets->count) {
		*LIST_ADD(arena, sets) = *set;
		return;
	}
	last = &sets->items[sets->count - 1];
	for (size_t i = 0; i < EVCC_ID_FIELDS; i++) {
		if (!same_ranges(&last->fields[i], &set->fields[i])) {
			differences++;
			field = i;
		}
	}
	if (differences > 1 || !text_equal(last->name, set->name)) {
		*LIST_ADD(arena, sets) = *set;
	} else if (!last->fields[field].count || !set->fields[field].count) {
		last->fields[field].count = 0;
	} else {
		for (size_t i = 0; i < set->fields[field].count; i++)
			*LIST_ADD(arena, &last->fields[field]) = set->fields[field].items[i];
		ranges_tidy(&last->fields[field], id_field_limit(kind, field));
	}
}

static bool ranges_overlap(const struct ranges *a, const struct ranges *b)
{
	for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
		if (a->items[i].high < b->items[j].low)
			i++;
		else if (b->items[j].high < a->items[i].low)
			j++;
		else
			return true;
	}
	return !a->count || !b->count;
}

bool id_sets_overlap(const struct id_set *a, const struct id_set *b)
{
	for (size_t i = 0; i < EVCC_ID_FIELDS; i++) {
		if (!ranges_overlap(&a->fields[i], &b->fields[i]))
			return false;
	}
	return text_equal(a->name, b->name);
}

struct cover {
	enum evcc_id_kind kind;
	const struct id_set *set;
	struct arena scratch;
	size_t steps_left;
};

/* Whether the ranges hold a value. If so, *end is lowered to the last one of that range. */
static bool holds(const struct ranges *ranges, uint64_t value, uint64_t *end)
{
	for (size_t i = 0; i < ranges->count; i++) {
		if (value >= ranges->items[i].low && value <= ranges->items[i].high) {
			if (ranges->items[i].high < *end)
				*end = ranges->items[i].high;
			return true;
		}
	}
	return !ranges->count;
}

/* Cut this field into stretches; those who hold a stretch must cover the later fields. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by EVCC_ID_FIELDS
static bool covers_from(struct cover *cover, size_t field, const struct id_set *const *others,
			size_t count)
{
	const struct evcc_range all = {0, id_field_limit(cover->kind, field), 0};
	const struct id_set **holders;
	const struct ranges *ranges;

	if (!count || field == EVCC_ID_FIELDS)
		return count;
	holders = NEW_ARRAY(&cover->scratch, const struct id_set *, count);
	ranges = &cover->set->fields[field];
	for (size_t i = 0; i < ranges->count || !i; i++) {
		const struct evcc_range *range = ranges->count ? &ranges->items[i] : &all;

		for (uint64_t value = range->low, end = 0;; value = end + 1) {
			size_t held = 0;

			if (cover->steps_left < count)
				return false;
			cover->steps_left -= count;
			end = range->high;
			for (size_t j = 0; j < count; j++) {
				if (holds(&others[j]->fields[field], value, &end))
					holders[held++] = others[j];
			}
			if (!covers_from(cover, field + 1, holders, held))
				return false;
			if (end == range->high)
				break;
		}
	}
	return true;
}

bool id_set_is_covered(enum evcc_id_kind kind, const struct id_set *set,
		       const struct id_set *const *others, size_t count)
{
	struct cover cover = {kind, set, {0}, 20000};
	const bool is_covered = covers_from(&cover, 0, others, count);

	arena_release(&cover.scratch);
	return is_covered;
}
