#ifndef EMIT_DEPFILE_H
#define EMIT_DEPFILE_H

#include "base/buffer.h"
#include "ir/job.h"

/*
 * A rule for make and ninja: the target depends on every file read and every directory listed.
 * Returns false after naming a path that one of the two would misread.
 */
bool emit_depfile(struct buffer *out, const struct job *job, const char *target);

#endif
