/* Questions about the paths of sources, which start with INPUT as it was given. */
#ifndef REVIEW_PATHS_H
#define REVIEW_PATHS_H

#include "base/text.h"

/* The path up to its last slash, or ".". */
struct text path_directory(const char *path);

/* Whether the path is one of the inputs, or lies below one. */
bool path_is_in_inputs(struct text path, char *const *inputs, size_t count);

#endif
