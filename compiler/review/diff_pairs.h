/* Which entry of the old version of a CPU became which of the new. */
#ifndef REVIEW_DIFF_PAIRS_H
#define REVIEW_DIFF_PAIRS_H

#include "review/meaning.h"

struct pairing {
	struct compared_cpu sides[2];
	const struct entry **partners[2]; /* for each entry of a side, its partner or null */
	size_t unpaired[2]; /* alternatives go with their event, and are not counted */
	struct arena *scratch;
};

/* Pair them by name, and failing that by encoding, in time linear in their number. */
struct pairing pair_entries(struct arena *scratch, const struct compared_cpu *old,
			    const struct compared_cpu *new);

#endif
