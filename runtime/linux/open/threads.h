/* The threads of a process, which may start more while events are being opened on them. */
#ifndef EVCC_LINUX_THREADS_H
#define EVCC_LINUX_THREADS_H

#include "core/internal.h"

#include <stdbool.h>
#include <stddef.h>

/* Start it zeroed, and free `ids`. */
struct evcc_threads {
	int *ids;
	size_t count;
	bool out_of_memory;
};

/* List a process's threads in ascending order; 0 is the caller. On failure errno is set. */
EVCC_INTERNAL bool evcc_list_threads(int pid, struct evcc_threads *threads);

/* Find out whether it has others than the known ones, or had one on its way. Fails likewise. */
EVCC_INTERNAL bool evcc_look_for_more_threads(int pid, const struct evcc_threads *known,
					      bool *has_more);

#endif
