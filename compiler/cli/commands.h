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

/* An input as the runtime sees it, for the commands that ask questions of it. */
struct query {
	struct job job;
	const struct evcc_db *db;
	struct map printed; /* findings */
};

/* Load the first argument. Release query->job afterwards, whatever the result. */
enum exit_status query_open(struct query *query, const struct options *options);

/* Whether the input is one CPU, or the kinds of core of one. If not, says so. */
bool query_has_one_cpu(const struct query *query);

/* Print the finding that withholds an entry, if it has one and it has not been printed. */
void query_print_defect(struct query *query, const struct evcc_cpu *cpu, uint32_t row);

/* Each is defined in the file of its name. */
extern const struct command compile_command, check_command, diff_command, list_command,
	encode_command, decode_command, explain_command;

#endif
