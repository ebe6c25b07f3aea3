/* Comparing two whole versions: pairing their CPUs and tables, and comparing each pair. */
#ifndef REVIEW_DIFF_VERSIONS_H
#define REVIEW_DIFF_VERSIONS_H

#include "review/diff/changes.h"
#include "review/meaning.h"

/* Add every change between them. Metrics and the keys of JSON need job->keeps_records. */
void find_changes(struct changes *changes, struct version *old, struct version *new);

#endif
