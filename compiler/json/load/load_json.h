/* Telling whether an input is vendors' JSON, and if so adding its CPUs. */
#ifndef JSON_LOAD_LOAD_JSON_H
#define JSON_LOAD_LOAD_JSON_H

#include "input/tree.h"

/* A tree with a map file; in mapped.c. */
bool load_mapped_json(struct tree *tree);

/* Anything else; in loose.c. */
bool load_loose_json(struct tree *tree);

#endif
