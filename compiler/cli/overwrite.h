/* The files that an output must not replace. */
#ifndef CLI_OVERWRITE_H
#define CLI_OVERWRITE_H

#include "ir/job.h"

/* False, after saying why, for an event file, whether or not the job has read it. */
bool may_overwrite(const struct job *job, const char *path);

/* Whether the file holds something other than a header from --standalone. */
bool is_foreign_header(const char *path);

#endif
