/* intel/perfmon: one file for each core PMU, and a map file that names the files. */
#ifndef JSON_LOAD_PERFMON_H
#define JSON_LOAD_PERFMON_H

#include "input/tree.h"
#include "json/read/parser.h"

/* The root holds the map file, and INPUT is in it. */
bool load_perfmon(struct tree *tree, const struct source *map);

/* Add the CPU of a file that has no map file. */
void load_lone_perfmon(struct json_reader *reader, const struct source *source, const char *name);

/* "intel/skylake" for "SKL/events/skylake_core.json". */
const char *perfmon_cpu_name(struct arena *arena, const char *path);

#endif
