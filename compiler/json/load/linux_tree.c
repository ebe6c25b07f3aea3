#include "base/limits.h"
#include "json/load/loaders.h"
#include "json/metrics/metric_entry.h"

#define COMMON_DIRECTORY "common/common"

struct linux_tree {
	const struct tree *tree;
	const struct architecture *architecture;
	const char *top; /* the architecture's directory */
	struct json_reader reader;
	struct mapfile map;
	struct map standard; /* has no arena until it has been read */
	bool standard_is_faulty;
	struct metric_set defaults; /* those of arch/common */
};

/* Files of metric groups are objects, and hold no names of events or metrics. */
static struct topics read_topics(const struct tree *tree, const struct listing *listing)
{
	struct arena *arena = &tree->job->arena;
	struct topics topics = {0};

	for (size_t i = 0; !tree->job->census && i < listing->count; i++) {
		const struct tree_item *item = &listing->items[i];
		struct source *source;

		if (!is_json_file(item) || path_has_suffix(item->name, "metricgroups.json"))
			continue;
		source = tree_read(tree, item->path, (struct text){0});
		if (!source)
			continue;
		/* How a model is split into topics changes no byte of the output. */
		source->name = path_join(arena, path_parent(arena, item->path), "TOPIC.json");
		*LIST_ADD(arena, &topics) = source;
	}
	return topics;
}

static const struct map *standard_events(struct linux_tree *from)
{
	struct findings *findings = &from->tree->job->findings;

	/* Each CPU that builds on them meets their faults. */
	findings->faults += from->standard_is_faulty;
	if (!from->standard.arena) {
		const size_t faults = findings->faults;
		const struct listing listing = tree_list(from->tree, from->top);
		const struct topics topics = read_topics(from->tree, &listing);

		from->standard.arena = &from->tree->job->arena;
		for (size_t i = 0; i < topics.count; i++) {
			struct json_file file = {.source = topics.items[i],
						 .take = standard_take,
						 .context = &from->standard};

			file.kept = job_keep_file(
				from->tree->job, from->architecture->name, file.source,
				from->tree->below[0] ? KEPT_STANDARD_OUTSIDE : KEPT_STANDARD);
			json_read(&from->reader, &file);
		}
		from->standard_is_faulty = findings->faults > faults;
	}
	return &from->standard;
}

/* A path as the map file has it. */
static const char *below_top(const struct linux_tree *from, const char *path)
{
	const size_t length = strlen(from->top);

	return path + length + (length && path[length]);
}

static const char *model_name(const struct linux_tree *from, const char *path)
{
	return path_join(&from->tree->job->arena, from->architecture->name, below_top(from, path));
}

/* Mark the rows that name a directory, give them its CPUs, and return the first or null. */
static const struct map_row *link_rows(struct linux_tree *from, const char *directory,
				       const struct model_reading *reading)
{
	const struct map_row *first = NULL;

	for (size_t i = from->map.rows.count; i--;) {
		struct map_row *row = &from->map.rows.items[i];

		if (strcmp(row->path, below_top(from, directory)) != 0)
			continue;
		first = row;
		row->is_present = true;
		if (reading && reading->model) {
			row->cpu = reading->only_cpu;
			row->hybrid =
				!row->cpu && reading->model->cpus.count ? reading->model : NULL;
			row->narrow_kind = reading->narrow_kind;
		}
	}
	return first;
}

static void compile_model(struct model_reading *reading, struct topics topics)
{
	reading->format = FORMAT_LINUX;
	reading->title = title_of_model(&reading->reader->job->arena, reading->pmu, reading->name);
	for (size_t i = 0; i < topics.count; i++)
		model_read(reading, topics.items[i]);
	if (reading->reader->job->census && !topics.count)
		model_stand_in(reading);
	else
		model_finish(reading);
}

static void take_default(void *context, struct json_record *record)
{
	struct metric *metric =
		record_has(record, KEY_METRIC) ? read_metric(context, record, NULL) : NULL;

	if (metric)
		metric->is_default = true;
}

/* Newer trees have metrics of the kernel's generic events, for every CPU. */
static void read_defaults(struct linux_tree *from)
{
	static const char path[] = COMMON_DIRECTORY "/metrics.json";
	struct job *job = from->tree->job;
	const size_t faults = job_loose_faults(job);
	struct json_file file = {.take = take_default, .context = &from->defaults};

	if (job->skips_metrics || !tree_has(from->tree, path))
		return;
	file.source = tree_read(from->tree, path, (struct text){0});
	if (file.source)
		json_read(&from->reader, &file);
	job_blame_cpu(job, COMMON_DIRECTORY, faults);
}

