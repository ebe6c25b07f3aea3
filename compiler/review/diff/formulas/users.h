/* Which metrics rest on an event or on another metric, in the new version. */
#ifndef REVIEW_DIFF_FORMULAS_USERS_H
#define REVIEW_DIFF_FORMULAS_USERS_H

#include "review/diff/comparison.h"

/* The kind of core that a metric is for, or null. */
const char *core_of_record(struct table *table, struct record *record);

/* Whether the new version has a metric of this name, in any case, or the old one had. */
bool is_metric_of_either(struct comparison *comparison, struct text name);

/* What a formula may name. `core` and `compat` are absent unless it is only for those. */
struct operand {
	struct text name;
	const char *core;
	struct text compat;
	bool is_metric;
	bool is_gone; /* this definition is; a metric has no users to list if another serves them */
};

/* List in a change the metrics that use the operand, themselves or through others. */
void list_users(struct comparison *comparison, struct operand operand, struct change *change);

/* Sort names and drop the repeats. */
void settle_names(struct names *names);

#endif
