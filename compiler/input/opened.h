/* Which paths a job has read, so as to find those that it has not. */
#ifndef INPUT_OPENED_H
#define INPUT_OPENED_H

#include "ir/job.h"

/* The keys are each file that was read, and each directory above one. */
struct map opened_paths(struct job *job);

#endif
