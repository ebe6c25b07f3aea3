#include "base/limits.h"
#include "json/load/loaders.h"

struct perfmon_tree {
	const struct tree *tree;
	struct json_reader reader;
	struct mapfile map;
	struct map names; /* of CPUs: from each that is taken to its file's path */
};

const char *perfmon_cpu_name(struct arena *arena, const char *path)
{
	char *name =
		to_lower_case(format_string(arena, "intel/%s", path_stem(arena, path, ".json")));
	char *end = strstr(name, "_core");

	/* Older releases put the version last, as in skylake_core_v59.json. */
	if (end && (!end[5] || !strncmp(end + 5, "_v", 2)))
		*end = '\0';
	return name;
}

/*
 * No key in a file says which kind of core it is for, so without a map row only a name such as
 * alderlake_gracemont does. Taken for a whole CPU, its codes would go to the big cores.
 */
static const struct core_kind *kind_by_codename(const char *name)
{
	const struct core_kind *found = NULL;

	for (const struct core_kind *kind = core_kinds; strchr(name, '_') && kind->pmu; kind++) {
		for (size_t i = 0; i < COUNT_OF(kind->codenames) && kind->codenames[i]; i++)
			found = path_has_suffix(name, kind->codenames[i]) ? kind : found;
	}
	return found;
}

/* "intel/alderlake" for intel/alderlake_goldencove and intel/alderlake_gracemont. */
static const char *hybrid_name(struct arena *arena, const char *name)
{
	const char *end = strrchr(name, '_');

	return end ? text_string(arena, (struct text){name, (size_t)(end - name)}) : name;
}

/* Files for different kinds of core are one model if they share its name or their rows' id. */
static struct model *find_hybrid(struct json_reader *reader, const char *cpu_name,
				 const struct core_kind *kind, struct text id)
{
	struct arena *arena = reader->hybrids.arena = &reader->job->arena;
	const char *name = hybrid_name(arena, cpu_name);
	union map_value *by_name = map_slot(&reader->hybrids, text_of(name));
	union map_value *by_id = id.length ? map_slot(&reader->hybrids, id) : by_name;
	struct model *model = by_name->pointer ? by_name->pointer : by_id->pointer;

	for (size_t i = 0; model && i < model->cpus.count; i++) {
		if (model->cpus.items[i]->pmu == kind->pmu)
			model = NULL;
	}
	return by_name->pointer = by_id->pointer = model ? model : job_new_model(reader->job, name);
}

/* `kind` is null unless the CPU is part of a hybrid, and `id` is empty unless it has a map row. */
static struct model_reading start_reading(struct json_reader *reader, const char *name,
					  const struct core_kind *kind, struct text id)
{
	return (struct model_reading){
		.reader = reader,
		.name = name,
		.format = FORMAT_PERFMON,
		.pmu = &intel_pmu,
		.model = kind ? find_hybrid(reader, name, kind, id) : NULL,
		.file_kind = kind,
	};
}

void load_lone_perfmon(struct json_reader *reader, const struct source *source, const char *name)
{
	struct model_reading reading =
		start_reading(reader, name, kind_by_codename(name), (struct text){0});

	model_read(&reading, source);
	model_finish(&reading);
}

/* The first row that names a file; one for a hybrid if there is any. Marks them as present. */
static const struct map_row *find_row(struct perfmon_tree *from, const char *path)
{
	const struct map_row *best = NULL;

	for (size_t i = 0; i < from->map.rows.count; i++) {
		struct map_row *row = &from->map.rows.items[i];

		if (strcmp(row->path, path) != 0)
			continue;
		row->is_present = true;
		if (!best || (row->kind && !best->kind))
			best = row;
	}
	return best;
}

/* A hybrid's metrics are for the kind of core in the file's name: LAKE_metrics_lioncove_core. */
static const char *pmu_of_metrics(struct arena *arena, const char *path)
{
	const struct core_kind *kind = kind_by_codename(perfmon_cpu_name(arena, path));

	return kind ? kind->pmu : NULL;
}

static void read_rows(struct perfmon_tree *from, const struct map_row *core,
		      struct model_reading *reading, bool are_metrics)
{
	struct arena *arena = &from->tree->job->arena;
	struct map seen = {arena, NULL};

	for (size_t i = 0; i < from->map.rows.count; i++) {
		const struct map_row *row = &from->map.rows.items[i];
		const struct source *source;

		if (!row->has_names || row->has_metrics != are_metrics ||
		    !text_equal(row->id, core->id) ||
		    map_slot(&seen, text_of(row->path))->number++ ||
		    !tree_has(from->tree, row->path))
			continue;
		reading->metric_pmu = core->kind ? pmu_of_metrics(arena, row->path) : NULL;
		source = tree_read(from->tree, row->path, row->path_at);
		if (source)
			model_read(reading, source);
	}
}

/* Read the same machine's files of uncore events, and then its metrics, which build on them. */
static void read_companions(struct perfmon_tree *from, const struct map_row *core,
			    struct model_reading *reading)
{
	const struct model *model = reading->model;

	/* A hybrid's first CPU has read them. The others do so again only to share a fault. */
	if (model->cpus.count && !job_is_faulty(from->tree->job, model->cpus.items[0]))
		return;
	reading->reads_no_core = true;
	read_rows(from, core, reading, false);
	read_rows(from, core, reading, true);
}

