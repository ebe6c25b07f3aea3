/* `check --against`: comparing encodings with a second source. */
#ifndef REVIEW_AGAINST_H
#define REVIEW_AGAINST_H

#include "review/meaning.h"

struct comparison {
	size_t cpus;  /* pairs of them */
	size_t names; /* that both have */
};

/* Report each name that the two encode differently. The notes point into the other's job. */
struct comparison compare_against(struct version *ours, struct version *other);

#endif
