/* Linux's pmu-events/arch: for each architecture a map file, and a directory of topic files for
 * each model. */
#ifndef JSON_LOAD_LINUX_TREE_H
#define JSON_LOAD_LINUX_TREE_H

#include "json/load/architectures.h"

#define MAP_FILE "mapfile.csv"

/* Null if the directory has none, or after reporting why it cannot be read. */
const struct source *read_map(const struct tree *tree, const char *directory);

/* INPUT is in `directory`. Both of these return whether they found JSON. */
bool load_linux_architecture(struct tree *tree, const struct architecture *architecture,
			     const char *directory, const struct source *map);
bool load_linux_architectures(struct tree *tree);

/*
 * Compile files in Linux's dialect that lie in no tree as one model, named after `path`. `faults`
 * is job_loose_faults from before they were read.
 */
void load_lone_model(struct json_reader *reader, const char *path, struct topics topics,
		     size_t faults);

#endif
