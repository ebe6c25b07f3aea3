/* evcc list --metrics. */
#ifndef CLI_LIST_METRICS_H
#define CLI_LIST_METRICS_H

#include "cli/query.h"

/* List the metrics whose name or group matches a glob: a model's, or with no CPU the system's. */
size_t list_metrics(struct query *query, const struct evcc_cpu *cpu, const char *pattern,
		    bool has_heading);

/* Whether a glob matches its name or one of its groups, in any case. */
bool metric_matches(struct arena *arena, const struct evcc_metric *metric, const char *pattern);

#endif
