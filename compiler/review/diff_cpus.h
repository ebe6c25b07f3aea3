#ifndef REVIEW_DIFF_CPUS_H
#define REVIEW_DIFF_CPUS_H

#include "review/changes.h"
#include "review/meaning.h"

/* Add every change between two versions. */
void find_changes(struct changes *changes, struct version *old, struct version *new);

#endif
