/* Corrections to published event files, from errata.tsv. docs/errata.md has the format. */
#ifndef ERRATA_ERRATA_H
#define ERRATA_ERRATA_H

#include "ir/job.h"

/*
 * Correct each field that has exactly an erratum's wrong value, and count those in the job. Call it
 * once the uncore events are settled, and before any rule looks at their values or
 * the metrics are resolved.
 */
void errata_apply(struct job *job);

#endif
