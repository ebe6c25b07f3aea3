/* perfmon's metric files. */
#ifndef JSON_METRICS_INTEL_METRICS_H
#define JSON_METRICS_INTEL_METRICS_H

#include "ir/job.h"

bool is_intel_metric_file(const struct source *source);

/* Read it after the model's uncore events. `pmu` is a hybrid's kind of core, or null. */
void read_intel_metrics(struct job *job, struct model *model, const struct source *source,
			const char *pmu);

#endif
