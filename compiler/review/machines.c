#include "review/machines.h"
#include "base/buffer.h"

#include <inttypes.h>
#include <stdio.h>

/* The highest value of a field that both sets allow: a catch-all's lower ones are often taken. */
static bool common_value(const struct machines *a, const struct machines *b, uint32_t field,
			 uint64_t *value)
{
	static const struct evcc_range any = {0, UINT64_MAX, 0};
	const struct evcc_range *lists[2] = {&any, &any};
	size_t counts[2] = {1, 1};
	bool found = false;

	for (int side = 0; side < 2; side++) {
		const struct machines *machines = side ? b : a;

		for (size_t i = 0; i < machines->ranges.count; i++) {
			if (machines->ranges.items[i].field == field) {
				lists[side] = machines->ranges.items;
				counts[side] = machines->ranges.count;
			}
		}
	}
	*value = 0;
	if (lists[0] == &any && lists[1] == &any)
		return true;
	for (const struct evcc_range *x = lists[0]; x < lists[0] + counts[0]; x++) {
		for (const struct evcc_range *y = lists[1]; y < lists[1] + counts[1]; y++) {
			const uint64_t high = x->high < y->high ? x->high : y->high;

			if ((x != &any && x->field != field) || (y != &any && y->field != field) ||
			    high < x->low || high < y->low)
				continue;
			*value = high > *value ? high : *value;
			found = true;
		}
	}
	return found;
}

static bool common_machine(const struct machines *a, const struct machines *b, struct evcc_id *id)
{
	const struct text name = a->name.length > b->name.length ? a->name : b->name;

	if (a->kind != b->kind || !b->cpu || b->is_fallback)
		return false;
	/* A POWER platform and a PVR say nothing about each other. */
	if (!(a->name.length && b->name.length) && !(a->ranges.count && b->ranges.count))
		return false;
	id->kind = a->kind;
	for (uint32_t field = 0; field < EVCC_ID_FIELDS; field++) {
		if (!common_value(a, b, field, &id->fields[field]))
			return false;
	}
	snprintf(id->name, sizeof(id->name), "%.*s", TEXT_ARGS(name));
	return true;
}

struct detected detect(struct version *version, const struct evcc_id *id)
{
	const struct evcc_db *db = version_tables(version);
	struct detected found;

	if (!db || evcc_cpu_match(db, id, found.cpus, COUNT_OF(found.cpus), &found.count))
		found.count = 0;
	return found;
}

bool is_among(const struct detected *detected, const struct cpu *cpu)
{
	size_t count = detected->count;

	while (count && strcmp(detected->cpus[count - 1].name, cpu->name) != 0)
		count--;
	return count;
}

static bool is_detected(struct version *version, const struct evcc_id *id, const struct cpu *cpu)
{
	const struct detected found = detect(version, id);

	return is_among(&found, cpu);
}

static struct map index_cpus(struct job *job)
{
	struct map by_name = {&job->arena, NULL};

	for (size_t i = 0; i < job->database.cpus.count; i++)
		map_slot(&by_name, text_of(job->database.cpus.items[i]->name))->number = i;
	return by_name;
}

static void add_by_machine(struct version *ours, const struct machines *own, struct version *theirs,
			   const struct map *their_names, struct partners *partners)
{
	const struct database *database = &theirs->job->database;

	for (size_t i = 0; i < database->machines.count; i++) {
		const struct machines *other = &database->machines.items[i];
		struct evcc_id id;
		size_t known = 0;
		size_t index;

		if (!common_machine(own, other, &id) ||
		    (own->cpu->pmu && other->cpu->pmu &&
		     strcmp(own->cpu->pmu, other->cpu->pmu) != 0))
			continue;
		index = map_find(their_names, text_of(other->cpu->name))->number;
		while (known < partners->count && partners->items[known] != index)
			known++;
		if (known == partners->count && is_detected(ours, &id, own->cpu) &&
		    is_detected(theirs, &id, other->cpu))
			*LIST_ADD(&ours->job->arena, partners) = index;
	}
}

