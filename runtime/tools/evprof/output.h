/* A recording's file. It takes its name only when it is whole, and never at the cost of another. */
#ifndef EVPROF_OUTPUT_H
#define EVPROF_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

struct output {
	FILE *file;
	const char *name;         /* as the user gave it */
	char path[PATH_MAX];      /* with links followed */
	char temporary[PATH_MAX]; /* empty for a device, which is written in place */
};

/* These print why they fail. After a failed open or any commit, there is nothing to discard. */
bool output_open(struct output *output, const char *name);
bool output_commit(struct output *output);

void output_discard(struct output *output);

#endif
