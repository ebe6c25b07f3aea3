/* From a map file's rows to the database's machines. The first row that matches wins. */
#include "json/read/mapfile.h"

static bool is_compiled(const struct map_row *row)
{
	return row->cpu || row->hybrid;
}

static bool row_overlaps(const struct map_row *row, const struct id_set *set)
{
	for (size_t i = 0; i < row->sets.count; i++) {
		if (id_sets_overlap(&row->sets.items[i], set))
			return true;
	}
	return false;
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
		if (row_overlaps(later, &row->sets.items[i]))
			return true;
	}
	return false;
}

/* A catch-all must not take the machines of an earlier row whose id is unreadable. */
static bool is_in_doubt(const struct mapfile *map, const struct map_row *row,
			const struct id_set *set)
{
	const bool is_open_ended = text_has(row->id, '+') || text_has(row->id, '*') ||
				   text_has(row->id, '{') || text_has(row->id, ':');

	for (const struct map_row *earlier = map->rows.items; map->is_faulty && earlier < row;
	     earlier++) {
		struct id_set guess;

		if (!earlier->guess.count)
			continue;
		guess = earlier->guess.items[0];
		guess.name = guess.name.length ? guess.name : set->name;
		if (id_sets_overlap(&guess, set) &&
		    (is_open_ended || id_set_is_covered(map->kind, &guess, &set, 1)))
			return true;
	}
	return false;
}

static void add_range(struct job *job, struct machines *machines, uint32_t field, uint64_t low,
		      uint64_t high)
{
	*LIST_ADD(&job->arena, &machines->ranges) = (struct evcc_range){low, high, field};
}

/* Linux has one row for all kinds of core. An id with 0 in these fields asks for every kind. */
static void add_kind_tests(struct job *job, struct machines *machines, const struct map_row *row,
			   const struct core_kind *kind)
{
	const struct core_kind *narrow = row->narrow_kind;

	add_range(job, machines, EVCC_X86_CORE_TYPE, 0, 0);
	add_range(job, machines, EVCC_X86_CORE_TYPE, kind->core_type, kind->core_type);
	if (kind->native_model) {
		add_range(job, machines, EVCC_X86_NATIVE_MODEL, 0, 0);
		add_range(job, machines, EVCC_X86_NATIVE_MODEL, kind->native_model,
			  kind->native_model);
	} else if (narrow && narrow->core_type == kind->core_type) {
		add_range(job, machines, EVCC_X86_NATIVE_MODEL, 0, narrow->native_model - 1);
		add_range(job, machines, EVCC_X86_NATIVE_MODEL, narrow->native_model + 1,
			  UINT64_MAX);
	}
}

static void add_set(struct job *job, const struct mapfile *map, const struct map_row *row,
		    const struct id_set *set, const struct cpu *cpu)
{
	struct machines *machines = LIST_ADD(&job->arena, &job->database.machines);

	machines->where = row->id;
	machines->cpu = cpu;
	machines->kind = map->kind;
	machines->name = set->name;
	for (uint32_t field = 0; field < EVCC_ID_FIELDS; field++) {
		const struct ranges *ranges = &set->fields[field];

		for (size_t i = 0; i < ranges->count; i++)
			add_range(job, machines, field, ranges->items[i].low,
				  ranges->items[i].high);
	}
	if (cpu && row->hybrid && map->kind == EVCC_ID_X86)
		add_kind_tests(job, machines, row, core_kind_of_pmu(text_of(cpu->pmu)));
}

static void add_row(struct job *job, const struct mapfile *map, const struct map_row *row)
{
	for (size_t i = 0; i < row->sets.count; i++) {
		if (is_in_doubt(map, row, &row->sets.items[i]))
			continue;
		if (row->cpu)
			add_set(job, map, row, &row->sets.items[i], row->cpu);
		for (size_t j = 0; row->hybrid && j < row->hybrid->cpus.count; j++)
			add_set(job, map, row, &row->sets.items[i], row->hybrid->cpus.items[j]);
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
				add_set(job, map, &rows[j], &rows[j].sets.items[k], NULL);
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
		const struct id_set *set = &row->sets.items[i];
		LIST(const struct id_set *) others = {0};

		for (const struct map_row *earlier = map->rows.items; earlier < row; earlier++) {
			for (size_t j = 0; j < earlier->sets.count; j++) {
				if (!id_sets_overlap(set, &earlier->sets.items[j]))
					continue;
				*LIST_ADD(&scratch, &others) = &earlier->sets.items[j];
				first = first ? first : earlier;
			}
		}
		is_covered = id_set_is_covered(map->kind, set, others.items, others.count);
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
