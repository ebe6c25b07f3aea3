/* Filling in a struct evcc_error. */
#ifndef EVCC_LINUX_ERROR_H
#define EVCC_LINUX_ERROR_H

#include "core/internal.h"

#include <evcc/linux.h>

#define EVCC_MORE_FILES "raise the limit with ulimit -n; an event takes one for each thread and CPU"

/* An error quotes the user's text and names from sysfs, and may reach a terminal. */
EVCC_INTERNAL void evcc_make_printable(char *text);

/* `error` may be null. Returns EVCC_SYSTEM if `number` is an errno, else EVCC_BAD_ARGUMENT. */
EVCC_INTERNAL __attribute__((format(printf, 5, 6))) int evcc_fail(struct evcc_error *error,
								  enum evcc_cause cause, int number,
								  const char *remedy,
								  const char *format, ...);

/* The same, for a call other than perf_event_open that failed with errno. */
EVCC_INTERNAL int evcc_fail_to(struct evcc_error *error, const char *action);

/* Whether a failure may be one event's, and not that of the target or of the whole process. */
static inline bool evcc_may_be_one_events_fault(const struct evcc_error *error)
{
	return error->cause == EVCC_CAUSE_SPEC || error->cause == EVCC_CAUSE_OTHER_CPU ||
	       error->cause == EVCC_CAUSE_NO_PMU || error->cause == EVCC_CAUSE_UNSUPPORTED ||
	       error->cause == EVCC_CAUSE_PARANOID || error->cause == EVCC_CAUSE_BUSY ||
	       error->cause == EVCC_CAUSE_OTHER;
}

/* Hand an open's error to its caller, who need not want it. Returns `status`. */
EVCC_INTERNAL int evcc_hand_over(struct evcc_error *error, const struct evcc_error *own,
				 int status);

#endif
