/* Paths as text. Nothing here looks at the file system. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/text.h"

/* What follows the last slash, or the whole path. */
const char *path_name(const char *path);

/* Whether a path ends with this, in any case. */
bool path_has_suffix(const char *path, const char *suffix);

/* The path's name, less the suffix if it has that. */
const char *path_stem(struct arena *arena, const char *path, const char *suffix);

/* The path up to its last slash, to give to the system: "." if it has none. */
struct text path_directory(const char *path);

/* The same for a path within a tree, whose top is "". */
const char *path_parent(struct arena *arena, const char *path);

/* Either part may be empty. */
const char *path_join(struct arena *arena, const char *directory, const char *name);

/* One spelling for each path: no empty parts or ".", and ".." only at the start. */
const char *path_normal(struct arena *arena, struct text path);

/* The path relative to `directory` if it lies in that; otherwise null. */
const char *path_below(const char *path, const char *directory);

/* What follows the input that the path starts with, slash and all; absent if there is none. */
struct text path_below_inputs(struct text path, char *const *inputs, size_t count);

#endif
