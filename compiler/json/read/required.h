/* The events that Arm's architecture requires, which some CPUs' files take for granted. */
#ifndef JSON_READ_REQUIRED_H
#define JSON_READ_REQUIRED_H

#include "json/read/draft.h"

#define PMUV3_REQUIRED_EVENTS 7

/*
 * Add those whose name and code the draft lacks, placed at `where`. With `standard`, each is that
 * standard event, and one that is not there is left out.
 */
void add_required_events(struct job *job, struct draft *draft, const struct map *standard,
			 struct text where);

#endif
