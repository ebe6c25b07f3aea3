/*
 * Counting. groups.c takes readings from the kernel, a group at a time, or user_reads.c from the
 * hardware. Each value in a reading is an addend of one event's total. places.c sorts the addends
 * by CPU, core, socket or thread, and totals.c adds them up.
 */
#ifndef EVCC_LINUX_COUNTERS_H
#define EVCC_LINUX_COUNTERS_H

#include "linux/open/fork_guard.h"
#include "linux/open/session.h"
#include "linux/read/times.h"

#include <pthread.h>

/* The words of a reading, as the kernel writes them with and without PERF_FORMAT_GROUP. */
enum evcc_reading_word {
	EVCC_LONE_VALUE, /* with PERF_FORMAT_GROUP, the number of values instead */
	EVCC_TIME_ENABLED,
	EVCC_TIME_RUNNING,
	EVCC_GROUP_VALUES
};

/* A channel, with those that it leads. They count at the same times, and are read together. */
struct evcc_open_group {
	uint64_t *now;  /* the latest reading */
	uint64_t *zero; /* what is not to be counted, such as all before the last reset */
	size_t word_count;
	size_t first_value; /* the leader's word; the members' follow */
	int fd;             /* one read of it gives every word; -1 if there is none such */
	bool owns_fd;       /* it was opened only for that */

	const struct evcc_channel **members; /* the leader first */
	size_t size;
	struct perf_event_mmap_page **pages; /* for each member; null if it has no user reads */

	bool has_value; /* the latest reading gave one */
	bool has_gap;   /* it had none at a start, a stop or the last reset, so its total is unknown
			 */
	bool is_frozen; /* it is stopped, but goes on counting, since it cannot be switched */
	bool is_pinned;
};

/* One channel's share of an event's total. */
struct evcc_addend {
	const struct evcc_part *part;
	const struct evcc_channel *channel;
	struct evcc_open_group *group;
	size_t word;
};

/* Those of the whole target or of one place, in the order of their parts. */
struct evcc_addends {
	struct evcc_addend *items;
	size_t count;
};

struct evcc_counters {
	struct evcc_session session;
	struct evcc_timer timer;
	struct evcc_open_group *groups; /* in the order of their leaders' channels */
	size_t group_count;
	bool can_freeze; /* some group cannot be switched */
	bool has_pinned;
	bool is_held; /* reads give the readings that evcc_counters_hold took */

	struct evcc_addends whole;
	const struct evcc_addend **lone; /* by spec: the addend, if that is all of the total */

	struct evcc_place *places;
	struct evcc_addends *of_place;
	size_t place_count;

	/* For user reads. */
	struct evcc_fork_guard guard;
	pthread_t owner;
};

/* groups.c */

EVCC_INTERNAL int evcc_make_groups(struct evcc_counters *counters);
EVCC_INTERNAL void evcc_close_groups(const struct evcc_counters *counters);

/*
 * Renew a group's reading, once `fd` has answered with `length`; a group that has no such
 * descriptor passes -1. Returns 0 or EVCC_SYSTEM, as the next two do.
 */
EVCC_INTERNAL int evcc_finish_reading(const struct evcc_counters *counters,
				      struct evcc_open_group *group, ssize_t length);

/* Inline, since each return after a system call is mispredicted and a hot loop would feel it. */
static inline int evcc_ask_kernel(const struct evcc_counters *counters,
				  struct evcc_open_group *group)
{
	const size_t size = group->word_count * sizeof(*group->now);
	const ssize_t length = group->fd < 0 ? -1 : read(group->fd, group->now, size);

	group->has_value = true;
	return (size_t)length == size ? 0 : evcc_finish_reading(counters, group, length);
}

/* user_reads.c */

/* Before the open. */
EVCC_INTERNAL void evcc_ask_for_user_reads(struct evcc_plan *plan);

/* Neither fails: a group that has no pages is read through the kernel. */
EVCC_INTERNAL void evcc_map_counters(struct evcc_counters *counters);
EVCC_INTERNAL void evcc_unmap_counters(const struct evcc_counters *counters);

/* Renew the reading of a group that has pages. False if the kernel must be asked this time. */
EVCC_INTERNAL bool evcc_read_in_user_mode(const struct evcc_counters *counters,
					  const struct evcc_open_group *group);

/* Renew a group's reading in the cheapest way, unless it is to stay as it is. */
static inline int evcc_renew(const struct evcc_counters *counters, struct evcc_open_group *group)
{
	if (counters->is_held || group->is_frozen ||
	    (group->pages && evcc_read_in_user_mode(counters, group)))
		return 0;
	return evcc_ask_kernel(counters, group);
}

/*
 * Backwards, since the references (see EVCC_REFERENCE) come last. If one were read after its event,
 * it would have run for longer, and the event would seem to have waited for a counter.
 */
static inline int evcc_renew_all(const struct evcc_counters *counters)
{
	int status = 0;

	for (size_t i = counters->group_count; !status && i--;)
		status = evcc_renew(counters, &counters->groups[i]);
	return status;
}

/* places.c */

EVCC_INTERNAL int evcc_make_places(struct evcc_counters *counters);

/* totals.c */

EVCC_INTERNAL int evcc_find_lone_addends(struct evcc_counters *counters);

/* An event's total from the latest readings, over the whole target or one place. */
EVCC_INTERNAL void evcc_add_up(const struct evcc_counters *counters,
			       const struct evcc_addends *addends, size_t spec,
			       struct evcc_count *count);

#endif
