/* Which families of uncore PMUs this machine has, so that `evprof list` shows only their events. */
#ifndef EVPROF_FAMILIES_H
#define EVPROF_FAMILIES_H

#include <evcc/linux.h>
#include <evcc/uncore.h>

#define MOST_FAMILIES 64

/* The answers so far. Start it as {where}. */
struct families {
	const struct evcc_options *where;
	size_t count;
	struct {
		const char *pmu, *compat; /* in the tables, where equal texts have one address */
		bool is_present;
	} known[MOST_FAMILIES];
};

bool machine_has_family(struct families *families, const struct evcc_uncore *event);

#endif
