/* Vendor JSON with no map file: Arm's, and files or directories taken out of their tree. */
#include "json/load/loaders.h"

static const char *arm_cpu_name(struct arena *arena, const char *path)
{
	return path_join(arena, "arm", path_stem(arena, path, ".json"));
}

/* A file of Arm's or Intel's is a CPU by itself. */
static void load_whole_cpu(struct json_reader *reader, struct source *source, enum dialect dialect)
{
	struct job *job = reader->job;
	const char *name = dialect == DIALECT_ARM ? arm_cpu_name(&job->arena, source->path)
						  : perfmon_cpu_name(&job->arena, source->path);
	const size_t faults = job_loose_faults(job);

	if (!job_wants_cpu(job, name, NULL, CHOICE_MARK))
		return;
	if (dialect == DIALECT_ARM && is_arm_telemetry(source))
		load_arm_telemetry(reader, source, name);
	else if (dialect == DIALECT_ARM)
		load_arm_file(reader, source, name);
	else
		load_lone_perfmon(reader, source, name);
	job_blame_cpu(job, name, faults);
}

static bool load_file(struct tree *tree)
{
	struct json_reader reader = {.job = tree->job};
	struct source *source;
	enum dialect dialect;

	tree_raise_root(tree);
	source = tree_read(tree, tree->below, (struct text){0});
	if (!source)
		return true;
	dialect = dialect_of(source);
	if (dialect == DIALECT_ARM || dialect == DIALECT_PERFMON)
		load_whole_cpu(&reader, source, dialect);
	else if (dialect == DIALECT_LINUX || path_has_suffix(tree->below, ".json"))
		load_lone_model(&reader, tree->given, (struct topics){&source, 1, 1},
				job_loose_faults(tree->job));
	else
		return false;
	return true;
}

/* Arm's lists of common events are not CPUs, and neither are Intel's other files. */
static bool may_be_cpu(const struct tree_item *item)
{
	static const char *const others[] = {"-schema",        ".schema",     "mapping.json",
					     "_uncore",        "_matrix",     "_metrics",
					     "_fp_arith_inst", "metricgroups"};

	for (size_t i = 0; i < COUNT_OF(others); i++) {
		if (strstr(item->name, others[i]))
			return false;
	}
	return is_json_file(item) && strncmp(item->name, "common_", strlen("common_")) != 0;
}

/* Whether --cpu could choose a file, as a CPU of its own or as part of its directory. */
static bool may_be_wanted(const struct tree *tree, const char *path)
{
	struct arena *arena = &tree->job->arena;
	const char *directory = path_name(tree->real);
	const char *const names[] = {arm_cpu_name(arena, path), perfmon_cpu_name(arena, path),
				     path_join(arena, "x86", directory),
				     path_join(arena, "s390", directory),
				     path_join(arena, "json", directory)};

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (model_is_wanted(tree->job, names[i], CHOICE_PEEK))
			return true;
	}
	return false;
}

/* A directory of loose files, while it is read. */
struct loose {
	const struct tree *tree;
	struct json_reader reader;
	struct topics topics;
	bool has_events, has_whole_cpus;
};

static void take_file(struct loose *from, const char *path)
{
	struct source *source = may_be_wanted(from->tree, path)
					? tree_read(from->tree, path, (struct text){0})
					: NULL;
	const enum dialect dialect = source ? dialect_of(source) : DIALECT_NONE;

	/* A file that starts with rubbish must still get to its parser. */
	from->has_events |= !source || dialect != DIALECT_NONE || has_event_keys(source);
	if (dialect == DIALECT_ARM || dialect == DIALECT_PERFMON) {
		from->has_whole_cpus = true;
		load_whole_cpu(&from->reader, source, dialect);
	} else if (source) {
		*LIST_ADD(&from->tree->job->arena, &from->topics) = source;
	}
}

/* The name that a file would have as a CPU of its own. Intel's have _core in theirs. */
static const char *own_name(struct arena *arena, const char *file)
{
	return strstr(file, "_core") ? perfmon_cpu_name(arena, file) : arm_cpu_name(arena, file);
}

/* Files that are each a CPU, or else the topics of one model. */
static bool load_directory(struct tree *tree)
{
	struct job *job = tree->job;
	const size_t faults = job_loose_faults(job);
	const struct listing listing = tree_list(tree, "");
	struct loose from = {.tree = tree, .reader.job = job};
	LIST(const char *) excluded = {0};

	for (size_t i = 0; i < listing.count && !findings_flooded(&job->findings); i++) {
		const struct tree_item *item = &listing.items[i];

		if (!may_be_cpu(item)) {
			keep_unused(tree, item);
			continue;
		}
		if (job_excludes_cpu(job, own_name(&job->arena, item->name)))
			*LIST_ADD(&job->arena, &excluded) = item->path;
		else
			take_file(&from, item->path);
	}
	/* Only the other files can show that these are CPUs and not topics, without a reading. */
	for (size_t i = 0; i < excluded.count; i++) {
		if (from.has_whole_cpus)
			job_wants_cpu(job, own_name(&job->arena, excluded.items[i]), NULL,
				      CHOICE_MARK);
		else
			take_file(&from, excluded.items[i]);
	}
	if (from.has_events && from.topics.count)
		load_lone_model(&from.reader, tree->real, from.topics, faults);
	return from.has_events;
}

/* Whether INPUT, or its first JSON file, is in one of the dialects that are objects. */
static bool starts_with_whole_cpu(const struct tree *tree)
{
	const struct listing listing =
		tree->is_directory ? tree_list(tree, tree->below) : (struct listing){0};
	const char *path = tree->is_directory ? NULL : tree->below;
	const struct source *source;

	for (size_t i = 0; !path && i < listing.count; i++) {
		if (may_be_cpu(&listing.items[i]))
			path = listing.items[i].path;
	}
	source = path ? tree_read(tree, path, (struct text){0}) : NULL;
	return source &&
	       (dialect_of(source) == DIALECT_ARM || dialect_of(source) == DIALECT_PERFMON);
}

/* Part of a Linux tree without its map file still lies under its architecture's name. */
static const struct architecture *raise_to_architecture(struct tree *tree)
{
	/* Only x86 has no directories for vendors. */
	const int model_depth = tree->is_directory ? 1 : 2;

	for (int level = 0; level <= model_depth + 1; level++) {
		const struct architecture *found = architecture_named(tree_root_name(tree));

		if (found && (level <= model_depth || found->id_kind != EVCC_ID_X86))
			return starts_with_whole_cpu(tree) ? NULL : found;
		tree_raise_root(tree);
	}
	return NULL;
}

bool load_loose_json(struct tree *tree)
{
	const size_t findings_before = tree->job->findings.fatal_count;
	struct tree raised = *tree;
	const struct architecture *architecture;

	if (!tree->is_directory && !path_has_suffix(tree->real, ".json"))
		return load_file(tree);
	if (tree->is_directory && tree_has_directory(tree, "pmu"))
		return !tree_descend(tree, "pmu") || load_directory(tree);
	if (tree->is_directory && tree_has_directory(tree, "events"))
		return !tree_descend(tree, "events") || load_directory(tree);
	architecture = raise_to_architecture(&raised);
	if (tree->job->findings.fatal_count > findings_before)
		return true;
	if (architecture)
		return load_linux_architecture(&raised, architecture, "", NULL);
	if (!tree->is_directory)
		return load_file(tree);
	return load_directory(tree) || load_linux_architectures(tree);
}
