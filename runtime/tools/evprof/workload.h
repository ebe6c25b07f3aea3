/* What is being measured for how long: a command, or a process, until it ends or is interrupted. */
#ifndef EVPROF_WORKLOAD_H
#define EVPROF_WORKLOAD_H

#include "evprof.h"

#include <signal.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/types.h>

#define EXIT_INTERRUPTED (128 + SIGINT)

struct workload {
	pid_t child; /* the command, or 0 */

	/* With no command, the processes or threads that are still to be waited for. */
	const int32_t *attached;
	size_t attached_count;
	int attached_fd; /* for the first */

	int signal_fd;
	bool interrupted;     /* by SIGINT */
	bool asked_to_end;    /* by SIGTERM or SIGHUP */
	bool was_told_to_end; /* by any of those, or SIGQUIT */
	int status;           /* to exit with, once it has ended */
	bool has_usage;       /* it has ended, and was not left behind */
	struct rusage usage;  /* the command's, likewise */

	/* As evprof found them, for the command. */
	sigset_t mask;
	struct sigaction on_child;
	struct rlimit files;
};

/* Hold back the signals that would end evprof, and allow it many files. Returns an exit status. */
int workload_prepare(struct workload *workload);

/*
 * Run the command or, if that is empty, watch -p or -t, if given. Returns 0 or the exit status,
 * which is EXIT_INTERRUPTED if SIGINT came before the command could start.
 */
int workload_start(struct workload *workload, const struct request *request);

/* Wait until `fd` (unless it is -1) has input, or something happens. False once it has ended. */
bool workload_wait(struct workload *workload, int fd);

/* Whether a signal has asked evprof itself to end, or is about to. */
bool workload_was_told_to_end(const struct workload *workload);

/*
 * Call it last. If SIGINT ended the workload, evprof dies of it too: a shell leaves a loop or a
 * script for that, but not for an exit status. Otherwise it returns `status`.
 */
int workload_finish(const struct workload *workload, int status);

#endif
