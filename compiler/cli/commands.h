/* The commands, and the steps that they share. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"

/* Whether every glob matched something. If not, says which did not. */
bool globs_all_matched(const struct globs *globs, const char *option, const char *what);
bool cpus_all_matched(const struct globs *globs);

/*
 * Load inputs into a started job, and apply their waivers. Unless the result is EXIT_FINE, the
 * reason has been printed: an unreadable input or fatal findings.
 */
enum exit_status load_soundly(struct job *job, char *const *paths, size_t count);

/* The same, and a --cpu that matches nothing is refused too. */
enum exit_status load_or_explain(struct job *job, char *const *paths, size_t count);

/* Each is defined in the file of its name. */
extern const struct command compile_command, check_command, diff_command, list_command,
	encode_command, decode_command, explain_command;

#endif
