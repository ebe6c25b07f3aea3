#include "review/coverage.h"
#include "base/path.h"
#include "base/terminal.h"
#include "input/opened.h"
#include "ir/uncore.h"

struct totals {
	size_t events, uncore_events, metrics, files;
};

/* Those of arch/common are in every model, and count once. */
static size_t count_metrics(const struct metric_set *set, struct map *defaults)
{
	size_t count = 0;

	for (size_t i = 0; i < set->metrics.count; i++) {
		const struct metric *metric = set->metrics.items[i];

		count += !metric->is_default || !map_slot(defaults, metric->name.text)->number++;
	}
	return count;
}

static struct totals count_examined(struct job *job)
{
	const struct database *database = &job->database;
	struct map defaults = {&job->arena, NULL};
	struct map paths = {&job->arena, NULL};
	struct totals totals = {.metrics = count_metrics(&database->system_metrics, &defaults)};

	for (size_t i = 0; i < database->cpus.count; i++) {
		const struct cpu *cpu = database->cpus.items[i];

		for (size_t j = 0; j < cpu->entry_count; j++)
			totals.events += cpu->entries[j].kind == EVCC_EVENT;
	}
	for (size_t i = 0; i < uncore_owner_count(database); i++) {
		totals.uncore_events += uncore_owner(database, i)->uncore_events.count;
		totals.metrics += count_metrics(&uncore_owner(database, i)->metrics, &defaults);
	}
	for (size_t i = 0; i < job->sources.all.count; i++) {
		const struct source *source = job->sources.all.items[i];

		totals.files +=
			source->on_disk && !map_slot(&paths, text_of(source->path))->number++;
	}
	return totals;
}

void put_examined(struct buffer *line, struct job *job)
{
	const struct totals totals = count_examined(job);

	put_format(line, "examined %zu event%s, %zu uncore event%s, %zu metric%s and %zu file%s",
		   totals.events, plural(totals.events), totals.uncore_events,
		   plural(totals.uncore_events), totals.metrics, plural(totals.metrics),
		   totals.files, plural(totals.files));
	for (size_t i = 0; i < job->faulty_cpus.count; i++)
		put_format(line, "%s%s", i ? ", " : "; a fatal finding may hide more in ",
			   job->faulty_cpus.items[i]);
}

/* Files that no reader would take for event files. */
static bool is_paperwork(const char *path)
{
	static const char *const starts[] = {"readme", "license", "licence", "copying", "makefile"};
	const struct text name = text_of(path_name(path));

	for (size_t i = 0; i < COUNT_OF(starts); i++) {
		if (text_starts_with(name, starts[i]))
			return true;
	}
	return text_ends_with(name, ".md");
}

static struct map cpu_directories(struct job *job)
{
	struct map directories = {&job->arena, NULL};

	for (size_t i = 0; i < job->database.cpus.count; i++) {
		const struct text where = job->database.cpus.items[i]->where;

		map_slot(&directories, path_directory(source_at(&job->sources, where.at)->path));
	}
	return directories;
}

/*
 * A directory in which nothing was read is named in place of its files. When CPUs are chosen, most
 * files are unread for that reason, so only those beside a chosen CPU's are named.
 */
static void add_unread_files(struct job *job, char *const *inputs, size_t count)
{
	const struct map opened = opened_paths(job);
	const struct map parents = job->cpu_globs.count ? cpu_directories(job) : opened;

	for (size_t i = 0; i < job->listed.count; i++) {
		const struct listed *item = &job->listed.items[i];
		const struct text path = text_of(item->path);
		const struct text below = path_below_inputs(path, inputs, count);

		if (below.length < 2 || is_paperwork(item->path) || map_find(&opened, path) ||
		    !map_find(&parents, path_directory(item->path)))
			continue;
		job_not_examined(
			job, "files that were not read",
			format_string(&job->arena, "%s%s",
				      count > 1 ? path.at : below.at + (below.at[0] == '/'),
				      item->is_directory ? "/" : ""));
	}
}

static void add_unread_entries(struct job *job)
{
	const struct database *database = &job->database;

	for (size_t i = 0; i < database->cpus.count; i++) {
		if (database->cpus.items[i]->scheme == EVCC_SCHEME_NONE)
			job_not_examined(job, "the fields of CPUs with no known encoding",
					 database->cpus.items[i]->name);
	}
	for (size_t i = 0; i < uncore_owner_count(database); i++) {
		const struct model *model = uncore_owner(database, i);

		for (size_t j = 0; j < model->skipped.count; j++)
			job_not_examined(job,
					 model->skipped.items[j].is_metric
						 ? "metrics in a form that evcc does not read, in"
						 : "uncore events that were left out, in",
					 model->name);
	}
	if (database->generic_events)
		job_not_examined(job, "events that the kernel and perf define themselves",
				 format_string(&job->arena, "%zu", database->generic_events));
}

void print_unexamined(struct job *job, char *const *inputs, size_t count)
{
	for (size_t i = 0; i < job->cpu_globs.count; i++) {
		const struct glob *glob = &job->cpu_globs.items[i];

		job_not_examined(job, glob->excludes ? "CPUs that match" : "CPUs other than",
				 glob->pattern);
	}
	add_unread_files(job, inputs, count);
	add_unread_entries(job);
	for (size_t i = 0; i < job->unexamined.count; i++) {
		const struct unexamined *kind = &job->unexamined.items[i];
		struct buffer names = {0};

		for (size_t j = 0; j < kind->names.count; j++)
			put_format(&names, "%s%s", j ? ", " : "", kind->names.items[j]);
		complain("not examined: %s: %.*s", kind->what, TEXT_ARGS(buffer_text(&names)));
		buffer_release(&names);
	}
}
