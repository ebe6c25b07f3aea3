/* Making a plan, and having it carried out. */
#ifndef EVCC_LINUX_PLAN_H
#define EVCC_LINUX_PLAN_H

#include "linux/plan/parts.h"

/*
 * Fill in a plan of zeros, but for `sampling`, and give it to `open` unless that is null. With no
 * specs, plans for the default events are tried in turn; a failed `open` must leave nothing behind.
 * If the plan has its kinds of core already, the machine is not detected again.
 * Even after a failure the plan needs releasing.
 */
EVCC_INTERNAL int evcc_plan_and_open(struct evcc_plan *plan, const struct evcc_db *db,
				     const char *const *specs, size_t count,
				     const struct evcc_options *options,
				     int (*open)(struct evcc_plan *plan), struct evcc_error *error);

EVCC_INTERNAL void evcc_plan_release(struct evcc_plan *plan);

#endif
