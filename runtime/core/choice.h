/* Which entries a numeric mask means. Specs use this at run time, and defaults at compile time. */
#ifndef EVCC_CORE_CHOICE_H
#define EVCC_CORE_CHOICE_H

#include "core/terms.h"

#include <evcc/format.h>

/* Entries that make up the wanted number together. */
struct evcc_cover {
	struct evcc_terms first;
	uint32_t entry; /* the first one's number, as offered */
	uint32_t bits;
	bool found;
	bool mixed; /* they differ in more than the mask */
};

/* Start with everything but `wanted` zero, and offer each entry. */
struct evcc_choice {
	uint32_t wanted;
	struct evcc_cover exact, plain, flagged;
};

EVCC_INTERNAL void evcc_choice_offer(struct evcc_choice *choice, uint32_t entry,
				     const struct evcc_terms *terms);

/*
 * Give the entry that supplies all but the mask. Returns 0, EVCC_UNKNOWN_MASK or EVCC_AMBIGUOUS.
 */
EVCC_INTERNAL int evcc_choice_result(const struct evcc_choice *choice, uint32_t *entry);

#endif
