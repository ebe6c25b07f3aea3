/* `check --fix`: making the repairs that findings carry. */
#ifndef REVIEW_FIX_H
#define REVIEW_FIX_H

#include "ir/job.h"

/*
 * Repair the files that lie in the inputs, all or none, and count them in *fixed. One that is
 * read-only or has a fatal finding is left alone. Returns false after saying why one cannot be
 * written.
 */
bool fix_files(struct job *job, char *const *inputs, size_t count, size_t *fixed);

#endif
