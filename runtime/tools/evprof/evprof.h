/* evprof: a small profiler on evcc's Linux layer. */
#ifndef EVPROF_H
#define EVPROF_H

#include "tools/common/escape.h"

#include <evcc/linux.h>
#include <stdio.h>

/* evprof's own exit statuses. Once a command has run, its status is passed on instead. */
enum exit_status {
	EXIT_REFUSED = 1, /* by the tables or the kernel */
	EXIT_TROUBLE = 2  /* wrong usage, or a file that cannot be written */
};

#define MOST_LEVELS 9

/* What the command line asks for. */
struct request {
	const char **specs;
	size_t spec_count;
	const char **metrics; /* names of metrics and groups */
	size_t metric_count;
	uint32_t topdown; /* the deepest level to show, or 0 */
	struct evcc_options options;
	struct evcc_cpu cpu; /* --cpu; options.cpu then points here */
	const char *output;  /* null for the default */
	bool json;
	bool dry_run;
	char **operands; /* the command, or list's pattern; ends with null */
};

/* Each returns the exit status. */
int run_list(const struct request *request);
int run_stat(const struct request *request);
int run_record(const struct request *request);
int print_plan(const struct request *request, unsigned flags);

/* Samples a second, where neither -F nor a spec says. */
uint32_t default_frequency(void);

/* Print "evprof: " and a line on standard error, and return `status`. */
__attribute__((format(printf, 2, 3))) int say(int status, const char *format, ...);

/* Print the cause and the remedy, and return the exit status. */
int say_refusal(const struct evcc_error *error);

/* Tell the user how an event differs from what they might expect. */
void say_caveats(const struct request *request, const struct evcc_opened *event);

#endif
