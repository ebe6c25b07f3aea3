/* The events and constants of Intel's metric files, as formulas in perf's dialect. */
#ifndef JSON_METRICS_INTEL_OPERANDS_H
#define JSON_METRICS_INTEL_OPERANDS_H

#include "ir/job.h"

/*
 * For a name with its suffixes, such as "UOPS_ISSUED.ANY:c1:SUP". The model has its uncore events,
 * not yet settled. Returns null if a suffix has no counterpart in Linux.
 */
const char *intel_event_formula(struct arena *arena, const struct model *model, struct text name);

/* Null for a constant that is not known. */
const char *intel_constant_formula(struct arena *arena, struct text name, bool is_topdown);

#endif
