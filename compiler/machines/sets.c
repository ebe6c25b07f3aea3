#include "machines/sets.h"

#define MOST_COVER_STEPS 100000

void ranges_add(struct arena *arena, struct ranges *ranges, uint64_t low, uint64_t high)
{
	*LIST_ADD(arena, ranges) = (struct range){low, high};
}

static int by_low(const void *a, const void *b)
{
	const uint64_t left = ((const struct range *)a)->low;
	const uint64_t right = ((const struct range *)b)->low;

	return (left > right) - (left < right);
}

void ranges_tidy(struct ranges *ranges)
{
	struct range *last = ranges->items;

	if (!ranges->count)
		return;
	sort_items(ranges->items, ranges->count, sizeof(*last), by_low);
	for (const struct range *next = last + 1; next < ranges->items + ranges->count; next++) {
		if (next->low > last->high && next->low - last->high > 1)
			*++last = *next;
		else if (next->high > last->high)
			last->high = next->high;
	}
	ranges->count = (size_t)(last - ranges->items) + 1;
}

bool ranges_equal(const struct ranges *a, const struct ranges *b)
{
	return a->count == b->count &&
	       (!a->count || !memcmp(a->items, b->items, a->count * sizeof(*a->items)));
}

struct machines machines_of_arm_part(struct arena *arena, uint64_t implementer, uint64_t part)
{
	struct machines set = {.kind = EVCC_ID_ARM};

	ranges_add(arena, &set.fields[EVCC_ARM_IMPLEMENTER], implementer, implementer);
	ranges_add(arena, &set.fields[EVCC_ARM_PART], part, part);
	return set;
}

size_t machines_field_count(const struct machines *set)
{
	size_t count = EVCC_ID_FIELDS;

	while (count && !set->fields[count - 1].count)
		count--;
	return count;
}

uint32_t put_ranges(struct buffer *out, const struct machines *set)
{
	uint32_t count = 0;

	for (uint32_t field = 0; field < EVCC_ID_FIELDS; field++) {
		for (size_t i = 0; i < set->fields[field].count; i++, count++) {
			const struct range range = set->fields[field].items[i];
			struct evcc_range packed;

			/* Tables are compared as bytes, so the padding must be zeros too. */
			memset(&packed, 0, sizeof(packed));
			packed.low = range.low;
			packed.high = range.high;
			packed.field = field;
			put_bytes(out, &packed, sizeof(packed));
		}
	}
	return count;
}

static bool highest_in_both(const struct ranges *a, const struct ranges *b, uint64_t *value)
{
	/* A field that one side does not test leaves the other side's values as they are. */
	a = a->count ? a : b;
	b = b->count ? b : a;
	*value = 0;
	for (size_t i = a->count, j = b->count; i && j;) {
		const struct range left = a->items[i - 1];
		const struct range right = b->items[j - 1];

		*value = left.high < right.high ? left.high : right.high;
		if (left.low > *value)
			i--;
		else if (right.low > *value)
			j--;
		else
			return true;
	}
	return !a->count;
}

bool machines_intersect(const struct machines *a, const struct machines *b,
			uint64_t fields[EVCC_ID_FIELDS])
{
	for (size_t i = 0; i < EVCC_ID_FIELDS; i++) {
		if (!highest_in_both(&a->fields[i], &b->fields[i], &fields[i]))
			return false;
	}
	return a->kind == b->kind;
}

/* Whether the ranges allow a value. Lowers *end to the last value with the same answer. */
static bool allows(const struct ranges *ranges, uint64_t value, uint64_t *end)
{
	for (size_t i = 0; i < ranges->count; i++) {
		const struct range range = ranges->items[i];
		const uint64_t last = value < range.low ? range.low - 1 : range.high;

		if (value > range.high)
			continue;
		*end = last < *end ? last : *end;
		return value >= range.low;
	}
	return !ranges->count;
}

/* Cut one field into runs of values, and cut the later fields by the sets that allow each run. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by EVCC_ID_FIELDS
static bool cut_field(struct partition *partition, const struct machines *whole, size_t field,
		      const struct machines **sets, size_t count)
{
	uint64_t limit;

	if (!count || field == EVCC_ID_FIELDS)
		return partition->visit(partition, sets, count);
	limit = id_field_limit(whole->kind, field);
	for (uint64_t value = 0, end = 0; end < limit; value = end + 1) {
		size_t held = 0;

		end = limit;
		if (!allows(&whole->fields[field], value, &end))
			continue;
		for (size_t i = 0; i < count; i++) {
			const struct machines *set = sets[i];

			partition->steps_left -= 1 + (int64_t)set->fields[field].count;
			if (allows(&set->fields[field], value, &end)) {
				sets[i] = sets[held];
				sets[held++] = set;
			}
		}
		partition->id.fields[field] = value;
		if (partition->steps_left <= 0 ||
		    !cut_field(partition, whole, field + 1, sets, held))
			return false;
	}
	return true;
}

bool partition_walk(struct partition *partition, const struct machines *whole,
		    const struct machines **sets, size_t count)
{
	return cut_field(partition, whole, 0, sets, count);
}

static bool has_holders(struct partition *partition, const struct machines **holders, size_t count)
{
	(void)partition;
	(void)holders;
	return count;
}

bool machines_are_covered(const struct machines *set, const struct machines **others, size_t count)
{
	struct partition partition = {has_holders, MOST_COVER_STEPS, {0}};

	return partition_walk(&partition, set, others, count);
}
