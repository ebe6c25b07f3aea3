/* Changes in which machines get which CPU. Rows overlap and the first wins, so order can matter. */
#include "review/diff_machines.h"
#include "machines/ids.h"
#include "review/machines.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

/* Rows can be written that cut the machines into more parts than could ever be tried. */
#define MOST_STEPS 50000000

struct row {
	const struct machines *machines;
	struct reach *reach;
	int side;
};

/* Tries one machine for each way in which the rows of both versions can hold or not. */
struct survey {
	struct version *versions[2];
	struct map *reaches;
	struct arena scratch;
	struct evcc_id id;
	size_t row_count, steps;
};

static struct reach *reach_of(struct map *reaches, const char *name)
{
	union map_value *slot = map_slot(reaches, text_of(name));

	if (!slot->pointer)
		slot->pointer = NEW(reaches->arena, struct reach);
	return slot->pointer;
}

/* Whether a row allows a value. Lowers *end to the last value with the same answer. */
static bool allows(const struct machines *machines, uint32_t field, uint64_t value, uint64_t *end)
{
	bool tested = false;
	bool passed = false;

	for (size_t i = 0; i < machines->ranges.count; i++) {
		const struct evcc_range *range = &machines->ranges.items[i];
		const uint64_t last = value < range->low ? range->low - 1 : range->high;

		if (range->field != field)
			continue;
		tested = true;
		passed |= value >= range->low && value <= range->high;
		if (last >= value && last < *end)
			*end = last;
	}
	return passed || !tested;
}

static const char *answer_text(const struct survey *survey, const struct detected *answer)
{
	struct buffer out = {0};
	size_t fields = EVCC_ID_FIELDS;
	const char *text;

	while (fields > 2 && !survey->id.fields[fields - 1])
		fields--;
	put(&out, survey->id.name);
	for (size_t i = 0; i < fields; i++)
		put_format(&out, " 0x%" PRIx64, survey->id.fields[i]);
	put(&out, answer->count ? " gets" : " gets another CPU or none");
	for (size_t i = 0; i < answer->count; i++)
		put_format(&out, " %s", answer->cpus[i].name);
	text = text_string(survey->reaches->arena, text_trim(buffer_text(&out)));
	buffer_release(&out);
	return text;
}

static void try_machine(struct survey *survey, const struct row *rows, size_t count)
{
	const struct detected old = detect(survey->versions[0], &survey->id);
	const struct detected new = detect(survey->versions[1], &survey->id);

	survey->steps += survey->row_count;
	for (size_t i = 0; i < count; i++)
		rows[i].reach->held[0] = rows[i].reach->held[1] = 0;
	for (size_t i = 0; i < count; i++)
		rows[i].reach->held[rows[i].side] |= rows[i].machines->is_fallback ? 1 : 2;
	for (size_t i = 0; i < count; i++) {
		const struct machines *machines = rows[i].machines;
		struct reach *reach = rows[i].reach;

		reach->rows_differ |= reach->held[0] != reach->held[1];
		/* A fallback is meant to give way. */
		if (reach->old || !machines->cpu || machines->is_fallback ||
		    is_among(&old, machines->cpu) == is_among(&new, machines->cpu))
			continue;
		reach->old = answer_text(survey, &old);
		reach->new = answer_text(survey, &new);
	}
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by EVCC_ID_FIELDS
static void try_values(struct survey *survey, uint32_t field, struct row *rows, size_t count)
{
	if (field == EVCC_ID_FIELDS) {
		try_machine(survey, rows, count);
		return;
	}
	for (uint64_t value = 0, end; survey->steps < MOST_STEPS; value = end + 1) {
		const uint64_t limit = id_field_limit(survey->id.kind, field);
		size_t held = 0;

		end = limit;
		for (size_t i = 0; i < count; i++) {
			const struct row row = rows[i];

			survey->steps += 1 + row.machines->ranges.count;
			if (allows(row.machines, field, value, &end)) {
				rows[i] = rows[held];
				rows[held++] = row;
			}
		}
		survey->id.fields[field] = value;
		if (held)
			try_values(survey, field + 1, rows, held);
		if (end == limit)
			break;
	}
}

/* The machines with the kind and name of one row. */
static void try_name(struct survey *survey, const struct machines *like, struct row *rows)
{
	/* A POWER platform and a PVR say nothing about each other, so most pairs do not exist. */
	const bool with_unnamed = like->kind != EVCC_ID_POWER;
	size_t held = 0;

	survey->id.kind = like->kind;
	snprintf(survey->id.name, sizeof(survey->id.name), "%.*s", TEXT_ARGS(like->name));
	survey->steps += survey->row_count;
	for (size_t i = 0; i < survey->row_count; i++) {
		const struct row row = rows[i];
		const struct text name = row.machines->name;

		if (row.machines->kind == like->kind &&
		    (name.length ? name.length == like->name.length &&
					   !strncasecmp(name.at, like->name.at, name.length)
				 : with_unnamed || !like->name.length)) {
			rows[i] = rows[held];
			rows[held++] = row;
		}
	}
	try_values(survey, 0, rows, held);
}

static const char *cpu_name(const struct machines *machines)
{
	return machines->cpu ? machines->cpu->name : "";
}

static bool same_row(const struct machines *a, const struct machines *b)
{
	for (size_t i = 0; a->ranges.count == b->ranges.count && i < a->ranges.count; i++) {
		const struct evcc_range *x = &a->ranges.items[i];
		const struct evcc_range *y = &b->ranges.items[i];

		if (x->field != y->field || x->low != y->low || x->high != y->high)
			return false;
	}
	return a->ranges.count == b->ranges.count && a->kind == b->kind &&
	       a->is_fallback == b->is_fallback && text_equal(a->name, b->name) &&
	       !strcmp(cpu_name(a), cpu_name(b));
}

static bool same_rows(const struct database *a, const struct database *b)
{
	for (size_t i = 0; a->machines.count == b->machines.count && i < a->machines.count; i++) {
		if (!same_row(&a->machines.items[i], &b->machines.items[i]))
			return false;
	}
	return a->machines.count == b->machines.count;
}

bool survey_machines(struct map *reaches, struct version *old, struct version *new)
{
	struct survey survey = {.versions = {old, new}, .reaches = reaches};
	struct map tried = {&survey.scratch, NULL};
	LIST(struct row) rows = {0};
	const uint32_t doubtful = old->job->doubtful_ids | new->job->doubtful_ids;
	struct row *shuffled;

	if (same_rows(&old->job->database, &new->job->database))
		return true;
	for (int side = 0; side < 2; side++) {
		const struct database *database = &survey.versions[side]->job->database;

		for (size_t i = 0; i < database->machines.count; i++) {
			const struct machines *machines = &database->machines.items[i];

			if (!(doubtful >> machines->kind & 1))
				*LIST_ADD(&survey.scratch, &rows) = (struct row){
					machines, reach_of(reaches, cpu_name(machines)), side};
		}
	}
	survey.row_count = rows.count;
	shuffled = arena_copy(&survey.scratch, rows.items, rows.count * sizeof(*shuffled));
	for (size_t i = 0; i < rows.count && survey.steps < MOST_STEPS; i++) {
		const struct machines *machines = rows.items[i].machines;
		const char *key = format_string(&survey.scratch, "%d %.*s", machines->kind,
						TEXT_ARGS(machines->name));

		if (!map_slot(&tried, text_of(key))->number++)
			try_name(&survey, machines, shuffled);
	}
	arena_release(&survey.scratch);
	return survey.steps < MOST_STEPS;
}
