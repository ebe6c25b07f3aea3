/* From the metrics that the readers gave to graphs of steps, and choosing among them. */
#ifndef METRICS_RESOLVE_H
#define METRICS_RESOLVE_H

#include "ir/job.h"

/* Sort and resolve every set, once the rules have withheld the faulty events. */
void metrics_resolve(struct job *job);

#endif
