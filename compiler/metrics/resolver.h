/*
 * The parts of metrics_resolve. naming.c settles what each name in a formula means, lowering.c
 * turns the formula into steps, and resolve.c takes each metric after those that it refers to.
 */
#ifndef METRICS_RESOLVER_H
#define METRICS_RESOLVER_H

#include "metrics/review/review.h"
#include "metrics/steps.h"

/* What a leaf stands for, which is settled before any step is made. */
struct meaning {
	struct metric *metric;       /* one that it refers to; or else */
	const struct formula *alias; /* a formula of inputs; or else null, for an input */
};

/* A formula with the meaning of each node. */
struct named_formula {
	struct formula tree;
	struct meaning *meanings;
};

/* A metric while it is being resolved. */
struct progress {
	struct named_formula formula;
	size_t next_reference; /* the first that may not be finished yet */
	unsigned chain;        /* the longest run of references from it */
	bool is_started, is_finished;
	bool is_repeated; /* it has a "?", which stands for each core or chip in turn */
};

struct resolver {
	struct findings *findings;
	struct arena *arena;
	struct arena scratch;
	struct metric_set *set;
	struct event_names events;
	struct name_index metrics; /* to the first of each name */
	struct step_builder steps;
	struct buffer spec;
	struct reviewer *reviewer; /* null unless warnings are wanted */
	struct progress *progress; /* for each metric */
	size_t links;              /* references and memberships of groups so far */
};

/* Turning one formula into steps. */
struct lowering {
	struct resolver *resolver;
	const struct metric *metric;
	const struct finding *defect;
	bool is_repeated;
	const char *scanned;  /* the last formula that asks_for_events looked at */
	bool calls_has_event; /* its answer */
};

/* naming.c */

/* The metric of the user's own PMU, or else one of none; or null. */
struct metric *find_metric(const struct resolver *resolver, const struct metric *user,
			   struct text name);

/* Parse a formula or threshold, and list the metrics that it refers to. Returns its defect. */
const struct finding *name_formula(struct resolver *resolver, struct metric *metric,
				   bool is_threshold, struct named_formula *formula);

/* lowering.c */

/* Its last step. After a defect, which is in to->defect, it gives null and leaves no steps. */
const struct step *lower_formula(struct lowering *to, const struct named_formula *formula);

/* Whether the formula calls has_event, and so may name events that are absent. */
bool asks_for_events(struct lowering *to, const struct formula *formula);

/* Report that a metric goes past a limit of `what`. */
const struct finding *refuse_excess(struct resolver *resolver, const struct metric *metric,
				    const char *what, int limit);

/* Lowering stops at a formula's first defect. If it has one, report its other unknown names. */
void report_other_names(struct resolver *resolver, const struct metric *metric,
			struct quoted source, const struct finding *defect);

#endif
