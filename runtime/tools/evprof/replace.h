/* Giving a file a name that is in use, while other recorders may be doing the same. */
#ifndef EVPROF_REPLACE_H
#define EVPROF_REPLACE_H

#include <stdbool.h>

/*
 * Move `own`, whose name no other process uses, to `path`. What was there becomes PATH.old, and
 * what was there the first free PATH.old.N. On failure errno is set and `own` stays.
 */
bool replace_keeping_earlier(const char *own, const char *path);

#endif
