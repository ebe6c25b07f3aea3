/* Where the totals or the samples go. */
#ifndef EVPROF_OUTPUT_H
#define EVPROF_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

/* What the name after -o stands for: a file, or something that is written in place. */
struct destination {
	const char *name;    /* as the user gave it */
	int fd;              /* for a device, a pipe, "-" or a name such as /dev/stderr; else -1 */
	char path[PATH_MAX]; /* of a file, which need not exist, with links followed */
	char directory[PATH_MAX]; /* the file's; it ends with a slash */
};

/*
 * Changes no file, and says why it fails. Call it before evprof opens anything, or /dev/fd/N could
 * be evprof's own, and before it holds back signals, as a FIFO waits for its reader.
 */
bool destination_find(struct destination *destination, const char *name);

/* Make the file's directory again, in case the command has removed it. */
void destination_restore_directory(const struct destination *destination);

/* Print why, and return false. */
bool cannot_write(const struct destination *destination, const char *why);

/* Whether the descriptor is open on this file. */
bool is_open_on(int fd, const struct stat *file);

/* A recording's file. It takes its name only when it is whole, and never at the cost of another. */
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
