/* Tables that no row of a map file leads to, and rows that lead to no table. */
#include "json/load/loaders.h"

void report_unmapped(struct job *job, const struct mapfile *map, struct text where,
		     const char *name, const char *path)
{
	struct finding *finding;

	if (map->is_faulty)
		return;
	finding = report(&job->findings, RULE_UNMAPPED_CPU, where, text_of(name),
			 "no row names %s, so no machine would get its events", path);
	finding_note(&job->findings, finding, source_start(map->source), "the map file");
	finding_help(&job->findings, finding, "add a row: ID,VERSION,DIRECTORY,core");
}

void finish_map(const struct tree *tree, const struct mapfile *map, bool may_be_partial)
{
	struct job *job = tree->job;

	mapfile_add_machines(job, map);
	if (!job->wants_warnings || tree->below[0] || job_names_cpus(job) ||
	    findings_flooded(&job->findings))
		return;
	mapfile_check_order(job, map);
	for (size_t i = 0; i < map->rows.count; i++) {
		const struct map_row *row = &map->rows.items[i];
		const bool is_expected =
			!may_be_partial ||
			(row->is_core &&
			 tree_has_directory(tree, path_parent(&job->arena, row->path)));

		if (is_expected && !row->is_present)
			finding_help(&job->findings,
				     report(&job->findings, RULE_MISSING_TABLE, row->path_at,
					    row->path_at, "there are no events at %.*s",
					    TEXT_ARGS(row->path_at)),
				     "correct the path, or add the files");
	}
}
