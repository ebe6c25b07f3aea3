/* From records in Linux's dialect to metrics, and their groups' descriptions. */
#ifndef JSON_METRICS_METRIC_ENTRY_H
#define JSON_METRICS_METRIC_ENTRY_H

#include "json/records/parser.h"

/* Add the metric of a record that has a MetricName or a MetricExpr. `pmu` is its unit's, or null.
 */
struct metric *read_metric(struct metric_set *set, struct json_record *record, const char *pmu);

/* Read metricgroups.json, an object from names to descriptions. */
void read_metric_groups(struct job *job, struct metric_set *set, const struct source *source);

/* Whether a metric or a group can have this name. */
bool is_metric_name(struct text name);

#endif
