/* Files named `waivers`, each of which silences findings in the files beside it. */
#ifndef REVIEW_WAIVERS_H
#define REVIEW_WAIVERS_H

#include "ir/job.h"

struct waiver;

/* Read the waivers beside the job's sources, and hide what they name. Returns the first of them. */
const struct waiver *waivers_apply(struct job *job);

/*
 * Report those that hid nothing, if the job wants warnings and has read all that they may be for.
 * `compared` says whether the inputs have been compared with a second source.
 */
void report_unused_waivers(struct job *job, const struct waiver *waivers, char *const *inputs,
			   size_t count, bool compared);

#endif
