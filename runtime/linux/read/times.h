/* The times that no PMU counts: duration_time, user_time and system_time. */
#ifndef EVCC_LINUX_TIMES_H
#define EVCC_LINUX_TIMES_H

#include "linux/open/session.h"

/* Whose time is meant. */
struct evcc_timer {
	enum evcc_target target;
	int pid;                          /* 0 for the caller's process, or for its commands */
	const struct evcc_threads *tasks; /* if there are several, in place of `pid` */
	const char *cpus;                 /* the plan's list */
	const char *cgroup; /* its directory; null unless it is the target, on every CPU */
};

EVCC_INTERNAL void evcc_timer_start(struct evcc_timer *timer, const struct evcc_session *session);

/* A running total in ns, from any start. False if there is none, as once a process is gone. */
EVCC_INTERNAL bool evcc_timer_read(const struct evcc_timer *timer, enum evcc_tool_event event,
				   uint64_t *time);

#endif
