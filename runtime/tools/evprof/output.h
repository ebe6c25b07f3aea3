/* A recording's file. It takes its name only when it is whole, and never at the cost of another. */
#ifndef EVPROF_OUTPUT_H
#define EVPROF_OUTPUT_H

#include "destination.h"

#include <stdio.h>

struct output {
	struct destination destination;
	FILE *file;
	char temporary[PATH_MAX + 16]; /* empty for a device, which is written in place */
};

/* These print why they fail. After a failed open or any commit, there is nothing to discard. */
bool output_find(struct output *output, const char *name); /* as destination_find */
bool output_open(struct output *output);
bool output_commit(struct output *output);

void output_discard(struct output *output);

#endif
