/* The threads of a process, which may start more while events are being opened on them. */
#ifndef EVCC_LINUX_THREADS_H
#define EVCC_LINUX_THREADS_H

#include "core/internal.h"

#include <evcc/linux.h>

/* Start it zeroed, and free `ids`. */
struct evcc_threads {
	int *ids;
	size_t count;
	bool out_of_memory;
};

/* The options' threads or processes, each once. On failure errno is set. */
EVCC_INTERNAL bool evcc_list_tasks(const struct evcc_options *options, struct evcc_threads *tasks);

/* List the threads of processes in ascending order; process 0 is the caller. Fails likewise. */
EVCC_INTERNAL bool evcc_list_threads(const struct evcc_threads *processes,
				     struct evcc_threads *threads);

/* Find out whether they have others than the known ones, or had one on its way. Fails likewise. */
EVCC_INTERNAL bool evcc_look_for_more_threads(const struct evcc_threads *processes,
					      const struct evcc_threads *known, bool *has_more);

#endif
