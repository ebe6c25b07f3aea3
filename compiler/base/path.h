/* The two parts of a path. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/text.h"

/* What follows the last slash, or the whole path. */
static inline const char *path_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

/* The path up to its last slash, or "." if it has none. */
static inline struct text path_directory(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? (struct text){path, (size_t)(slash - path) + (slash == path)} : text_of(".");
}

#endif
