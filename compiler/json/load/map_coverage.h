/* Tables that no row of a map file leads to, and rows that lead to no table. */
#ifndef JSON_LOAD_MAP_COVERAGE_H
#define JSON_LOAD_MAP_COVERAGE_H

#include "input/tree.h"
#include "json/read/mapfile.h"

/* Warn that no row leads to a CPU. */
void report_unmapped(struct job *job, const struct mapfile *map, struct text where,
		     const char *name, const char *path);

/*
 * Once the rows have their CPUs: add their machines, and if the whole tree was read, check the
 * rows. In a tree that may be partial, only a core file that is missing from a directory is odd.
 */
void finish_map(const struct tree *tree, const struct mapfile *map, bool may_be_partial);

#endif
