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

/* Load inputs into a started job, and apply their waivers. */
void load_with_waivers(struct job *job, char *const *paths, size_t count);

/*
 * Load an input for a query or a review, printing no findings. A faulty CPU is left with no events,
 * but keeps its machines from the others. Returns whether there was no fault.
 */
bool load_what_is_sound(struct job *job, char *const *path);

static inline const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

/* Each is defined in a file of its own. */
extern const struct command compile_command, check_command, diff_command, list_command,
	encode_command, decode_command, explain_command;

/* False, after saying why, for an event file, whether or not the job has read it. */
bool may_overwrite(const struct job *job, const char *path);

/* Whether the file holds something other than a header from --standalone. */
bool is_foreign_header(const char *path);

#endif