/* Give a model what its topic files do not hold: the default metrics, and its groups' texts. */
static void complete_metrics(struct linux_tree *from, const struct listing *listing,
			     struct model *model)
{
	struct job *job = from->tree->job;
	struct metric_set *set = &model->metrics;

	for (size_t i = 0; i < from->defaults.metrics.count; i++)
		*LIST_ADD(&job->arena, &set->metrics) = arena_copy(
			&job->arena, from->defaults.metrics.items[i], sizeof(struct metric));
	for (size_t i = 0; (set->metrics.count || job->keeps_records) && i < listing->count; i++) {
		const struct tree_item *item = &listing->items[i];
		const struct source *source =
			is_json_file(item) && path_has_suffix(item->name, "metricgroups.json")
				? tree_read(from->tree, item->path, (struct text){0})
				: NULL;

		job_keep_file(job, model->name, source, KEPT_GROUPS);
		if (source)
			read_metric_groups(job, set, source);
	}
}

/* Returns null if there was no file to read. */
static struct model *load_model(struct linux_tree *from, const char *directory,
				struct topics topics, const struct map *standard)
{
	const struct map_row *row = link_rows(from, directory, NULL);
	const struct text vendor =
		row && row->sets.count ? row->sets.items[0].name : (struct text){0};
	struct model_reading reading = {
		.reader = &from->reader,
		.name = model_name(from, directory),
		.pmu = pmu_of_model(from->architecture, directory, vendor, topics),
		.standard = standard,
		.is_partial = !from->tree->is_directory,
	};

	/* The row says whose encoding an x86 CPU has, so a CPU shares the fault of its row. */
	if (from->map.is_faulty && from->map.kind == EVCC_ID_X86 && !vendor.length)
		from->tree->job->findings.faults++;
	compile_model(&reading, topics);
	link_rows(from, directory, &reading);
	if (!row && standard && from->map.source && reading.where.at)
		report_unmapped(from->tree->job, &from->map, reading.where, reading.name,
				below_top(from, directory));
	return reading.model;
}

static bool is_system_directory(const char *directory)
{
	return !strcmp(path_name(directory), "sys");
}

/* sys/ describes devices, which belong to no CPU. */
static void load_system(struct linux_tree *from, const char *name, struct topics topics)
{
	struct job *job = from->tree->job;
	struct model_reading reading = {.reader = &from->reader,
					.name = name,
					.format = FORMAT_LINUX,
					.standard = standard_events(from),
					.is_system = true,
					.reads_no_core = true};

	for (size_t i = 0; i < topics.count; i++)
		model_read(&reading, topics.items[i]);
	job->database.system_metrics.may_lack_events |= !from->tree->is_directory;
	if (reading.model)
		*LIST_ADD(&job->arena, &job->database.systems) = reading.model;
}

/* Returns whether there is JSON here or below. A link may be a model, but is not descended. */
// NOLINTNEXTLINE(misc-no-recursion): bounded by LIMIT_DIRECTORY_DEPTH
static bool walk(struct linux_tree *from, const char *directory, int depth_left)
{
	struct job *job = from->tree->job;
	const struct listing listing = tree_list(from->tree, directory);
	bool found = false;

	for (size_t i = 0; i < listing.count; i++)
		found |= is_json_file(&listing.items[i]);
	if (found && is_system_directory(directory)) {
		const char *name = model_name(from, directory);
		const size_t faults = job_loose_faults(job);

		if (job_wants_cpu(job, name, NULL, CHOICE_MARK))
			load_system(from, name, read_topics(from->tree, &listing));
		job_blame_cpu(job, name, faults);
	} else if (found && strcmp(directory, from->top) != 0) {
		const char *name = model_name(from, directory);
		const size_t faults = job_loose_faults(job);

		link_rows(from, directory, NULL);
		if (!model_is_left_out(job, name)) {
			const struct map *standard = standard_events(from);
			struct model *model = load_model(
				from, directory, read_topics(from->tree, &listing), standard);

			if (model)
				complete_metrics(from, &listing, model);
		}
		job_blame_cpu(job, name, faults);
	}
	for (size_t i = 0; i < listing.count && depth_left && !findings_flooded(&job->findings);
	     i++) {
		const struct tree_item *item = &listing.items[i];

		if (item->is_directory)
			found |= job_skips_directory(job, model_name(from, item->path)) ||
				 walk(from, item->path, item->is_link ? 0 : depth_left - 1);
	}
	return found;
}

