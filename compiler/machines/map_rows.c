#include "machines/map_rows.h"
#include "machines/sets.h"

void map_row_guess(struct arena *arena, struct mapfile *map, struct map_row *row)
{
	int dashes = 0;

	row->guess = arena_copy(arena, &(struct machines){.kind = map->kind}, sizeof(*row->guess));
	for (size_t i = 0; i < row->id.length && dashes < 3; i++) {
		struct pattern_sets sets = {0};
		struct text start;

		if (row->id.at[i] != '-')
			continue;
		dashes++;
		start = text_of(format_string(arena, "%.*s-.+", (int)i, row->id.at));
		if (id_pattern_read(arena, map->kind, &map->pads_models, start, &sets) ==
			    PATTERN_SOUND &&
		    sets.count == 1)
			row->guess = sets.items;
		row->sets.cost += sets.cost;
	}
}

static bool is_compiled(const struct map_row *row)
{
	return row->cpu || row->hybrid;
}

static bool sets_overlap(const struct machines *a, const struct machines *b)
{
	uint64_t fields[EVCC_ID_FIELDS];

	return machines_intersect(a, b, fields) && text_equal(a->name, b->name);
}

/*
 * Whether a row with tables left out must be there, with no table, to keep its machines from a
 * later row. Rows for different kinds of core stand side by side, not one in front of another.
 */
static bool stands_in_front(const struct map_row *row, const struct map_row *later)
{
	if (row->cpu || (row->kind && later->kind && row->kind != later->kind))
		return false;
	for (size_t i = 0; i < row->sets.count; i++) {
		for (size_t j = 0; j < later->sets.count; j++) {
			if (sets_overlap(&row->sets.items[i], &later->sets.items[j]))
				return true;
		}
	}
	return false;
}

/* Whether a set is a catch-all that could take the machines of an earlier, unreadable row. */
static bool is_in_doubt(const struct mapfile *map, const struct map_row *row,
			const struct machines *set)
{
	const bool is_open_ended = text_has(row->id, '+') || text_has(row->id, '*') ||
				   text_has(row->id, '{') || text_has(row->id, ':');

	for (const struct map_row *earlier = map->rows.items; map->is_faulty && earlier < row;
	     earlier++) {
		struct machines guess;

		if (!earlier->guess)
			continue;
		guess = *earlier->guess;
		guess.name = guess.name.length ? guess.name : set->name;
		if (sets_overlap(&guess, set) &&
		    (is_open_ended || machines_are_covered(&guess, &set, 1)))
			return true;
	}
	return false;
}

void add_core_test(struct arena *arena, struct machines *set, size_t field, uint64_t value)
{
	ranges_add(arena, &set->fields[field], 0, 0);
	ranges_add(arena, &set->fields[field], value, value);
	ranges_tidy(&set->fields[field]);
}

/* Linux has one row for all kinds of core, so each kind's set gets tests of its own. */
static void add_kind_tests(struct arena *arena, struct machines *set, const struct map_row *row,
			   const struct core_kind *kind)
{
	const struct core_kind *narrow = row->narrow_kind;
	struct ranges *types = &set->fields[EVCC_X86_CORE_TYPE];
	struct ranges *models = &set->fields[EVCC_X86_NATIVE_MODEL];

	/* The ranges are still the row's. A list with no room left is copied when it grows. */
	types->capacity = types->count;
	models->capacity = models->count;
	add_core_test(arena, set, EVCC_X86_CORE_TYPE, kind->core_type);
	if (kind->native_model) {
		add_core_test(arena, set, EVCC_X86_NATIVE_MODEL, kind->native_model);
	} else if (narrow && narrow->core_type == kind->core_type) {
		ranges_add(arena, models, 0, narrow->native_model - 1);
		ranges_add(arena, models, narrow->native_model + 1, UINT64_MAX);
		ranges_tidy(models);
	}
}

static void add_machines(struct job *job, const struct map_row *row, const struct machines *set,
			 const struct cpu *cpu)
{
	struct machines *added = LIST_ADD(&job->arena, &job->database.machines);

	*added = *set;
	added->cpu = cpu;
	added->row = row->id;
	if (cpu && row->hybrid && set->kind == EVCC_ID_X86)
		add_kind_tests(&job->arena, added, row, core_kind_of_pmu(text_of(cpu->pmu)));
}

static void add_row(struct job *job, const struct mapfile *map, const struct map_row *row)
{
	for (size_t i = 0; i < row->sets.count; i++) {
		if (is_in_doubt(map, row, &row->sets.items[i]))
			continue;
		if (row->cpu)
			add_machines(job, row, &row->sets.items[i], row->cpu);
		for (size_t j = 0; row->hybrid && j < row->hybrid->cpus.count; j++)
			add_machines(job, row, &row->sets.items[i], row->hybrid->cpus.items[j]);
	}
}

void mapfile_add_machines(struct job *job, const struct mapfile *map)
{
	const size_t first = job->database.machines.count;
	const struct map_row *rows = map->rows.items;
	bool *blocks = NEW_ARRAY(&job->arena, bool, map->rows.count);

	for (size_t i = 0; i < map->rows.count; i++) {
		if (!is_compiled(&rows[i]))
			continue;
		/* A row with no table ends the search, so it comes as late as it can. */
		for (size_t j = 0; j < i; j++) {
			if (blocks[j] || !stands_in_front(&rows[j], &rows[i]))
				continue;
			blocks[j] = true;
			for (size_t k = 0; k < rows[j].sets.count; k++)
				add_machines(job, &rows[j], &rows[j].sets.items[k], NULL);
		}
		add_row(job, map, &rows[i]);
	}
	/* No other map file starts at this index, and it does not depend on what else was read. */
	for (size_t i = first; i < job->database.machines.count; i++)
		job->database.machines.items[i].map_file = (uint32_t)first + 1;
}

/* The first earlier row that takes some of this one's machines, if together they take them all. */
static const struct map_row *find_shadow(const struct mapfile *map, const struct map_row *row)
{
	const struct map_row *first = NULL;
	struct arena scratch = {0};
	bool is_covered = true;

	for (size_t i = 0; is_covered && i < row->sets.count; i++) {
		const struct machines *set = &row->sets.items[i];
		LIST(const struct machines *) others = {0};

		for (const struct map_row *earlier = map->rows.items; earlier < row; earlier++) {
			for (size_t j = 0; j < earlier->sets.count; j++) {
				if (!sets_overlap(set, &earlier->sets.items[j]))
					continue;
				*LIST_ADD(&scratch, &others) = &earlier->sets.items[j];
				first = first ? first : earlier;
			}
		}
		is_covered = machines_are_covered(set, others.items, others.count);
	}
	arena_release(&scratch);
	return is_covered ? first : NULL;
}

void mapfile_check_order(struct job *job, const struct mapfile *map)
{
	for (size_t i = 0; i < map->rows.count; i++) {
		const struct map_row *row = &map->rows.items[i];
		const struct map_row *shadow = find_shadow(map, row);
		struct finding *finding;

		if (!shadow || (row->is_present && !is_compiled(row)))
			continue;
		finding = report(&job->findings, RULE_DEAD_MAP_ROW, row->id, row->id,
				 "'%.*s' never matches: earlier rows take all of its ids",
				 TEXT_ARGS(row->id));
		finding_note(&job->findings, finding, shadow->id, "this row comes first");
		finding_help(&job->findings, finding, "move it up, or remove it");
	}
}
