/*
 * Telling a forked child from its parent with no system call. The child gets no copy of an event's
 * mappings, and may have other memory at their addresses, so it must not read or unmap them.
 */
#ifndef EVCC_LINUX_FORK_GUARD_H
#define EVCC_LINUX_FORK_GUARD_H

#include "core/internal.h"

#include <stdbool.h>

struct evcc_fork_guard {
	bool *in_parent; /* alone on a page, which a fork clears in the child */
	void *two_pages; /* the memory that holds that page */
	bool works;      /* from Linux 4.14; before that, *in_parent stays true in a child */
};

/* False if there is no memory. */
EVCC_INTERNAL bool evcc_guard_start(struct evcc_fork_guard *guard);

/* It may be all zeros. */
EVCC_INTERNAL void evcc_guard_end(const struct evcc_fork_guard *guard);

#endif
