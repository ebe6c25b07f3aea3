/* A sampler: sampler.c sets up its rings, and samples.c empties them. */
#ifndef EVCC_LINUX_SAMPLER_H
#define EVCC_LINUX_SAMPLER_H

#include "linux/open/fork_guard.h"
#include "linux/open/session.h"
#include "linux/sample/ring.h"

/* All the events on one CPU write to one ring. */
struct evcc_ring {
	struct perf_event_mmap_page *control; /* the data follow, a page on */
	struct evcc_unread unread;
	int cpu;
	int fd; /* the channel that it is mapped from */
};

struct evcc_sampler {
	struct evcc_session session;
	struct evcc_ring *rings;
	size_t ring_count;
	int epoll;
	struct evcc_fork_guard guard;
	struct evcc_totals totals; /* of the records taken */
	bool is_ended;             /* commands were stopped, for good */
	struct evcc_totals final;  /* as they were then */

	/* The pass in progress. */
	size_t rings_begun;     /* the last of these is being read */
	struct evcc_record ibs; /* an IBS sample that more parts may want */
	size_t ibs_source;      /* the part that it came from */
	size_t ibs_next;        /* the next part to ask; part_count if there is no such sample */
	uint64_t spare[EVCC_RECORD_WORDS];
};

#endif
