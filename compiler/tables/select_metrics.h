/* The part of select_events that concerns a set of metrics. Both use the map's arena. */
#ifndef TABLES_SELECT_METRICS_H
#define TABLES_SELECT_METRICS_H

#include "ir/job.h"

/*
 * Keep the metrics whose name or group a glob matches, and those that their formulas and thresholds
 * refer to. With no globs, keep none. Add the names of the events that they need to the map.
 */
void choose_metrics(struct metric_set *set, const struct globs *globs, struct map *events);

/* Drop those that need a skipped event, or one that the map names. Returns how many. */
size_t drop_metrics_without_events(struct metric_set *set, const struct map *gone);

#endif
