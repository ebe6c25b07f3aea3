/* The commands, and the steps that they share. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"

/* Whether every glob matched something. If not, says which did not. */
bool globs_all_matched(const struct globs *globs, const char *option, const char *what);

/* The same for a job's globs, which must also leave some CPU. */
bool cpus_are_left(const struct job *job);

/* Print the fatal findings, and return the status that they or an unreadable input call for. */
enum exit_status explain_faults(struct job *job);

/*
 * Load inputs into a started job, and apply their waivers. Unless the result is EXIT_FINE, the
 * reason has been printed: an unreadable input, fatal findings or a glob that matches nothing.
 */
enum exit_status load_or_explain(struct job *job, char *const *paths, size_t count);

/*
 * Load an input for a query or a review, printing no findings. A faulty CPU is left with no events,
 * but keeps its machines from the others. Returns whether there was no fault.
 */
bool load_what_is_sound(struct job *job, char *const *path);

/* Each is defined in a file of its own. */
extern const struct command compile_command, check_command, diff_command, list_command,
	encode_command, decode_command, explain_command;

#endif
