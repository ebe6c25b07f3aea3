/* The text of mapfile.csv, of Linux or of perfmon. */
#include "base/path.h"
#include "core/number.h"
#include "input/text_checks.h"
#include "machines/sets.h"
#include "json/load/model.h"

#define MOST_ROWS 4096
#define HYBRID_HELP "a hybridcore row ends as in: hybridcore,0x20,0x000001,Atom"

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

struct reading {
	struct job *job;
	struct mapfile *map;
	struct text line;
	size_t shift;        /* by how many columns the line's type stands too far to the right */
	bool has_late_title; /* one is a slip; more are rubbish, and are refused as rows */
};

/* A stray comma or a no-break space is named instead of whatever follows from it. */
static void refuse(const struct reading *reading, enum rule_id rule, struct text where,
		   const char *problem, const char *help)
{
	struct findings *findings = &reading->job->findings;
	const enum rule_id cause = rules[rule].level == LEVEL_FATAL ? RULE_SYNTAX : rule;

	if (report_no_break_space(findings, cause, where))
		return;
	if (reading->shift) {
		const bool is_joined = reading->shift == COLUMN_TYPE;

		rule = cause == RULE_SYNTAX ? cause : RULE_ODD_MAP_ROW;
		where = reading->line;
		problem = is_joined ? "has another row on its line"
				    : "has a stray comma, which moves the columns after it";
		help = is_joined ? "start a new line after the type"
				 : "remove it, or put quotes around a cell that needs one";
	}
	finding_help(findings,
		     report(findings, rule, where, where, "'%.*s' %s", TEXT_ARGS(where), problem),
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
static const char *read_path(const struct reading *reading, struct text cell)
{
	char *path = arena_take(&reading->job->arena, cell.length + 1);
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
		refuse(reading, RULE_UNSAFE_PATH, cell, "leads outside the tree",
		       "write it from the map file's directory, without '..'");
	return leaves ? NULL : path;
}

static void read_id(const struct reading *reading, struct map_row *row)
{
	struct arena *arena = &reading->job->arena;
	struct mapfile *map = reading->map;
	const enum pattern_verdict verdict =
		id_pattern_read(arena, map->kind, &map->pads_models, row->id, &row->sets);

	if (verdict == PATTERN_UNREADABLE) {
		refuse(reading, RULE_BAD_PATTERN, row->id, "cannot be read as ranges of ids",
		       id_kinds[map->kind].pattern_help);
		map_row_guess(arena, map, row);
	} else if (verdict == PATTERN_DEAD)
		refuse(reading, RULE_DEAD_MAP_ROW, row->id,
		       row->sets.count ? "has an alternative that matches no id" : "matches no id",
		       id_kinds[map->kind].pattern_help);
	for (size_t i = 0; verdict == PATTERN_SOUND && i < row->sets.count; i++) {
		const struct text vendor = row->sets.items[i].name;

		if (map->kind == EVCC_ID_X86 && vendor.length && !is_x86_vendor(vendor))
			refuse(reading, RULE_DEAD_MAP_ROW, row->id,
			       "names no vendor that CPUID gives", X86_VENDOR_HELP);
	}
}

static void read_core_test(const struct reading *reading, struct map_row *row, size_t field,
			   struct text cell)
{
	uint64_t value;

	if (!evcc_read_number(cell.at, cell.length, &value)) {
		refuse(reading, RULE_BAD_NUMBER, cell, "is not a number", HYBRID_HELP);
		return;
	}
	for (size_t i = 0; i < row->sets.count; i++)
		add_core_test(&reading->job->arena, &row->sets.items[i], field, value);
}

static void read_role(const struct reading *reading, struct map_row *row,
		      const struct text cells[COLUMNS])
{
	read_core_test(reading, row, EVCC_X86_CORE_TYPE, cells[COLUMN_CORE_TYPE]);
	read_core_test(reading, row, EVCC_X86_NATIVE_MODEL, cells[COLUMN_NATIVE_MODEL]);
	row->kind = core_kind_of_role(cells[COLUMN_ROLE]);
	if (!row->kind)
		refuse(reading, RULE_BAD_VALUE, cells[COLUMN_ROLE], "is not a kind of core",
		       "the kinds are Core, Atom and LowPower_Atom");
}

/* Columns go by their place, as they do for perf, so a header must not say otherwise. */
static bool header_is_sound(const struct reading *reading)
{
	const struct text line = reading->line;
	static const char *const titles[COLUMNS] = {"Family-model",  "Version",   "Filename",
						    "EventType",     "Core Type", "Native Model ID",
						    "Core Role Name"};
	struct text cells[COLUMNS] = {{0}};
	const size_t count = split_cells(line, cells);

	if (count == 1 && (text_has(line, ';') || text_has(line, '\t'))) {
		refuse(reading, RULE_SYNTAX, line, "has no commas",
		       "save the file with commas between columns, not semicolons or tabs");
		return false;
	}
	for (size_t i = 0; i < count; i++) {
		for (size_t j = 0; j < COLUMNS; j++) {
			if (i == j || !text_is(cells[i], titles[j]))
				continue;
			refuse(reading, RULE_SYNTAX, cells[i],
			       i > j && !cells[i - 1].length
				       ? "follows a stray comma in the title row"
				       : "is in the wrong column of the title row",
			       "the columns start: Family-model,Version,Filename,EventType");
			return false;
		}
	}
	return true;
}

static bool has_names(struct text type)
{
	return text_is(type, "uncore") || text_is(type, "uncore experimental") ||
	       text_is(type, "metrics");
}

static bool is_type(struct text type)
{
	return has_names(type) || text_is(type, "core") || text_is(type, "hybridcore") ||
	       text_is(type, "offcore") || text_is(type, "fp_arith_inst") ||
	       text_is(type, "retire latency");
}

bool is_core_file(const char *path)
{
	return strstr(path_name(path), "_core") && !strstr(path_name(path), "_metrics");
}

/* Every id has a digit or is a pattern, and none has a space. */
static bool is_title(struct text id)
{
	bool may_be_id = false;

	for (size_t i = 0; i < id.length; i++)
		may_be_id |= strchr("0123456789*+[", id.at[i]) != NULL;
	return id.length && (!may_be_id || text_has(id, ' '));
}

/* Whether a row is a CPU's. A misspelt type does not hide a file that is named as one. */
static bool read_type(const struct reading *reading, struct text type, const char *path)
{
	/* A directory's type means nothing to perf, which takes each row for a CPU. */
	const bool is_core = !strstr(path, ".json") || is_within(type, text_of("core"), 1) ||
			     is_within(type, text_of("hybridcore"), 2) ||
			     (!is_type(type) && is_core_file(path));

	/* Intel adds types for new kinds of file, which are no mistake. */
	if (!is_type(type) && (is_core || reading->shift || is_within(type, text_of("uncore"), 1) ||
			       is_within(type, text_of("metrics"), 1)))
		refuse(reading, RULE_ODD_MAP_ROW, type, "is not a type of row",
		       "write core, hybridcore, uncore or metrics, and end the line");
	return is_core;
}

/* Returns false if it is no row. A faulty one leads to no table, but still has its machines. */
static bool read_row(struct reading *reading, bool is_first, struct map_row *row)
{
	struct text cells[COLUMNS] = {{0}};
	const size_t count = split_cells(reading->line, cells);
	const struct text type = cells[COLUMN_TYPE];
	const bool is_hybrid =
		text_is(type, "hybridcore") || (!is_type(type) && cells[COLUMN_ROLE].length &&
						is_within(type, text_of("hybridcore"), 2));
	const char *path = NULL;

	*row = (struct map_row){.id = cells[COLUMN_ID], .path_at = cells[COLUMN_PATH], .path = "/"};
	for (size_t i = COLUMN_TYPE + 1; !is_type(type) && i < count; i++)
		reading->shift = is_type(cells[i]) ? i - COLUMN_TYPE : reading->shift;
	if (text_is(row->path_at, "Filename") || (!row->id.length && !row->path_at.length))
		return false;
	if (!is_type(type) && !reading->shift && !reading->map->rows.count &&
	    !reading->has_late_title && is_title(row->id)) {
		/* perf skips the first line, whatever it says. */
		reading->has_late_title = !is_first;
		if (!is_first)
			refuse(reading, RULE_ODD_MAP_ROW, reading->line,
			       "is a title row, and not the first line",
			       "start it with # to make it a comment");
		return false;
	}
	if (count < (is_hybrid ? COLUMNS : COLUMN_CORE_TYPE) || !row->id.length ||
	    !row->path_at.length)
		refuse(reading, RULE_SYNTAX, reading->line, "lacks a column",
		       is_hybrid ? HYBRID_HELP
				 : "a row is an id, a version, a path and a type, with commas "
				   "between");
	else
		path = read_path(reading, row->path_at);
	if (!path) {
		/* Nothing more is said about the line, so its id is read in silence. */
		if (!has_names(type) && reading->map->has_ids &&
		    id_pattern_read(&reading->job->arena, reading->map->kind,
				    &reading->map->pads_models, row->id,
				    &row->sets) != PATTERN_SOUND)
			map_row_guess(&reading->job->arena, reading->map, row);
		row->is_present = true;
		return true;
	}
	row->is_core = read_type(reading, type, path);
	row->has_names = has_names(type);
	row->has_metrics = text_is(type, "metrics");
	if (row->is_core && reading->map->has_ids)
		read_id(reading, row);
	if (is_hybrid)
		read_role(reading, row, cells);
	/* Without its kind of core, the table would be taken for the whole machine's. */
	row->is_present = is_hybrid && !row->kind;
	row->path = row->is_present ? row->path : path;
	return true;
}

static void read_rows(struct job *job, struct mapfile *map)
{
	const char *start = map->source->bytes + map->source->start;
	struct reading state = {.job = job, .map = map};
	size_t weight = 0;

	for (const char *at = start; *at && !findings_flooded(&job->findings);) {
		const struct text line = {at, strcspn(at, "\r\n")};
		const bool is_first = at == start;
		struct map_row row;

		state.line = text_trim(line);
		state.shift = 0;
		at += line.length + strspn(at + line.length, "\r\n");
		if (!state.line.length || state.line.at[0] == '#')
			continue;
		if (!map->rows.count && !header_is_sound(&state))
			return;
		/* perf skips the first line as a heading. One with commas may be a row. */
		if ((is_first && !text_has(line, ',')) || !read_row(&state, is_first, &row))
			continue;
		*LIST_ADD(&job->arena, &map->rows) = row;
		weight += (row.sets.count ? row.sets.count : 1) + row.sets.cost / 32;
		/* Rows are compared with each other, so there must not be too many. */
		if (weight > MOST_ROWS) {
			state.shift = 0;
			refuse(&state, RULE_OVER_LIMIT, state.line,
			       "is past the limit of 4,096 rows for a map file",
			       "a long pattern counts as several; use fewer or simpler ones");
			return;
		}
	}
}

void mapfile_read(struct job *job, struct mapfile *map)
{
	const size_t faults = job_loose_faults(job);

	if (lines_fit(&job->findings, map->source))
		read_rows(job, map);
	map->is_faulty = job_place_faults(job, faults);
	job->doubtful_ids |= (uint32_t)map->is_faulty << map->kind;
}
