#include "read/json/mapfile.h"
#include "core/number.h"
#include "read/lines.h"

#define MOST_ROWS 4096

enum column {
	COLUMN_ID,
	COLUMN_VERSION,
	COLUMN_PATH,
	COLUMN_TYPE,
	COLUMN_CORE_TYPE,
	COLUMN_NATIVE_MODEL,
	COLUMN_ROLE,
	COLUMNS
};

static void refuse(struct job *job, enum rule_id rule, struct text where, const char *problem,
		   const char *help)
{
	finding_help(
		&job->findings,
		report(&job->findings, rule, where, where, "'%.*s' %s", TEXT_ARGS(where), problem),
		"%s", help);
}

/* A spreadsheet may have put quotes around a cell, and must have if it holds a comma. */
static size_t split_cells(struct text line, struct text cells[COLUMNS])
{
	size_t count = 0;

	for (; count < COLUMNS && line.at; count++) {
		struct text quoted = text_trim(line);
		struct text rest;

		if (quoted.length > 1 && quoted.at[0] == '"' &&
		    text_has(text_after(quoted, 1), '"')) {
			line = text_after(quoted, 1);
			text_split(&line, '"', &cells[count]);
			text_split(&line, ',', &rest);
		} else {
			text_split(&line, ',', &cells[count]);
		}
		cells[count] = text_trim(cells[count]);
	}
	return count;
}

/* The path without empty and "." parts; perfmon starts its own with a slash. Null if unsafe. */
static const char *read_path(struct job *job, struct text cell)
{
	char *path = arena_take(&job->arena, cell.length + 1);
	const bool is_file = cell.length > 5 && text_is(text_after(cell, cell.length - 5), ".json");
	bool leaves = cell.at[0] == '/' && !is_file;
	struct text rest = cell;
	struct text part;
	size_t length = 0;

	while (text_split(&rest, '/', &part)) {
		leaves |= text_is(part, "..");
		if (!part.length || text_is(part, "."))
			continue;
		if (length)
			path[length++] = '/';
		memcpy(path + length, part.at, part.length);
		length += part.length;
	}
	if (leaves)
		refuse(job, RULE_UNSAFE_PATH, cell, "leads outside the tree",
		       "write it from the map file's directory, without '..'");
	return leaves ? NULL : path;
}

/* How perf spells an id of this kind, as advice. */
static const char *id_spelling(enum evcc_id_kind kind)
{
	static const char *const spellings[] = {
		[EVCC_ID_X86] =
			"an id is like GenuineIntel-6-5E-3: a decimal family, then upper-case "
			"hex with no leading zeros",
		[EVCC_ID_ARM] =
			"write one MIDR, such as 0x00000000410fd0c0, with variant and revision 0",
		[EVCC_ID_POWER] = "an id is like 0x004e0100: eight lower-case hex digits",
		[EVCC_ID_S390] =
			"write it as in ^IBM.856[12].*3\\.6.[[:xdigit:]]+$ or ^IBM.393[12].*$",
		[EVCC_ID_RISCV] =
			"an id is like 0x489-0x8000000000000007-0x0: lower-case hex with no "
			"leading zeros",
	};

	return spellings[kind];
}

/* The machines that the sound start of an unreadable id allows, as "GenuineIntel-6-" does. */
static void guess_id(struct arena *arena, const struct mapfile *map, struct map_row *row)
{
	int dashes = 0;

	LIST_ADD(arena, &row->guess);
	for (size_t i = 0; i < row->id.length && dashes < 3; i++) {
		struct id_sets sets = {0};

		if (row->id.at[i] != '-')
			continue;
		dashes++;
		if (ids_read(arena, map->kind,
			     text_of(format_string(arena, "%.*s-.+", (int)i, row->id.at)),
			     &sets) == PATTERN_SOUND &&
		    sets.count == 1)
			row->guess = sets;
	}
}

static void read_id(struct job *job, const struct mapfile *map, struct map_row *row)
{
	const enum pattern_verdict verdict = ids_read(&job->arena, map->kind, row->id, &row->sets);

	if (verdict == PATTERN_UNREADABLE) {
		refuse(job, RULE_BAD_PATTERN, row->id, "cannot be read as ranges of ids",
		       id_spelling(map->kind));
		guess_id(&job->arena, map, row);
	} else if (verdict == PATTERN_DEAD)
		refuse(job, RULE_DEAD_MAP_ROW, row->id,
		       row->sets.count ? "has an alternative that matches no id" : "matches no id",
		       id_spelling(map->kind));
}

/* An id with 0 in a hybrid's field asks for every kind of core. */
static void add_core_test(struct job *job, struct map_row *row, size_t field, struct text cell)
{
	uint64_t value;

	if (!evcc_read_number(cell.at, cell.length, &value)) {
		refuse(job, RULE_BAD_NUMBER, cell, "is not a number",
		       "a hybridcore row ends as in: hybridcore,0x20,0x000001,Atom");
		return;
	}
	for (size_t i = 0; i < row->sets.count; i++) {
		struct ranges *ranges = &row->sets.items[i].fields[field];

		ranges_add(&job->arena, ranges, 0, 0);
		ranges_add(&job->arena, ranges, value, value);
		ranges_tidy(ranges, UINT64_MAX);
	}
}

