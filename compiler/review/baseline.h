/* `check --base`: telling new findings from those that an older tree has too. */
#ifndef REVIEW_BASELINE_H
#define REVIEW_BASELINE_H

#include "ir/job.h"

/* Hide each finding that the base has as well. Returns how many. */
size_t hide_old_findings(struct job *job, char *const *inputs, size_t count, struct job *base,
			 char *const *base_input);

#endif
