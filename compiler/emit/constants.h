#ifndef EMIT_CONSTANTS_H
#define EMIT_CONSTANTS_H

#include "tables/layout.h"

/*
 * A header of macros for the first CPU of the tables. A null prefix stands for one made of the
 * CPU's name. Returns false, after naming them, if entries would have the same name in C.
 */
bool emit_constants(struct buffer *out, const struct tables *tables, const char *prefix);

#endif
