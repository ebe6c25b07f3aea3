/* What -p, -t, -a, -C and -G mean together. */
#include "options.h"

#include <errno.h>
#include <evcc/spec.h>
#include <glob.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* The library passes over one that has ended, but here that may be a typing mistake. */
static int check_tasks(const struct evcc_options *options)
{
	for (size_t i = 0; options->pid_count > 1 && i < options->pid_count; i++) {
		if (kill(options->pids[i], 0) && errno == ESRCH)
			return say(EXIT_REFUSED, "there is no %s %" PRId32,
				   options->target == EVCC_TARGET_THREAD ? "thread" : "process",
				   options->pids[i]);
	}
	return GO_ON;
}

/* The kernel cannot split a CPU's counts by thread, so each thread gets events, as in perf. */
static int take_every_thread(struct request *request)
{
	struct evcc_options *options = &request->options;
	int32_t *pids;
	glob_t found;

	if (glob("/proc/[1-9]*/task/[1-9]*", GLOB_NOSORT, NULL, &found))
		return say(EXIT_REFUSED, "cannot list the threads in /proc");
	options->pids = pids = calloc(found.gl_pathc, sizeof(*pids));
	for (size_t i = 0; pids && i < found.gl_pathc; i++)
		pids[options->pid_count++] =
			(int32_t)strtol(strrchr(found.gl_pathv[i], '/') + 1, NULL, 10);
	globfree(&found);
	options->target = EVCC_TARGET_THREAD;
	options->follow = request->every_thread = true;
	request->all_cpus = false;
	return pids ? GO_ON : say(EXIT_TROUBLE, "out of memory");
}

/* -C narrows -a and -G, as in perf. */
static void watch_cpus(struct evcc_options *options, const char *cgroup)
{
	options->cgroup = *cgroup ? cgroup : NULL;
	options->target = *cgroup         ? EVCC_TARGET_CGROUP
			  : options->cpus ? EVCC_TARGET_CPUS
					  : EVCC_TARGET_SYSTEM;
}

/* As in perf, stat -t counts what the thread starts but record -t does not. */
int settle_target(enum command command, struct request *request)
{
	struct evcc_options *options = &request->options;
	const bool on_cpus = watches_cpus(request);

	if (options->pid && on_cpus)
		return say(EXIT_TROUBLE, "-%c does not go with -a, -C or -G",
			   options->target == EVCC_TARGET_THREAD ? 't' : 'p');
	if (options->split == EVCC_BY_THREAD && !options->pid)
		return request->all_cpus && !options->cpus && !request->cgroup_count
			       ? take_every_thread(request)
			       : say(EXIT_TROUBLE, "--per-thread needs -p, -t or -a%s",
				     on_cpus ? ", and does not go with -C or -G" : "");
	if (on_cpus)
		watch_cpus(options, request->cgroup_count ? request->cgroups[0] : "");
	options->follow = command == STAT && options->target == EVCC_TARGET_THREAD;
	if (options->split && options->split != EVCC_BY_THREAD && !on_cpus)
		return say(EXIT_TROUBLE, "-A, --per-core and --per-socket need -a, -C or -G");
	if (options->target == EVCC_TARGET_COMMAND && !*request->operands && !request->dry_run)
		return say(EXIT_TROUBLE,
			   "%s needs a command, -p PID, -t TID, -a, -C CPUS or -G CGROUP; see "
			   "evprof --help",
			   command == STAT ? "stat" : "record");
	return request->dry_run ? GO_ON : check_tasks(options);
}

static struct request *add_scope(struct request *request, const char *cgroup)
{
	struct request *scope = &request->scopes[request->scope_count++];

	*scope = *request;
	if (request->cgroup_count)
		watch_cpus(&scope->options, cgroup);
	return scope;
}

static size_t count_events(const char *spec)
{
	struct evcc_list list = {.rest = spec};
	size_t count = 0;

	while (evcc_list_next(&list))
		count++;
	return count;
}

/* As in perf, the first name of -G is for the first event, the second for the second, and so on. */
static int pair_with_events(struct request *request)
{
	const char **names = request->cgroups;
	struct request *scope = NULL;
	size_t events = 0;

	for (size_t i = 0; i < request->spec_count; i++)
		events += count_events(request->specs[i]);
	if (events != request->cgroup_count || request->metric_count || request->topdown)
		return say(EXIT_TROUBLE,
			   "-G takes one cgroup, or one for each event of -e in turn; to count "
			   "everything in each, use --for-each-cgroup");
	for (size_t i = 0; i < request->spec_count; i++) {
		const char *name = *names;

		if (!scope || strcmp(name, names[-1]) != 0) {
			scope = add_scope(request, name);
			scope->specs += i;
			scope->spec_count = 0;
		}
		scope->spec_count++;
		for (size_t left = count_events(request->specs[i]); left; left--) {
			if (strcmp(*names++, name) != 0)
				return say(EXIT_TROUBLE, "%s: a group cannot span two cgroups",
					   request->specs[i]);
		}
	}
	return GO_ON;
}

int make_scopes(struct request *request)
{
	request->scopes = calloc(request->cgroup_count + 1, sizeof(*request->scopes));
	if (!request->scopes)
		return say(EXIT_TROUBLE, "out of memory");
	if (request->cgroup_count > 1 && !request->for_each_cgroup)
		return pair_with_events(request);
	if (!request->cgroup_count)
		add_scope(request, "");
	for (size_t i = 0; i < request->cgroup_count; i++) {
		if (!*request->cgroups[i])
			return say(EXIT_TROUBLE, "--for-each-cgroup has an empty name");
		add_scope(request, request->cgroups[i]);
	}
	return GO_ON;
}