struct partners *find_partners(struct version *ours, struct version *theirs)
{
	struct arena *arena = &ours->job->arena;
	const struct database *database = &ours->job->database;
	struct partners *partners = NEW_ARRAY(arena, struct partners, database->cpus.count);
	const struct map our_names = index_cpus(ours->job);
	const struct map their_names = index_cpus(theirs->job);

	if (database->cpus.count == 1 && theirs->job->database.cpus.count == 1) {
		*LIST_ADD(arena, partners) = 0;
		return partners;
	}
	for (size_t i = 0; i < database->cpus.count; i++) {
		const union map_value *slot =
			map_find(&their_names, text_of(database->cpus.items[i]->name));

		if (slot)
			*LIST_ADD(arena, &partners[i]) = slot->number;
	}
	for (size_t i = 0; i < database->machines.count; i++) {
		const struct machines *own = &database->machines.items[i];

		if (own->cpu && !own->is_fallback &&
		    !map_find(&their_names, text_of(own->cpu->name)))
			add_by_machine(
				ours, own, theirs, &their_names,
				&partners[map_find(&our_names, text_of(own->cpu->name))->number]);
	}
	return partners;
}

static int by_field(const void *a, const void *b)
{
	const struct evcc_range *left = a;
	const struct evcc_range *right = b;

	if (left->field != right->field)
		return left->field < right->field ? -1 : 1;
	return (left->low > right->low) - (left->low < right->low);
}

/* Such as "GenuineIntel 0x6 0x4c-0x4d,0x5a": the values of each field that is tested. */
static struct text one_text(struct arena *arena, const struct machines *machines)
{
	const size_t count = machines->ranges.count;
	struct evcc_range *ranges =
		arena_copy(arena, machines->ranges.items, count * sizeof(*ranges));
	struct buffer out = {0};
	uint32_t field = 0;
	struct text text;

	sort_items(ranges, count, sizeof(*ranges), by_field);
	put_format(&out, "%s%.*s", machines->is_fallback ? "fallback " : "",
		   TEXT_ARGS(machines->name));
	for (size_t i = 0; i < count; i++) {
		struct evcc_range range = ranges[i];

		for (; i + 1 < count && ranges[i + 1].field == range.field &&
		       (ranges[i + 1].low <= range.high || ranges[i + 1].low == range.high + 1);
		     i++)
			range.high =
				ranges[i + 1].high > range.high ? ranges[i + 1].high : range.high;
		for (; field < range.field; field++)
			put(&out, " *");
		put(&out, field > range.field ? "," : " ");
		field = range.field + 1;
		put_hex(&out, range.low);
		if (range.high != range.low)
			put_format(&out, "-0x%" PRIx64, range.high);
	}
	text = text_trim(text_of(text_string(arena, buffer_text(&out))));
	buffer_release(&out);
	return text;
}

static int by_text(const void *a, const void *b)
{
	return text_compare(*(const struct text *)a, *(const struct text *)b);
}

const char *machines_text(const struct compared_cpu *model)
{
	struct job *job = model->version->job;
	LIST(struct text) texts = {0};
	struct buffer out = {0};
	const char *text;

	for (size_t i = 0; i < job->database.machines.count; i++) {
		if (job->database.machines.items[i].cpu == model->cpu)
			*LIST_ADD(&job->arena, &texts) =
				one_text(&job->arena, &job->database.machines.items[i]);
	}
	sort_items(texts.items, texts.count, sizeof(struct text), by_text);
	put(&out, "match=");
	for (size_t i = 0; i < texts.count; i++)
		put_format(&out, "%s%.*s", i ? "; " : "", TEXT_ARGS(texts.items[i]));
	text = text_string(&job->arena, buffer_text(&out));
	buffer_release(&out);
	return text;
}