static void read_role(struct job *job, struct map_row *row, const struct text cells[COLUMNS])
{
	static const char *const roles[CORE_KINDS] = {"", "Atom", "Core", "LowPower_Atom"};

	add_core_test(job, row, EVCC_X86_CORE_TYPE, cells[COLUMN_CORE_TYPE]);
	add_core_test(job, row, EVCC_X86_NATIVE_MODEL, cells[COLUMN_NATIVE_MODEL]);
	for (enum core_kind kind = CORE_ATOM; kind < CORE_KINDS; kind++) {
		if (text_is(cells[COLUMN_ROLE], roles[kind]))
			row->kind = kind;
	}
	if (!row->kind)
		refuse(job, RULE_BAD_VALUE, cells[COLUMN_ROLE], "is not a kind of core",
		       "the kinds are Core, Atom and LowPower_Atom");
}

/* Columns go by their place, as they do for perf, so a header must not say otherwise. */
static bool header_is_sound(struct job *job, struct text line)
{
	static const char *const titles[COLUMNS] = {"Family-model",  "Version",   "Filename",
						    "EventType",     "Core Type", "Native Model ID",
						    "Core Role Name"};
	struct text cells[COLUMNS] = {{0}};
	const size_t count = split_cells(line, cells);

	if (count == 1 && (text_has(line, ';') || text_has(line, '\t'))) {
		refuse(job, RULE_SYNTAX, line, "has no commas",
		       "save the file with commas between columns, not semicolons or tabs");
		return false;
	}
	for (size_t i = 0; i < count; i++) {
		for (size_t j = 0; j < COLUMNS; j++) {
			if (i == j || !text_is(cells[i], titles[j]))
				continue;
			refuse(job, RULE_SYNTAX, cells[i], "is in the wrong column",
			       "the columns start: Family-model,Version,Filename,EventType");
			return false;
		}
	}
	return true;
}

static void read_row(struct job *job, struct mapfile *map, struct text line)
{
	struct text cells[COLUMNS] = {{0}};
	const size_t count = split_cells(line, cells);
	const struct text type = cells[COLUMN_TYPE];
	const bool is_hybrid = text_is(type, "hybridcore");
	struct map_row row = {.id = cells[COLUMN_ID], .path_at = cells[COLUMN_PATH]};

	if (text_is(row.path_at, "Filename") || (!row.id.length && !row.path_at.length))
		return;
	if (count < (is_hybrid ? COLUMNS : COLUMN_CORE_TYPE) || !row.id.length ||
	    !row.path_at.length) {
		refuse(job, RULE_SYNTAX, line, "lacks a column",
		       is_hybrid ? "a hybridcore row ends as in: hybridcore,0x20,0x000001,Atom"
				 : "a row is an id, a version, a path and a type, with commas "
				   "between");
		return;
	}
	row.path = read_path(job, row.path_at);
	if (!row.path)
		return;
	/* A directory's type means nothing to perf, which takes each row for a CPU. */
	row.is_core = is_hybrid || text_is(type, "core") || !strstr(row.path, ".json");
	row.has_names = text_is(type, "uncore") || text_is(type, "uncore experimental") ||
			text_is(type, "metrics");
	if (row.is_core && map->has_ids)
		read_id(job, map, &row);
	if (is_hybrid)
		read_role(job, &row, cells);
	*LIST_ADD(&job->arena, &map->rows) = row;
}

static void read_rows(struct job *job, struct mapfile *map)
{
	const char *at = map->source->bytes + map->source->start;
	size_t weight = 0;

	if (!lines_fit(&job->findings, map->source))
		return;
	while (*at && !findings_flooded(&job->findings)) {
		const struct text line = {at, strcspn(at, "\r\n")};
		const struct text trimmed = text_trim(line);
		const size_t before = map->rows.count;

		at += line.length + strspn(at + line.length, "\r\n");
		if (!trimmed.length || trimmed.at[0] == '#')
			continue;
		if (!before && !header_is_sound(job, trimmed))
			return;
		/* perf skips the first line as a heading. One with commas may be a row, and is
		 * read. */
		if (line.at != source_start(map->source).at || text_has(line, ','))
			read_row(job, map, trimmed);
		if (map->rows.count > before) {
			const struct id_sets *sets = &map->rows.items[before].sets;

			weight += (sets->count ? sets->count : 1) + sets->cost / 32;
		}
		/* Rows are compared with each other, so there must not be too many. */
		if (weight > MOST_ROWS) {
			refuse(job, RULE_OVER_LIMIT, trimmed,
			       "is past the limit of 4,096 rows for a map file",
			       "a long pattern counts as several; use fewer or simpler ones");
			return;
		}
	}
}

void mapfile_read(struct job *job, struct mapfile *map)
{
	const size_t faults = job_loose_faults(job);

	read_rows(job, map);
	map->is_faulty = job_place_faults(job, faults);
	job->doubtful_ids |= (uint32_t)map->is_faulty << map->kind;
}
