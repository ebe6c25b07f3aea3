#ifndef REVIEW_DIFF_ENTRIES_H
#define REVIEW_DIFF_ENTRIES_H

#include "review/changes.h"
#include "review/meaning.h"

/* Add the changes in the entries of one CPU. */
void diff_entries(struct changes *changes, const struct compared_cpu *old,
		  const struct compared_cpu *new);

#endif
