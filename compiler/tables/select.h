/* --event and --exclude. */
#ifndef TABLES_SELECT_H
#define TABLES_SELECT_H

#include "ir/job.h"

/*
 * Keep the events of which some name is chosen, with their masks; with no such globs, all. Then
 * drop each excluded name. An event takes its masks with it.
 */
void select_events(struct database *database, const struct globs *chosen,
		   const struct globs *excluded);

#endif
