/* The start of the Markdown report: how many changes there are, by CPU and by kind. */
#ifndef REVIEW_DIFF_PRINT_TALLY_H
#define REVIEW_DIFF_PRINT_TALLY_H

#include "review/diff/print/details.h"

/* It stops listing CPUs once the pen holds `most_bytes`. */
void put_tally(struct pen *pen, const struct changes *changes, size_t most_bytes);

#endif
