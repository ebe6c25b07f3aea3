/* An intel/perfmon checkout: one file for each CPU, and a map file that names the files. */
#include "base/limits.h"
#include "json/load/vendor.h"

struct perfmon_tree {
	const struct tree *tree;
	struct json_reader reader;
	struct mapfile map;
	struct map names; /* of CPUs: from each that is taken to its file's path */
};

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

/* "intel/alderlake" chooses intel/alderlake_goldencove and intel/alderlake_gracemont. */
static bool is_wanted(struct job *job, const char *name, const struct map_row *row)
{
	const char *core = row && row->kind ? strrchr(name, '_') : NULL;
	const char *whole =
		core ? text_string(&job->arena, (struct text){name, (size_t)(core - name)}) : NULL;

	return job_wants_cpu(job, name, whole, CHOICE_MARK);
}

/* Learn the names of the same machine's uncore events and metrics, to say why they are absent. */
static void skip_companions(struct perfmon_tree *from, const struct map_row *core,
			    struct model_reading *model)
{
	struct map seen = {&from->tree->job->arena, NULL};

	for (size_t i = 0; i < from->map.rows.count; i++) {
		const struct map_row *row = &from->map.rows.items[i];
		const struct source *source;

		if (!row->has_names || !text_equal(row->id, core->id) ||
		    map_slot(&seen, text_of(row->path))->number++ ||
		    !tree_has(from->tree, row->path))
			continue;
		source = tree_read(from->tree, row->path, row->path_at);
		if (source)
			model_skip(model, source);
	}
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

/* The others add their top directory, as intel/knightslanding-knm does, or else go by their path.
 */
static const char *name_of(struct perfmon_tree *from, const char *path)
{
	struct arena *arena = &from->tree->job->arena;
	const char *name = perfmon_cpu_name(arena, path);

	if (take_name(from, name, path))
		return name;
	name = lower_case(format_string(arena, "%s-%.*s", name, (int)strcspn(path, "/"), path));
	return take_name(from, name, path) ? name : path_join(arena, "intel", path);
}

static void load_file(struct perfmon_tree *from, const char *path, const struct map_row *row)
{
	struct job *job = from->tree->job;
	struct model_reading model = {
		.reader = &from->reader,
		.name = name_of(from, path),
		.format = FORMAT_PERFMON,
		.pmu = pmu_of_model(architecture_named("x86"), "", text_of("GenuineIntel"), NULL,
				    0),
		.is_chosen = true,
	};
	const size_t faults = job_loose_faults(job);
	const struct source *source;
	struct cpu *cpu;

	if (!is_wanted(job, model.name, row))
		return;
	source = tree_read(from->tree, path, (struct text){0});
	if (source)
		model_read(&model, source);
	if (source && row && row->is_core && from->tree->is_directory)
		skip_companions(from, row, &model);
	model_finish(&model);
	/* The row says which PMU a CPU is, so a CPU shares the fault of its row. */
	job->findings.faults += from->map.is_faulty && !row;
	job_blame_cpu(job, model.name, faults);
	cpu = model.cpus[CORE_ANY];
	if (!source)
		return;
	if (!row)
		report_unmapped(job, &from->map, model.where, model.name,
				format_string(&job->arena, "/%s", path));
	if (cpu)
		cpu->pmu = row ? core_pmus[row->kind]
			       : perfmon_pmu(perfmon_cpu_name(&job->arena, path));
	for (size_t i = 0; i < from->map.rows.count; i++) {
		if (!strcmp(from->map.rows.items[i].path, path))
			from->map.rows.items[i].cpus[CORE_ANY] = cpu;
	}
}

/* An older version may lie beside a file, so one with a version needs a row, if those are sound. */
static bool is_unmapped_cpu(const struct perfmon_tree *from, const struct tree_item *item)
{
	return is_core_file(item->name) &&
	       path_has_suffix(item->name, from->map.is_faulty ? ".json" : "_core.json");
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by LIMIT_DIRECTORY_DEPTH
static bool walk(struct perfmon_tree *from, const char *directory, int depth_left)
{
	const struct listing listing = tree_list(from->tree, directory);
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
		} else if (row ? row->is_core : is_unmapped_cpu(from, item)) {
			load_file(from, item->path, row);
			found = true;
		}
	}
	return found;
}

/* A checkout may be partial, but a file that is missing from a directory that is there is odd. */
static void check_map(struct perfmon_tree *from)
{
	struct job *job = from->tree->job;

	mapfile_check_order(job, &from->map);
	for (size_t i = 0; i < from->map.rows.count; i++) {
		const struct map_row *row = &from->map.rows.items[i];

		if (row->is_core && !row->is_present &&
		    tree_has_directory(from->tree, path_parent(&job->arena, row->path)))
			report_missing_table(job, row);
	}
}

bool load_perfmon(struct tree *tree, const struct source *map)
{
	struct job *job = tree->job;
	struct perfmon_tree from = {
		.tree = tree,
		.reader.job = job,
		.map = {.source = map, .has_ids = true, .kind = EVCC_ID_X86},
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
	mapfile_add_machines(job, &from.map);
	if (job->wants_warnings && !tree->below[0] && !job_names_cpus(job) &&
	    !findings_flooded(&job->findings))
		check_map(&from);
	return found;
}
