/* Warnings about one model's uncore events, once their PMUs are described and defects withheld. */
#ifndef RULES_UNCORE_WARNINGS_H
#define RULES_UNCORE_WARNINGS_H

#include "ir/job.h"
#include "pmus/pmus.h"

/* Units, fields and filters that perf or Linux's driver would not take as they are written. */
void check_uncore_drivers(struct job *job, struct known_pmus *known, const struct model *model);

/* Different events with one encoding. */
void check_uncore_twins(struct job *job, const struct model *model);

#endif
