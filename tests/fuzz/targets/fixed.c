/* What is read once and then serves every input. */
#include "base/path.h"
#include "fuzz.h"
#include "load/load.h"
#include "oprofile/read/descriptor.h"
#include "tables/pack.h"

#define SERVER "x86/server"

const struct evcc_db *compile_tables(struct job *job)
{
	const struct evcc_db *db;
	struct tables tables;

	REQUIRE(tables_build(&job->database, true, &tables));
	db = tables_image(&tables, &job->arena);
	tables_release(&tables);
	return db;
}

const struct fixed *fixed_events(const char *more)
{
	static struct fixed fixed;
	struct job *job = &fixed.job;
	struct text rest = {more, more ? strlen(more) : 0};
	LIST(char *) paths = {0};

	if (fixed.db)
		return &fixed;
	job_start(job);
	*LIST_ADD(&job->arena, &paths) =
		format_string(&job->arena, "%.*s/../events", TEXT_ARGS(path_directory(__FILE__)));
	for (struct text path; text_split(&rest, ':', &path);)
		*LIST_ADD(&job->arena, &paths) = text_string(&job->arena, path);
	load_inputs(job, paths.items, paths.count);
	REQUIRE(!job->unreadable && !job->findings.fatal_count);
	fixed.db = compile_tables(job);
	return &fixed;
}

/* A finding can only point into a source of its own job. */
static void borrow_sources(struct job *job, const struct job *from)
{
	for (size_t i = 0; i < from->sources.all.count; i++) {
		const struct source *theirs = from->sources.all.items[i];
		struct source *ours = source_add(&job->sources, theirs->path, 0);

		ours->bytes = theirs->bytes;
		ours->size = theirs->size;
	}
}

#define COPY(arena, pointer) arena_copy(arena, pointer, sizeof(*(pointer)))
#define COPY_ITEMS(arena, list)            \
	((list)->capacity = (list)->count, \
	 (list)->items = arena_copy(arena, (list)->items, (list)->count * sizeof(*(list)->items)))

static void borrow_metrics(struct arena *arena, struct metric_set *set)
{
	const struct metric_list theirs = set->metrics;

	*set = (struct metric_set){.standard_events.arena = arena};
	for (size_t i = 0; i < theirs.count; i++) {
		struct metric *metric = COPY(arena, theirs.items[i]);

		REQUIRE(!metric->defect && !metric->threshold_defect);
		metric->value = metric->verdict = NULL;
		metric->references = metric->threshold_references = (struct metric_list){0};
		*LIST_ADD(arena, &set->metrics) = metric;
	}
}

struct model *borrow_server(struct job *job)
{
	const struct job *from = &fixed_events(NULL)->job;
	struct cpu *const *found = from->database.cpus.items;
	struct arena *arena = &job->arena;
	struct model *model;
	struct cpu *cpu;

	while (strcmp((*found)->name, SERVER) != 0)
		found++;
	job_start(job);
	borrow_sources(job, from);
	cpu = *LIST_ADD(arena, &job->database.cpus) = COPY(arena, *found);
	model = *LIST_ADD(arena, &job->database.models) = COPY(arena, cpu->model);
	COPY_ITEMS(arena, &model->cpus);
	model->cpus.items[0] = cpu;
	cpu->model = model;
	COPY_ITEMS(arena, &model->uncore_events);
	for (size_t i = 0; i < model->uncore_events.count; i++) {
		struct entry *entry = &model->uncore_events.items[i];

		entry->uncore = COPY(arena, entry->uncore);
		COPY_ITEMS(arena, &entry->uncore->terms);
	}
	borrow_metrics(arena, &model->metrics);
	return model;
}

/* The linker's --wrap sends the compiler here, since these take longer to parse than an input. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
struct descriptor *__real_descriptors_built_in(struct job *job);
struct descriptor *__wrap_descriptors_built_in(struct job *job);

struct descriptor *__wrap_descriptors_built_in(struct job *job)
{
	static struct descriptor *descriptors;
	static struct job own;

	if (!descriptors) {
		job_start(&own);
		descriptors = __real_descriptors_built_in(&own);
	}
	borrow_sources(job, &own);
	return descriptors;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
