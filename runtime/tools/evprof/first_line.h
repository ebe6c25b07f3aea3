/* Reading the one-line files of /proc. */
#ifndef EVPROF_FIRST_LINE_H
#define EVPROF_FIRST_LINE_H

#include <stdbool.h>

/* The line comes without its newline. False, with `line` untouched, if there is none. */
bool read_first_line(const char *path, char *line, int size);

#endif
