/* Reading the text files of /proc. */
#ifndef EVPROF_LINES_H
#define EVPROF_LINES_H

#include <stdbool.h>

/* Call `take` with each line, less its newline, until it returns false. A missing file has none. */
void for_each_line(const char *path, bool (*take)(void *context, char *line), void *context);

/* False if there is no line to read. */
bool read_first_line(const char *path, char *line, int size);

#endif
