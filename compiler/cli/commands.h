/* The command line, the commands, and the steps that they share. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "ir/job.h"

enum exit_status {
	EXIT_FINE = 0,
	EXIT_FINDINGS = 1, /* or differences, or a refused spec */
	EXIT_TROUBLE = 2   /* wrong usage, or a file that cannot be read or written */
};

/* X(constant, name, argument, value): struct known_option in options.c explains them. */
#define OPTIONS(X)                                                          \
	X(OUTPUT, "output", required_argument, KEPT_IN(output))             \
	X(CPU, "cpu", required_argument, 0)                                 \
	X(EVENT, "event", required_argument, 0)                             \
	X(EXCLUDE, "exclude", required_argument, 0)                         \
	X(EXCLUDE_CPU, "exclude-cpu", required_argument, 0)                 \
	X(NO_DESCRIPTIONS, "no-descriptions", no_argument, 0)               \
	X(NO_UNCORE, "no-uncore", no_argument, 0)                           \
	X(NO_METRICS, "no-metrics", no_argument, 0)                         \
	X(METRIC, "metric", required_argument, 0)                           \
	X(METRICS, "metrics", no_argument, 0)                               \
	X(COUNTS, "counts", required_argument, KEPT_IN(counts))             \
	X(SET, "set", required_argument, 0)                                 \
	X(NAME, "name", required_argument, KEPT_IN(name))                   \
	X(STANDALONE, "standalone", optional_argument, KEPT_IN(standalone)) \
	X(CONSTANTS, "constants", no_argument, 0)                           \
	X(DEPFILE, "depfile", required_argument, KEPT_IN(depfile))          \
	X(VERIFY, "verify", no_argument, 0)                                 \
	X(WERROR, "Werror", no_argument, 0)                                 \
	X(FORMAT, "format", required_argument, KEPT_IN(format))             \
	X(CPUID, "cpuid", required_argument, KEPT_IN(cpuid))                \
	X(COUNTING, "counting", no_argument, 0)                             \
	X(BASE, "base", required_argument, KEPT_IN(base))                   \
	X(AGAINST, "against", required_argument, KEPT_IN(against))          \
	X(CHANGE, "change", required_argument, 0)                           \
	X(FIX, "fix", no_argument, 0)                                       \
	X(ALLOCATE, "allocate", no_argument, 0)                             \
	X(HELP, "help", no_argument, 0)                                     \
	X(VERSION, "version", no_argument, 0)

/* As bits, so that a command can list those that it takes. */
#define OPTION_PLACE(constant, ...) PLACE_OF_##constant,
#define OPTION_BIT(constant, ...) OPTION_##constant = 1 << PLACE_OF_##constant,
enum option_place {
	OPTIONS(OPTION_PLACE)
};
enum option_bit {
	OPTIONS(OPTION_BIT)
};

struct options {
	unsigned given; /* enum option_bit */
	char **arguments;
	size_t argument_count;
	struct globs cpus, events, excluded_events, metrics;
	char *output, *name, *depfile, *cpuid, *base, *against;
	char *counts;
	const char **settings; /* each --set */
	size_t setting_count;
	LIST(const char *) changes; /* each --change */
	bool is_whole_machine; /* the chosen CPU is a hybrid's, but this machine's only kind of core
				*/
	const char *standalone; /* what follows '=', or null */
	const char *format;     /* one of the command's; "text" unless given */
};

struct command {
	const char *name;    /* empty for compiling */
	const char *usage;   /* what follows the name */
	const char *help;    /* what it does, and its options */
	unsigned options;    /* enum option_bit */
	const char *formats; /* such as "text|json" */
	const char *needs;   /* the arguments that it cannot do without, in words */
	size_t least_arguments, most_arguments;
	enum exit_status (*run)(const struct options *options);
};

/* Returns false after saying what is wrong. argv[0] is skipped. */
bool options_parse(const struct command *command, int argc, char **argv, struct arena *arena,
		   struct options *options);

static inline bool format_is(const struct options *options, const char *format)
{
	return !strcmp(options->format, format);
}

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

/* Each is defined in a file of its own. */
extern const struct command compile_command, check_command, diff_command, list_command,
	encode_command, decode_command, metric_command, explain_command;

/* False, after saying why, for an event file, whether or not the job has read it. */
bool may_overwrite(const struct job *job, const char *path);

/* Whether the file holds something other than a header from --standalone. */
bool is_foreign_header(const char *path);

#endif
