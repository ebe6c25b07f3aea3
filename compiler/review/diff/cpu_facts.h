/* Changes in the CPUs themselves, as opposed to their entries. */
#ifndef REVIEW_DIFF_CPU_FACTS_H
#define REVIEW_DIFF_CPU_FACTS_H

#include "machines/survey.h"
#include "review/diff/comparison.h"

void diff_descriptors(struct changes *changes, const struct cpu *old, const struct cpu *new);

/* Its own rows if they changed, or else a machine that another CPU's rows took or gave up. */
void diff_machines(struct changes *changes, const struct compared_cpu sides[2],
		   const struct reach *reach, bool surveyed);

/* Sum up a CPU that only one side has or, if `compared` is null, the table that the set of files
 * holds. */
void add_whole(struct changes *changes, enum side side, const struct kept_sets *kept,
	       const struct file_set *set, const struct compared_cpu *compared);

#endif
