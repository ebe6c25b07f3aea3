/* The loader of each vendor's layout, and the steps that they share. */
#ifndef JSON_LOAD_LOADERS_H
#define JSON_LOAD_LOADERS_H

#include "json/load/architectures.h"
#include "json/load/model.h"

#define MAP_FILE "mapfile.csv"

/* Null if the directory has none, or after reporting why it cannot be read. */
const struct source *read_map(const struct tree *tree, const char *directory);

/*
 * Linux's pmu-events/arch has for each architecture a map file, and a directory of topic files for
 * each model. INPUT is in `directory`. Both of these return whether they found JSON.
 */
bool load_linux_architecture(struct tree *tree, const struct architecture *architecture,
			     const char *directory, const struct source *map);
bool load_linux_architectures(struct tree *tree);

/*
 * Compile files in Linux's dialect that lie in no tree as one model, named after `path`. `faults`
 * is job_loose_faults from before they were read.
 */
void load_lone_model(struct json_reader *reader, const char *path, struct topics topics,
		     size_t faults);

/* intel/perfmon has a file for each core PMU. The root holds the map file, and INPUT is in it. */
bool load_perfmon(struct tree *tree, const struct source *map);

/* For a diff, which also compares the JSON that no CPU reads, such as retirement latencies. */
void keep_unused(const struct tree *tree, const struct tree_item *item);

/* Add the CPU of a file that has no map file. */
void load_lone_perfmon(struct json_reader *reader, const struct source *source, const char *name);

/* "intel/skylake" for "SKL/events/skylake_core.json". */
const char *perfmon_cpu_name(struct arena *arena, const char *path);

/* Arm's own files are one CPU each, with its id inside. */
void load_arm_file(struct json_reader *reader, const struct source *source, const char *name);

/* The same for those of its telemetry solution, which have metrics too. */
bool is_arm_telemetry(const struct source *source);
void load_arm_telemetry(struct json_reader *reader, const struct source *source, const char *name);

/* Warn that no row leads to a CPU. */
void report_unmapped(struct job *job, const struct mapfile *map, struct text where,
		     const char *name, const char *path);

/*
 * Once the rows have their CPUs: add their machines, and if the whole tree was read, check the
 * rows. In a tree that may be partial, only a core file that is missing from a directory is odd.
 */
void finish_map(const struct tree *tree, const struct mapfile *map, bool may_be_partial);

/* Whether an input is vendors' JSON with a map file, and if so add its CPUs; in mapped.c. */
bool load_mapped_json(struct tree *tree);

/* The same for any other JSON; in loose.c. */
bool load_loose_json(struct tree *tree);

#endif
