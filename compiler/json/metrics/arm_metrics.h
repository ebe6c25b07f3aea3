/* The metrics, groups and top-down tree of one of Arm's telemetry files. */
#ifndef JSON_METRICS_ARM_METRICS_H
#define JSON_METRICS_ARM_METRICS_H

#include "ir/job.h"
#include "json/records/document.h"

void read_arm_metrics(struct job *job, struct model *model, const struct json_value *root);

#endif
