/* Replacing files so that a reader sees the old contents or the new, never a part. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "base/text.h"

struct output {
	const char *path; /* "-" is standard output */
	struct text contents;
};

/* Whether the file exists with exactly these contents. */
bool output_is_current(const struct output *output);

/*
 * Write all the files that differ, or none if one cannot be made. A file keeps its mode, and a
 * link is followed. Returns false after saying why.
 */
bool outputs_write(const struct output *outputs, size_t count);

#endif
