/* Replacing files so that a reader sees the old contents or the new, never a part. */
#ifndef BASE_OUTPUT_FILES_H
#define BASE_OUTPUT_FILES_H

#include "base/text.h"

struct output {
	const char *path; /* "-" is standard output */
	struct text contents;
};

/* Whether the file exists with exactly these contents. */
bool output_is_current(const struct output *output);

/* Whether the file exists and is not meant to be written, even by root. */
bool is_read_only(const char *path);

/*
 * The name of the regular file that writing to a path would make or replace, with links followed.
 * Null for a stream: a pipe, a device, or an open descriptor such as /dev/stdout.
 */
const char *output_file(struct arena *arena, const char *path);

/*
 * Add to the streams. Then write all the files that differ, or none if one cannot be made. A file
 * keeps its mode, owner, attributes and hard links, and is written in place where only that keeps
 * them. Returns false after saying why.
 */
bool outputs_write(const struct output *outputs, size_t count);

#endif
