#ifndef REVIEW_DIFF_MACHINES_H
#define REVIEW_DIFF_MACHINES_H

#include "review/meaning.h"

/* How the machines of one CPU differ between two versions. */
struct reach {
	bool rows_differ;      /* its own rows stand for other machines */
	const char *old, *new; /* what a machine that it won or lost is detected as; or null */
	uint8_t held[2];       /* for the survey's own use */
};

/* Map CPU names to their reach, where rows differ. False if it had to give up. */
bool survey_machines(struct map *reaches, struct version *old, struct version *new);

#endif
