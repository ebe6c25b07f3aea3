/* From the paths that a user gives to a checked database. */
#ifndef LOAD_LOAD_H
#define LOAD_LOAD_H

#include "read/tree.h"

/* Read, resolve and check the inputs. The job holds the database and the findings afterwards. */
void load_inputs(struct job *job, char *const *paths, size_t count);

/* Each of these returns whether the input is in its format, and if so has added its CPUs. */
bool load_mapped_json(struct tree *tree);
bool load_oprofile(struct tree *tree);
bool load_loose_json(struct tree *tree);

/* Say how many uncore events and metrics were left out, if any were. */
void report_skipped(const struct database *database);

#endif
