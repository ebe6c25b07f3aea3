#include "machines/survey.h"
#include "machines/sets.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

#define MOST_SURVEY_STEPS 50000000

/* Bits of struct reach's `held`: which sets of a CPU have the machine that is being tried. */
enum {
	HELD_BY_FALLBACK = 1 << 0,
	HELD_BY_MATCH = 1 << 1
};

/* A set of either version. It comes first, so that a pointer to it is also one to the row. */
struct row {
	struct machines set;
	struct reach *reach;
	int side; /* 0 for the old version, 1 for the new */
};

/* Tries one machine from each part into which the sets of both versions cut all machines. */
struct survey {
	struct partition partition; /* first, for the same reason */
	const struct evcc_db *old_tables, *new_tables;
	struct arena *arena;
	LIST(struct row) rows;
};

struct detected detect(const struct evcc_db *tables, const struct evcc_id *id)
{
	struct detected found;

	if (!tables || evcc_cpu_match(tables, id, found.cpus, COUNT_OF(found.cpus), &found.count))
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

static const char *cpu_name(const struct machines *set)
{
	return set->cpu ? set->cpu->name : "";
}

bool same_machines(const struct database *old, const struct database *new)
{
	bool same = old->machines.count == new->machines.count;

	for (size_t i = 0; same && i < old->machines.count; i++) {
		const struct machines *a = &old->machines.items[i];
		const struct machines *b = &new->machines.items[i];

		same = a->kind == b->kind && a->is_fallback == b->is_fallback &&
		       text_equal(a->name, b->name) && !strcmp(cpu_name(a), cpu_name(b));
		for (size_t field = 0; field < EVCC_ID_FIELDS; field++)
			same &= ranges_equal(&a->fields[field], &b->fields[field]);
	}
	return same;
}

/* As a descriptor would match it: "GenuineIntel 0x6 0x55". */
static void put_fields(struct buffer *out, const struct evcc_id *id)
{
	size_t fields = EVCC_ID_FIELDS;

	while (fields > 2 && !id->fields[fields - 1])
		fields--;
	put(out, id->name);
	for (size_t i = 0; i < fields; i++)
		put_format(out, " 0x%" PRIx64, id->fields[i]);
}

/* As a map file would: "GenuineIntel-6-55-4". */
static void put_map_id(struct buffer *out, const struct evcc_id *id)
{
	const uint64_t *fields = id->fields;

	if (id->kind == EVCC_ID_X86) {
		put_format(out, "%s-%" PRIu64 "-%" PRIX64, id->name, fields[0], fields[1]);
		if (fields[2])
			put_format(out, "-%" PRIX64, fields[2]);
	} else if (id->kind == EVCC_ID_ARM) {
		put_format(out, "0x%016" PRIx64, fields[0] << 24 | 0xf0000 | fields[1] << 4);
	} else if (id->kind == EVCC_ID_POWER && !id->name[0]) {
		put_format(out, "0x%04" PRIx64 "%04" PRIx64, fields[0], fields[1]);
	} else if (id->kind == EVCC_ID_RISCV) {
		put_format(out, "0x%" PRIx64 "-0x%" PRIx64 "-0x%" PRIx64, fields[0], fields[1],
			   fields[2]);
	} else if (id->kind == EVCC_ID_S390) {
		put_format(out, "IBM,%" PRIu64 ",%" PRIu64 ".%" PRIu64, fields[0], fields[1],
			   fields[2]);
	} else {
		put_fields(out, id);
	}
}

/* Such as "GenuineIntel-6-55 gets x86/skylakex". The machine is spelt as `set` is. */
static const char *answer_text(struct arena *arena, const struct machines *set,
			       const struct evcc_id *id, const struct detected *answer)
{
	struct buffer out = {0};

	if (set->row.length)
		put_map_id(&out, id);
	else
		put_fields(&out, id);
	put(&out, answer->count ? " gets" : " gets another CPU or none");
	for (size_t i = 0; i < answer->count; i++)
		put_format(&out, " %s", answer->cpus[i].name);
	return text_string(arena, text_trim(text_of(buffer_finish(arena, &out))));
}

static const struct row *row_of(const struct machines *set)
{
	return (const struct row *)set;
}

static bool try_machine(struct partition *partition, const struct machines **holders, size_t count)
{
	const struct survey *survey = (const struct survey *)partition;
	struct detected old;
	struct detected new;

	if (!count)
		return true;
	old = detect(survey->old_tables, &partition->id);
	new = detect(survey->new_tables, &partition->id);
	partition->steps_left -= (int64_t)survey->rows.count;
	for (size_t i = 0; i < count; i++)
		row_of(holders[i])->reach->held[0] = row_of(holders[i])->reach->held[1] = 0;
	for (size_t i = 0; i < count; i++) {
		const struct row *row = row_of(holders[i]);

		row->reach->held[row->side] |=
			row->set.is_fallback ? HELD_BY_FALLBACK : HELD_BY_MATCH;
	}
	for (size_t i = 0; i < count; i++) {
		const struct machines *set = holders[i];
		struct reach *reach = row_of(set)->reach;

		reach->rows_differ |= reach->held[0] != reach->held[1];
		/* A fallback is meant to give way, so it is no change when one does. */
		if (reach->old || !set->cpu || set->is_fallback ||
		    is_among(&old, set->cpu) == is_among(&new, set->cpu))
			continue;
		reach->old = answer_text(survey->arena, set, &partition->id, &old);
		reach->new = answer_text(survey->arena, set, &partition->id, &new);
	}
	return true;
}

/* Whether a set may hold machines with the kind and name of `like`. */
static bool takes_name(const struct machines *set, const struct machines *like)
{
	if (set->kind != like->kind)
		return false;
	/* A POWER platform and a PVR say nothing about each other, so most pairs do not exist. */
	if (!set->name.length)
		return like->kind != EVCC_ID_POWER || !like->name.length;
	return set->name.length == like->name.length &&
	       !strncasecmp(set->name.at, like->name.at, set->name.length);
}

/* Try the machines with the kind and name of one set. `sets` has room for every row. */
static bool try_name(struct survey *survey, const struct machines *like,
		     const struct machines **sets)
{
	struct partition *partition = &survey->partition;
	size_t count = 0;

	for (size_t i = 0; i < survey->rows.count; i++) {
		if (takes_name(&survey->rows.items[i].set, like))
			sets[count++] = &survey->rows.items[i].set;
	}
	partition->id.kind = like->kind;
	snprintf(partition->id.name, sizeof(partition->id.name), "%.*s", TEXT_ARGS(like->name));
	partition->steps_left -= (int64_t)survey->rows.count;
	return partition_walk(partition, &(struct machines){.kind = like->kind}, sets, count);
}

bool survey_machines(struct map *reaches, const struct job *old, const struct evcc_db *old_tables,
		     const struct job *new, const struct evcc_db *new_tables)
{
	const uint32_t doubtful = old->doubtful_ids | new->doubtful_ids;
	struct survey survey = {
		{try_machine, MOST_SURVEY_STEPS, {0}}, old_tables, new_tables, reaches->arena, {0}};
	struct arena scratch = {0};
	struct map tried = {&scratch, NULL};
	const struct machines **sets;
	bool is_complete = true;

	for (int side = 0; side < 2; side++) {
		const struct database *database = side ? &new->database : &old->database;

		for (size_t i = 0; i < database->machines.count; i++) {
			const struct machines *set = &database->machines.items[i];
			union map_value *slot;

			if (doubtful >> set->kind & 1)
				continue;
			slot = map_slot(reaches, text_of(cpu_name(set)));
			if (!slot->pointer)
				slot->pointer = NEW(reaches->arena, struct reach);
			*LIST_ADD(&scratch, &survey.rows) = (struct row){*set, slot->pointer, side};
		}
	}
	sets = NEW_ARRAY(&scratch, const struct machines *, survey.rows.count);
	for (size_t i = 0; i < survey.rows.count && is_complete; i++) {
		const struct machines *set = &survey.rows.items[i].set;
		const char *key =
			format_string(&scratch, "%d %.*s", set->kind, TEXT_ARGS(set->name));

		if (!map_slot(&tried, text_of(key))->number++)
			is_complete = try_name(&survey, set, sets);
	}
	arena_release(&scratch);
	return is_complete;
}
