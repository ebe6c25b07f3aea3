/* evprof: a small profiler on evcc's Linux layer. */
#ifndef EVPROF_H
#define EVPROF_H

#include "tools/common/escape.h"
#include "tools/evprof/table_choice.h"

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
	uint32_t topdown;     /* the deepest level to show, or 0 */
	const char **cgroups; /* of -G, where an empty name is none; or of --for-each-cgroup */
	size_t cgroup_count;
	bool for_each_cgroup;

	/* What is opened together, as a request of its own: one for each cgroup, or else just one.
	 */
	struct request *scopes;
	size_t scope_count;

	struct evcc_options options;
	struct table_choice tables; /* options.cpu points into it */
	const char *output;         /* null for the default */
	const char *separator;      /* -x; otherwise null */
	uint32_t interval;          /* -I, in ms; or 0 */
	uint32_t runs;              /* -r, where 0 is without end */
	bool repeats;               /* -r was given */
	bool all_cpus;              /* -a */
	bool every_thread;          /* -a --per-thread, for which options.pids has them all */
	bool most_frequent;         /* -F max */
	bool keeps_going;
	bool lists_metrics;
	bool json;
	bool dry_run;
	char **operands; /* the command, or list's words; ends with null */
};

static inline bool watches_cpus(const struct request *request)
{
	return request->all_cpus || request->options.cpus || request->cgroup_count;
}

/* Each returns the exit status. */
int run_list(const struct request *request);
int run_stat(const struct request *request);
int run_record(const struct request *request);
int print_plan(const struct request *request, unsigned flags);

/* Print "evprof: " and a line on standard error, and return `status`. */
__attribute__((format(printf, 2, 3))) int say(int status, const char *format, ...);

/* Print the cause and remedy of an open that failed with `status`. Returns the exit status. */
int say_refusal(const struct request *request, int status, const struct evcc_error *error);

/* Tell the user how an event differs from what they might expect. */
void say_caveats(const struct request *request, const struct evcc_opened *event);

#endif
