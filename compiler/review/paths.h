/* Questions about the paths of sources, which start with INPUT as it was given. */
#ifndef REVIEW_PATHS_H
#define REVIEW_PATHS_H

#include "base/text.h"

/* What follows the input that the path starts with; absent if it lies outside them all. */
struct text path_below_inputs(struct text path, char *const *inputs, size_t count);

#endif
