#include "linux/open/threads.h"
#include "linux/system_files.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* The CPU time in which a thread gets through clone(2), several times over. */
#define CLONE_NS 250000
#define NAP_NS 50000
#define MOST_NAPS 2000 /* for each thread: one that cannot run for so long is stuck in I/O */

static void add_thread(struct evcc_threads *threads, int item)
{
	if (!(threads->count & (threads->count - 1))) {
		int *grown = realloc(threads->ids, (threads->count * 2 + 1) * sizeof(*grown));

		if (!grown) {
			threads->out_of_memory = true;
			return;
		}
		threads->ids = grown;
	}
	threads->ids[threads->count++] = item;
}

static void take_thread(void *context, const char *name)
{
	uint64_t thread;

	if (evcc_take_digits(&name, 10, &thread))
		add_thread(context, (int)thread);
}

static int compare_threads(const void *a, const void *b)
{
	return *(const int *)a - *(const int *)b;
}

static bool sort_without_repeats(struct evcc_threads *threads)
{
	size_t kept = 0;

	if (threads->count)
		qsort(threads->ids, threads->count, sizeof(*threads->ids), compare_threads);
	for (size_t i = 0; i < threads->count; i++) {
		if (!kept || threads->ids[i] != threads->ids[kept - 1])
			threads->ids[kept++] = threads->ids[i];
	}
	threads->count = kept;
	return !threads->out_of_memory;
}

/* Any of a process's threads may name it. */
static int process_of(int thread)
{
	static const char key[] = "\nTgid:\t";
	char path[32];
	char text[256];
	const char *line;

	snprintf(path, sizeof(path), "/proc/%d/status", thread);
	evcc_file_text(NULL, path, text, sizeof(text));
	line = strstr(text, key);
	return line ? (int)strtol(line + strlen(key), NULL, 10) : thread;
}

bool evcc_list_tasks(const struct evcc_options *options, struct evcc_threads *tasks)
{
	tasks->count = 0;
	if (!options->pid_count)
		add_thread(tasks, options->pid);
	for (size_t i = 0; i < options->pid_count; i++)
		add_thread(tasks, options->target == EVCC_TARGET_PROCESS
					  ? process_of(options->pids[i])
					  : options->pids[i]);
	return sort_without_repeats(tasks);
}

bool evcc_list_threads(const struct evcc_threads *processes, struct evcc_threads *threads)
{
	threads->count = 0;
	for (size_t i = 0; i < processes->count; i++) {
		char path[32] = "/proc/self/task";

		if (processes->ids[i])
			snprintf(path, sizeof(path), "/proc/%d/task", processes->ids[i]);
		/* ENOENT: the process has ended. */
		if (!evcc_directory_names(NULL, path, take_thread, threads) && errno != ENOENT)
			return false;
	}
	return sort_without_repeats(threads);
}

static bool list_again(const struct evcc_threads *processes, const struct evcc_threads *known,
		       bool *has_more)
{
	struct evcc_threads now = {NULL, 0, false};
	const bool listed = evcc_list_threads(processes, &now);

	*has_more = false;
	for (size_t i = 0; !*has_more && i < now.count; i++)
		*has_more = !bsearch(&now.ids[i], known->ids, known->count, sizeof(*known->ids),
				     compare_threads);
	free(now.ids);
	return listed;
}

/* A thread that sleeps, is stopped or has ended is not inside clone(2). */
static bool may_be_cloning(int thread)
{
	char path[64];
	char text[128];
	const char *name_end;

	snprintf(path, sizeof(path), "/proc/%d/task/%d/stat", thread, thread);
	evcc_file_text(NULL, path, text, sizeof(text));
	name_end = strrchr(text, ')');
	return name_end && name_end[1] && (name_end[2] == 'R' || name_end[2] == 'D');
}

/* An event that reads as the time for which a thread has run since; -1 if there is none. */
static int open_stopwatch(int thread)
{
	struct perf_event_attr attr;

	memset(&attr, 0, sizeof(attr));
	attr.size = sizeof(attr);
	attr.type = PERF_TYPE_SOFTWARE;
	attr.config = PERF_COUNT_SW_TASK_CLOCK;
	attr.exclude_kernel = attr.exclude_hv = 1; /* needs no privilege, and a clock ignores it */
	return (int)syscall(SYS_perf_event_open, &attr, thread, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

/*
 * clone(2) copies the events first and shows the new thread in /proc last (copy_process in
 * kernel/fork.c). So a thread that was started too early to inherit may not be listed yet.
 */
static void wait_for_clones(const struct evcc_threads *threads)
{
	const struct timespec nap = {0, NAP_NS};
	const int self = (int)syscall(SYS_gettid);

	for (size_t i = 0; i < threads->count; i++) {
		const int thread = threads->ids[i];
		unsigned naps = 0;
		uint64_t ran = 0;
		int stopwatch;

		if (thread == self || !may_be_cloning(thread))
			continue;
		stopwatch = open_stopwatch(thread);
		do
			nanosleep(&nap, NULL);
		while (++naps < MOST_NAPS && may_be_cloning(thread) &&
		       (read(stopwatch, &ran, sizeof(ran)) < 0 || ran < CLONE_NS));
		if (stopwatch >= 0)
			close(stopwatch);
	}
}

bool evcc_look_for_more_threads(const struct evcc_threads *processes,
				const struct evcc_threads *known, bool *has_more)
{
	if (!list_again(processes, known, has_more))
		return false;
	if (*has_more)
		return true;
	wait_for_clones(known);
	return list_again(processes, known, has_more);
}
