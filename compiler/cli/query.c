#include "cli/query.h"
#include "base/terminal.h"
#include "findings/print.h"
#include "tables/tables.h"

enum exit_status query_open(struct query *query, const struct options *options)
{
	enum exit_status status;
	struct tables tables;

	job_start(&query->job);
	query->job.cpu_globs = options->cpus;
	query->printed = (struct map){&query->job.arena, NULL};
	status = load_or_explain(&query->job, options->arguments, 1);
	if (status)
		return status;
	if (tables_build(&query->job.database, true, &tables))
		query->db = tables_image(&tables, &query->job.arena);
	else
		status = EXIT_FINDINGS;
	tables_release(&tables);
	return status;
}

bool query_has_one_cpu(const struct query *query)
{
	const struct database *database = &query->job.database;
	bool one = database->cpus.count > 0;

	for (size_t i = 1; one && i < database->cpus.count; i++) {
		const struct cpu *first = database->cpus.items[0];
		const struct cpu *cpu = database->cpus.items[i];

		one = first->pmu && cpu->pmu && strcmp(first->pmu, cpu->pmu) != 0 &&
		      !strncmp(first->name, cpu->name,
			       (size_t)(strrchr(first->name, '/') - first->name) + 1);
	}
	if (!one)
		complain("there are %zu CPUs here: choose one with --cpu "
			 "('evcc list INPUT' names them)",
			 database->cpus.count);
	return one;
}

void query_print_defect(struct query *query, const struct evcc_cpu *cpu, uint32_t row)
{
	const size_t index = (size_t)(cpu->row - EVCC_ARRAY(struct evcc_cpu_row, query->db, cpus));
	const struct finding *defect = query->job.database.cpus.items[index]->entries[row].defect;

	if (defect && !defect->waived &&
	    !map_slot_copy(&query->printed, &defect, sizeof(const void *))->number++)
		finding_print(&query->job.sources, defect, stderr, false);
}
