/* What the options of stat and record mean together. */
#include "options.h"
#include "tools/evprof/first_line.h"

#include <limits.h>
#include <stdlib.h>

#define DEFAULT_FREQUENCY 4000

static int check_stat(struct request *request)
{
	request->options.reads_singly = true; /* it reads too seldom for that to matter */
	if (request->separator && request->json)
		return say(EXIT_TROUBLE, "-x and --format json do not go together");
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
	if (request->cgroup_count > 1)
		return say(EXIT_TROUBLE, "record takes only one cgroup, unlike perf");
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
	int status = settle_target(command, request);

	if (status == GO_ON)
		status = command == STAT ? check_stat(request) : check_record(request);
	return status == GO_ON ? make_scopes(request) : status;
}
