/* What a check has looked at, so that silence is not taken for approval of the rest. */
#ifndef REVIEW_COVERAGE_H
#define REVIEW_COVERAGE_H

#include "base/buffer.h"
#include "ir/job.h"

/* Add "examined N events, ..." to the summary, and the CPUs that were read only in part. */
void put_examined(struct buffer *line, struct job *job);

/*
 * Name on standard error what the job did not examine: a line for each kind that was given to
 * job_not_examined, and for each that the job's own lists show.
 */
void print_unexamined(struct job *job, char *const *inputs, size_t count);

#endif
