/* A plan that has been opened: what counting and sampling share. */
#ifndef EVCC_LINUX_SESSION_H
#define EVCC_LINUX_SESSION_H

#include "linux/open/threads.h"
#include "linux/plan/parts.h"

/* One part on one thread and one of its CPUs. */
struct evcc_channel {
	int fd; /* -1 for a thread that ended before it could be counted, and for a tool's time */
	int cpu, thread;
	size_t part;
	size_t leader; /* the channel that leads its group; its own index if none does */
};

/* The channels of one part, which are next to each other. */
struct evcc_channels {
	size_t first, count;
	bool is_open;
	uint64_t derived_id; /* the part's one id, if another part is its source */
};

struct evcc_session {
	struct evcc_plan plan; /* first, so that the session can be found from it */
	struct evcc_channels *of_part;
	void (*adjust)(struct evcc_plan *plan); /* unless null, the last word on the attrs */
	int cgroup_fd;                          /* while opening */
	struct evcc_threads tasks;              /* the threads or processes that the options name */

	/* In the order of opening, so the kernel's ids ascend. */
	struct evcc_channel *channels;
	uint64_t *ids;
	size_t channel_count;
	int anchors[2]; /* see add_anchor */
	size_t anchor_count;
	int *keepers; /* by CPU, or -1; see keep_cgroup_clocks */
	size_t keeper_count;
};

/*
 * Plan and open, on a session of zeros but for plan.sampling and `adjust`. Even a failed one needs
 * closing.
 */
EVCC_INTERNAL int evcc_session_open(struct evcc_session *session, const struct evcc_db *db,
				    const char *const *specs, size_t count,
				    const struct evcc_options *options, struct evcc_error *error);
EVCC_INTERNAL void evcc_session_close(struct evcc_session *session);

/* Add a member that counts nothing to an inherited group, for reading it whole. -1 on failure. */
EVCC_INTERNAL int evcc_open_group_reader(const struct evcc_channel *leader);

/* Start or stop every event, or only those that watch whole CPUs. */
EVCC_INTERNAL int evcc_session_switch(const struct evcc_session *session, bool on, bool only_cpus);

/*
 * Whether the events sit on the caller, stopped, only so that its commands inherit them. The kernel
 * cannot switch those: to enable them counts the caller too, and each new command starts its own.
 */
static inline bool evcc_awaits_commands(const struct evcc_session *session)
{
	return session->plan.options.target == EVCC_TARGET_COMMAND && !session->plan.options.pid;
}

#endif
