/* Tables that no row of a map file leads to, and rows that lead to no table. */
#include "json/load/vendor.h"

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

void report_missing_table(struct job *job, const struct map_row *row)
{
	finding_help(&job->findings,
		     report(&job->findings, RULE_MISSING_TABLE, row->path_at, row->path_at,
			    "there are no events at %.*s", TEXT_ARGS(row->path_at)),
		     "correct the path, or add the files");
}
