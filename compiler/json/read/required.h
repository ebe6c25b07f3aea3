/* The events that Arm's architecture requires, which some CPUs' files take for granted. */
#ifndef READ_JSON_REQUIRED_H
#define READ_JSON_REQUIRED_H

#include "json/read/table.h"

/*
 * Add those whose name and code the table lacks, placed at `where`. With `standard`, each is that
 * standard event, and one that is not there is left out.
 */
void add_required_events(struct job *job, struct table *table, const struct pmu_facts *pmu,
			 const struct map *standard, struct text where);

#endif
