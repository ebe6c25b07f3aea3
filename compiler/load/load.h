/* From the paths that a user gives to a checked database. */
#ifndef LOAD_LOAD_H
#define LOAD_LOAD_H

#include "input/tree.h"

/* Read, resolve and check the inputs. The job holds the database and the findings afterwards. */
void load_inputs(struct job *job, char *const *paths, size_t count);

#endif
