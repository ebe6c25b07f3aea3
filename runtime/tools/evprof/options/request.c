/* What the options of stat and record mean together. */
#include "options.h"
#include "tools/evprof/first_line.h"

#include <limits.h>
#include <stdlib.h>

#define DEFAULT_FREQUENCY 4000

/* As in perf, -C narrows -a, and stat -t counts what the thread starts but record -t does not. */
static int settle_target(enum command command, struct request *request)
{
	struct evcc_options *options = &request->options;
	const bool on_cpus = watches_cpus(request);

	if (options->pid && on_cpus)
		return say(EXIT_TROUBLE, "-%c does not go with -a, -C or -G",
			   options->target == EVCC_TARGET_THREAD ? 't' : 'p');
	if (on_cpus)
		options->target = options->cgroup ? EVCC_TARGET_CGROUP
				  : options->cpus ? EVCC_TARGET_CPUS
						  : EVCC_TARGET_SYSTEM;
	options->follow = command == STAT && options->target == EVCC_TARGET_THREAD;
	if (options->split == EVCC_BY_THREAD && !options->pid)
		return say(EXIT_TROUBLE, "--per-thread needs -p or -t%s",
			   on_cpus ? "; unlike perf, evprof cannot split whole CPUs by thread"
				   : "");
	if (options->split && options->split != EVCC_BY_THREAD && !on_cpus)
		return say(EXIT_TROUBLE, "-A, --per-core and --per-socket need -a, -C or -G");
	if (options->target == EVCC_TARGET_COMMAND && !*request->operands && !request->dry_run)
		return say(EXIT_TROUBLE,
			   "%s needs a command, -p PID, -t TID, -a, -C CPUS or -G CGROUP; see "
			   "evprof --help",
			   command == STAT ? "stat" : "record");
	return GO_ON;
}

static int check_stat(struct request *request)
{
	request->options.reads_singly = true; /* it reads too seldom for that to matter */
	if (request->separator && request->json)
		return say(EXIT_TROUBLE, "-x and --format json do not go together");
	if (request->repeats && request->interval)
		return say(EXIT_TROUBLE, "-r and -I do not go together");
	if (request->repeats && !*request->operands && !request->dry_run)
		return say(EXIT_TROUBLE, "-r needs a command to repeat");
	return GO_ON;
}

/* The kernel lowers its limit by itself where interrupts are slow. 0 if it does not say. */
static uint32_t highest_frequency(const struct evcc_options *options)
{
	char path[PATH_MAX];
	char line[24];

	snprintf(path, sizeof(path), "%s/sys/kernel/perf_event_max_sample_rate",
		 options->procfs ? options->procfs : "/proc");
	return read_first_line(path, line, sizeof(line)) ? (uint32_t)strtoul(line, NULL, 10) : 0;
}

static int check_record(struct request *request)
{
	struct evcc_options *options = &request->options;
	uint32_t most;

	if (request->json && !request->dry_run)
		return say(EXIT_TROUBLE, "record does not take --format, but with --dry-run");
	if (options->period && (options->frequency || request->most_frequent))
		return say(EXIT_TROUBLE, "-c and -F do not go together");
	if (options->period || (options->frequency && !request->most_frequent))
		return GO_ON;
	most = highest_frequency(options);
	if (request->most_frequent && !most)
		return say(EXIT_REFUSED,
			   "-F max: the kernel has no kernel.perf_event_max_sample_rate");
	options->frequency = request->most_frequent || (most && most < DEFAULT_FREQUENCY)
				     ? most
				     : DEFAULT_FREQUENCY;
	return GO_ON;
}

int check_request(enum command command, struct request *request)
{
	const int status = settle_target(command, request);

	if (status != GO_ON)
		return status;
	return command == STAT ? check_stat(request) : check_record(request);
}