static bool take_name(struct perfmon_tree *from, const char *name, const char *path)
{
	union map_value *slot = map_slot(&from->names, text_of(name));

	if (!slot->constant)
		slot->constant = path;
	return !strcmp(slot->constant, path);
}

/* Of the files in INPUT that would share a name, the one in the first row keeps it. */
static void reserve_names(struct perfmon_tree *from)
{
	const struct tree *tree = from->tree;

	for (size_t i = 0; i < from->map.rows.count; i++) {
		const struct map_row *row = &from->map.rows.items[i];

		if (row->is_core && (!tree->below[0] || path_below(row->path, tree->below)) &&
		    tree_has(tree, row->path))
			take_name(from, perfmon_cpu_name(&tree->job->arena, row->path), row->path);
	}
}

/* A file whose name is taken adds its top directory (knightslanding-knm), or goes by its path. */
static const char *name_of(struct perfmon_tree *from, const char *path)
{
	struct arena *arena = &from->tree->job->arena;
	const char *name = perfmon_cpu_name(arena, path);

	if (take_name(from, name, path))
		return name;
	name = to_lower_case(format_string(arena, "%s-%.*s", name, (int)strcspn(path, "/"), path));
	return take_name(from, name, path) ? name : path_join(arena, "intel", path);
}

static void load_file(struct perfmon_tree *from, const char *path, const struct map_row *row)
{
	struct job *job = from->tree->job;
	const char *name = name_of(from, path);
	const struct core_kind *kind =
		row ? row->kind : kind_by_codename(perfmon_cpu_name(&job->arena, path));
	const size_t faults = job_loose_faults(job);
	struct model_reading reading;
	const struct source *source;

	if (!job_wants_cpu(job, name, row && kind ? hybrid_name(&job->arena, name) : NULL,
			   CHOICE_MARK))
		return;
	reading = start_reading(&from->reader, name, kind, row ? row->id : (struct text){0});
	reading.is_chosen = true;
	source = job->census ? NULL : tree_read(from->tree, path, (struct text){0});
	if (source)
		model_read(&reading, source);
	if (source && row && row->is_core && from->tree->is_directory)
		read_companions(from, row, &reading);
	if (job->census)
		model_stand_in(&reading);
	else
		model_finish(&reading);
	/* The row says which PMU a CPU is, so a CPU shares the fault of its row. */
	job->findings.faults += from->map.is_faulty && !row;
	job_blame_cpu(job, name, faults);
	if (source && !row)
		report_unmapped(job, &from->map, reading.where, name,
				format_string(&job->arena, "/%s", path));
	for (size_t i = 0; i < from->map.rows.count; i++) {
		if (!strcmp(from->map.rows.items[i].path, path))
			from->map.rows.items[i].cpu = reading.only_cpu;
	}
}

void keep_unused(const struct tree *tree, const struct tree_item *item)
{
	if (tree->job->keeps_records && is_json_file(item) && !job_names_cpus(tree->job))
		job_keep_file(tree->job, item->path, tree_read(tree, item->path, (struct text){0}),
			      path_has_suffix(item->name, "metricgroups.json") ? KEPT_GROUPS
									       : KEPT_UNUSED);
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by LIMIT_DIRECTORY_DEPTH
static bool walk(struct perfmon_tree *from, const char *directory, int depth_left)
{
	const struct listing listing = tree_list(from->tree, directory);
	/* An older version may lie beside a file, so one with a version needs a row, if those are
	 * sound. */
	const char *ending = from->map.is_faulty ? ".json" : "_core.json";
	bool found = false;

	for (size_t i = 0; i < listing.count && !findings_flooded(&from->tree->job->findings);
	     i++) {
		const struct tree_item *item = &listing.items[i];
		const struct map_row *row = is_json_file(item) ? find_row(from, item->path) : NULL;

		if (item->is_directory) {
			/* scripts/ has test inputs that look like event files. */
			if (depth_left && strcmp(item->path, "scripts") != 0)
				found |= walk(from, item->path,
					      item->is_link && depth_left > 1 ? 1 : depth_left - 1);
		} else if (row ? row->is_core
			       : is_core_file(item->name) && path_has_suffix(item->name, ending)) {
			load_file(from, item->path, row);
			found = true;
		} else if (!(row && row->has_names)) {
			keep_unused(from->tree, item);
		}
	}
	return found;
}

bool load_perfmon(struct tree *tree, const struct source *map)
{
	struct job *job = tree->job;
	struct perfmon_tree from = {
		.tree = tree,
		.reader.job = job,
		.map = {.source = map, .has_ids = job->census != CENSUS_NAMES, .kind = EVCC_ID_X86},
		.names.arena = &job->arena,
	};
	bool found = true;

	mapfile_read(job, &from.map);
	/* Rows say which files are CPUs, so a faulty one may hide any. */
	job->findings.faults += from.map.is_faulty;
	reserve_names(&from);
	if (tree->is_directory)
		found = walk(&from, tree->below, LIMIT_DIRECTORY_DEPTH);
	else
		load_file(&from, tree->below, find_row(&from, tree->below));
	finish_map(tree, &from.map, true);
	return found;
}
