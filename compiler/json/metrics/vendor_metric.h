/* What the readers of Intel's and Arm's own metrics share. */
#ifndef JSON_METRICS_VENDOR_METRIC_H
#define JSON_METRICS_VENDOR_METRIC_H

#include "ir/job.h"
#include "json/records/document.h"

/* Each name in a formula is looked for among them. */
#define MOST_ALIASES 1024

/* Add a metric in Python's dialect. Returns null after reporting that it cannot have the name. */
struct metric *vendor_metric_add(struct job *job, struct model *model, struct quoted name,
				 const struct json_value *formula);

/* Report a defect at a value, which the message starts with, and withhold the metric. */
void vendor_metric_refuse(struct job *job, struct metric *metric, enum rule_id rule,
			  struct text where, const char *problem, const char *help);

/* Put it in a group, unless it is there already or the name is empty. */
void vendor_metric_join(struct job *job, struct metric *metric, struct quoted group);

/* Place it in the top-down tree, with the groups that Linux uses. `parent` may be absent. */
void vendor_metric_place(struct job *job, struct metric *metric, unsigned level,
			 struct quoted parent);

#endif