/* A topic stands for its model, and a file of standard events for a CPU of its own name. */
static void load_topic(struct linux_tree *from)
{
	const struct tree *tree = from->tree;
	struct arena *arena = &tree->job->arena;
	const char *directory = path_parent(arena, tree->below);
	const bool is_standard = !strcmp(directory, from->top);
	const size_t faults = job_loose_faults(tree->job);
	struct source *source;
	struct topics topics;

	if (is_standard)
		directory = path_join(arena, directory, path_stem(arena, tree->below, ".json"));
	if (model_is_left_out(tree->job, model_name(from, directory)))
		return;
	source = tree_read(tree, tree->below, (struct text){0});
	topics = (struct topics){&source, source != NULL, 1};
	if (is_system_directory(directory))
		load_system(from, model_name(from, directory), topics);
	else
		load_model(from, directory, topics, is_standard ? NULL : standard_events(from));
	job_blame_cpu(tree->job, model_name(from, directory), faults);
}

bool load_linux_architecture(struct tree *tree, const struct architecture *architecture,
			     const char *directory, const struct source *map)
{
	struct job *job = tree->job;
	struct linux_tree from = {
		.tree = tree,
		.architecture = architecture,
		.top = directory,
		.reader.job = job,
		.map = {.source = map,
			.has_ids = architecture->id_kind != EVCC_ID_MODEL,
			.kind = architecture->id_kind,
			.pads_models = strstr(tree->real, "/libpmc/") != NULL},
	};
	bool found = true;

	if (map && job->census != CENSUS_NAMES)
		mapfile_read(job, &from.map);
	if (tree->is_directory)
		read_defaults(&from);
	if (tree->is_directory)
		found = walk(&from, tree->below[0] ? tree->below : directory,
			     LIMIT_DIRECTORY_DEPTH);
	else
		load_topic(&from);
	finish_map(tree, &from.map, false);
	return found;
}

const struct source *read_map(const struct tree *tree, const char *directory)
{
	const char *path = path_join(&tree->job->arena, directory, MAP_FILE);

	return tree_has(tree, path) ? tree_read(tree, path, (struct text){0}) : NULL;
}

static void count_event(void *context, struct json_record *record)
{
	(void)context;
	record->job->database.generic_events += record_has(record, KEY_NAME);
}

/* common/ lists events that need no table. Count them, so as to say that they are left out. */
static void count_generic_events(const struct tree *tree)
{
	static const char directory[] = COMMON_DIRECTORY;
	const size_t faults = job_loose_faults(tree->job);
	struct json_reader reader = {.job = tree->job};
	struct listing listing;
	struct topics topics;

	if (job_names_cpus(tree->job) || !tree_has_directory(tree, directory))
		return;
	listing = tree_list(tree, directory);
	topics = read_topics(tree, &listing);
	for (size_t i = 0; i < topics.count; i++) {
		struct json_file file = {.source = topics.items[i], .take = count_event};

		file.kept = job_keep_file(tree->job, directory, file.source, KEPT_LIST);
		json_read(&reader, &file);
	}
	job_blame_cpu(tree->job, directory, faults);
}

/* INPUT as Linux's pmu-events/arch. Its test/ and common/ are not architectures. */
bool load_linux_architectures(struct tree *tree)
{
	const struct listing listing = tree_list(tree, "");
	bool found = false;

	for (size_t i = 0; i < listing.count; i++) {
		const struct tree_item *item = &listing.items[i];
		const struct architecture *known = architecture_named(item->name);
		struct architecture other = unknown_architecture;
		const size_t faults = job_loose_faults(tree->job);
		const struct source *map;

		if (!item->is_directory)
			continue;
		if (known && job_skips_directory(tree->job, known->name)) {
			found = true;
			continue;
		}
		map = read_map(tree, item->path);
		if (known && job_place_faults(tree->job, faults))
			tree->job->doubtful_ids |= UINT32_C(1) << known->id_kind;
		/* A later Linux may bring another. */
		other.name = item->name;
		if (map || known)
			found |= load_linux_architecture(tree, known ? known : &other, item->path,
							 map);
	}
	if (found)
		count_generic_events(tree);
	return found;
}

void load_lone_model(struct json_reader *reader, const char *path, struct topics topics,
		     size_t faults)
{
	struct arena *arena = &reader->job->arena;
	const struct architecture *architecture = architecture_of_files(topics);
	struct model_reading reading = {
		.reader = reader,
		.name = path_join(arena, architecture->name, path_stem(arena, path, ".json")),
		.pmu = pmu_of_model(architecture, path, (struct text){0}, topics),
	};

	if (!model_is_left_out(reader->job, reading.name))
		compile_model(&reading, topics);
	if (reading.model)
		reading.model->metrics.may_lack_events = topics.count == 1;
	/* A faulty file could as well be a CPU of another name, so one fault stays loose. */
	if (job_blame_cpu(reader->job, reading.name, faults))
		reader->job->findings.faults++;
}
