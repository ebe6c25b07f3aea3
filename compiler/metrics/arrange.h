/* Settling which metrics a set has, and their order. */
#ifndef METRICS_ARRANGE_H
#define METRICS_ARRANGE_H

#include "ir/job.h"
#include "metrics/event_names.h"

/*
 * Give each kind of core its own copy of a metric that needs one, and drop those of kinds that are
 * not being compiled. Then sort them, and keep one of each name, PMU and `compat`.
 */
void metrics_arrange(struct job *job, struct arena *scratch, const struct event_names *names,
		     struct metric_set *set);

#endif
