/* The command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "ir/job.h"

enum exit_status {
	EXIT_FINE = 0,
	EXIT_FINDINGS = 1, /* or differences, or a refused spec */
	EXIT_TROUBLE = 2   /* wrong usage, or a file that cannot be read or written */
};

/* As bits, so that a command can list those that it takes. */
enum option_bit {
	OPTION_OUTPUT = 1 << 0,
	OPTION_CPU = 1 << 1,
	OPTION_EVENT = 1 << 2,
	OPTION_NO_DESCRIPTIONS = 1 << 3,
	OPTION_NAME = 1 << 4,
	OPTION_STANDALONE = 1 << 5,
	OPTION_CONSTANTS = 1 << 6,
	OPTION_DEPFILE = 1 << 7,
	OPTION_VERIFY = 1 << 8,
	OPTION_WERROR = 1 << 9,
	OPTION_FORMAT = 1 << 10,
	OPTION_CPUID = 1 << 11,
	OPTION_COUNTING = 1 << 12,
	OPTION_BASE = 1 << 13,
	OPTION_AGAINST = 1 << 14,
	OPTION_FIX = 1 << 15,
	OPTION_ALLOCATE = 1 << 16,
	OPTION_HELP = 1 << 17,
	OPTION_VERSION = 1 << 18,
	OPTION_EXCLUDE = 1 << 19,
	OPTION_EXCLUDE_CPU = 1 << 20
};

struct options {
	unsigned given; /* enum option_bit */
	char **arguments;
	size_t argument_count;
	struct globs cpus, events, excluded_events;
	char *output, *name, *depfile, *cpuid, *base, *against;
	const char *standalone; /* what follows '=', or null */
	const char *format;     /* one of the command's; "text" unless given */
};

struct command {
	const char *name;    /* empty for compiling */
	const char *usage;   /* what follows the name */
	const char *help;    /* what it does, and its options */
	unsigned options;    /* enum option_bit */
	const char *formats; /* such as "text|json" */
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

#endif
