#ifndef OPROFILE_LOAD_TREE_H
#define OPROFILE_LOAD_TREE_H

#include "input/tree.h"

/* Returns whether the input is in OProfile's format, and if so has added its CPUs. */
bool load_oprofile(struct tree *tree);

#endif
