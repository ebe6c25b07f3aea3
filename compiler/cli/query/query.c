#include "cli/query/query.h"
#include "base/terminal.h"
#include "findings/diagnostics.h"
#include "tables/pack.h"

enum exit_status query_load(struct query *query, const struct options *options)
{
	struct job *job = &query->job;
	struct tables tables;

	query->json = format_is(options, "json") ? json_start() : NULL;
	heap_prefer_large_pages();
	job_start(job);
	job->cpu_globs = options->cpus;
	job->wants_errata = job->skips_other_directories = true;
	job->skips_metrics = !(options->given & OPTION_METRICS);
	query->printed = (struct map){&job->arena, NULL};
	query->is_sound = load_what_is_sound(job, options->arguments);
	if (!query->is_sound && !job->database.cpus.count && !job->database.systems.count)
		return explain_faults(job);
	if (options->is_whole_machine && job->database.cpus.count == 1)
		job->database.cpus.items[0]->pmu = NULL;
	if (tables_build(&job->database, true, &tables))
		query->db = tables_image(&tables, &job->arena);
	tables_release(&tables);
	return query->db ? EXIT_FINE : EXIT_FINDINGS;
}

enum exit_status query_check_cpus(struct query *query)
{
	struct job *job = &query->job;
	bool is_met = job_names_cpus(job) && !findings_flooded(&job->findings);

	/* A fault in a map file or in some other directory is nothing to a CPU that was named. */
	for (size_t i = 0; i < job->cpu_globs.count; i++)
		is_met &= job->cpu_globs.items[i].matched;
	if (job->faulty_cpus.count || (!query->is_sound && !is_met))
		return explain_faults(job);
	return cpus_are_left(job) ? EXIT_FINE : EXIT_TROUBLE;
}

enum exit_status query_open(struct query *query, const struct options *options)
{
	const struct database *database = &query->job.database;
	enum exit_status status = query_load(query, options);

	if (!status)
		status = query_check_cpus(query);
	if (status || database->models.count == 1 ||
	    (!database->cpus.count && database->systems.count))
		return status;
	if (options->cpus.count && database->cpus.count == 2)
		complain("there are 2 CPUs here: choose one with --cpu %s or --cpu %s",
			 database->cpus.items[0]->name, database->cpus.items[1]->name);
	else
		complain("there are %zu CPUs here: choose one with --cpu ('evcc list INPUT' names "
			 "them)",
			 database->cpus.count);
	return EXIT_TROUBLE;
}

void query_close(struct query *query)
{
	if (query->json)
		yajl_gen_free(query->json);
	job_release(&query->job);
}

const struct cpu *query_cpu(const struct query *query, const struct evcc_cpu *cpu)
{
	const size_t index = (size_t)(cpu->row - EVCC_ARRAY(struct evcc_cpu_row, query->db, cpus));

	return query->job.database.cpus.items[index];
}

const struct model *query_uncore_owner(const struct query *query, const struct evcc_uncore *event)
{
	const struct database *database = &query->job.database;
	const struct evcc_model_row *models = EVCC_ARRAY(struct evcc_model_row, query->db, models);

	if (event->table >= query->db->model_count)
		return database->systems.items[event->table - query->db->model_count];
	return database->cpus.items[models[event->table].first_cpu]->model;
}

const struct entry *query_uncore_entry(const struct query *query, const struct evcc_uncore *event)
{
	return &query_uncore_owner(query, event)->uncore_events.items[event->index];
}

void query_print_finding(struct query *query, const struct finding *defect)
{
	if (defect && !defect->waived &&
	    !map_slot_copy(&query->printed, &defect, sizeof(const void *))->number++)
		finding_print(&query->job.sources, defect, stderr, false);
}

void query_print_defect(struct query *query, const struct evcc_cpu *cpu, uint32_t row)
{
	query_print_finding(query, query_cpu(query, cpu)->entries[row].defect);
}

void query_print_uncore_defect(struct query *query, const struct evcc_uncore *event)
{
	query_print_finding(query, query_uncore_entry(query, event)->defect);
}

void print_columns(const char *name, int width, const char *text)
{
	const int gap = width - (int)strlen(name);

	print_printable(stdout, text_of(name));
	if (text[0])
		printf("%*s  ", gap > 0 ? gap : 0, "");
	print_printable(stdout, text_of(text));
	putchar('\n');
}
