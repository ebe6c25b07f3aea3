/* The file that stat -o names. */
#ifndef EVPROF_TOTALS_FILE_H
#define EVPROF_TOTALS_FILE_H

#include "tools/evprof/output.h"

/* A file is only tried here, so that it stays as it is unless there are totals to put in it. */
bool find_totals_file(struct destination *output, const char *name);

/* Add the text or, if it `replaces`, make it all that a file holds. On failure errno is set. */
bool write_totals_file(const struct destination *output, const char *text, bool replaces);

#endif
