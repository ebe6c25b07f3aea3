#ifndef READ_LINES_H
#define READ_LINES_H

#include "findings/findings.h"

/* Whether every line of a text file is within the limit. The first that is not is reported. */
bool lines_fit(struct findings *findings, const struct source *source);

#endif
