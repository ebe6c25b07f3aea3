/* Telling whether an input is vendors' JSON, and if so adding its CPUs. */
#ifndef JSON_LOAD_LOAD_JSON_H
#define JSON_LOAD_LOAD_JSON_H

#include "input/tree.h"

bool load_mapped_json(struct tree *tree);
bool load_loose_json(struct tree *tree);

#endif
