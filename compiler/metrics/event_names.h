/* The events that a set's formulas can name, indexed in any case. */
#ifndef METRICS_EVENT_NAMES_H
#define METRICS_EVENT_NAMES_H

#include "ir/ir.h"
#include "metrics/name_index.h"

/* Each index leads to a struct entry. */
struct event_names {
	const struct model *model; /* null for the parts of the system */
	struct name_index *cores;  /* for each of the model's CPUs */
	struct name_index uncore;
	struct name_index skipped; /* uncore events that are not being compiled; to no entry */
	bool may_lack_events;
};

void event_names_make(struct arena *arena, const struct database *database,
		      const struct model *model, struct event_names *names);

/* The event on one kind of core, or if `pmu` is empty on any; or null. */
const struct entry *find_core_event(const struct event_names *names, struct text pmu,
				    struct text name);

/* Whether any core or uncore event has the name, even one that is not being compiled. */
bool is_in_tables(const struct event_names *names, struct text name);

#endif
