/*
 * What counting and sampling share. An open goes through these steps, each in its own file:
 * kinds.c chooses the tables, parts.c resolves the specs, formats.c checks them against the driver,
 * grouping.c forms groups, attrs.c makes the attrs, channels.c asks the kernel, and refusal.c puts
 * its refusals into words.
 */
#ifndef EVCC_LINUX_SESSION_H
#define EVCC_LINUX_SESSION_H

#include "linux/machine.h"

#include <evcc/linux.h>
#include <linux/perf_event.h>
#include <unistd.h>

/* PERF_FORMAT_LOST, which headers before Linux 6.0 lack. */
#define EVCC_FORMAT_LOST (UINT64_C(1) << 4)

/* A kind of core. If no table describes it, `cpu` is the kernel's. */
struct evcc_kind {
	struct evcc_cpu cpu;
	bool known;
};

/* The kernel's answer to a read of a counter. */
struct evcc_reading {
	uint64_t value, enabled, running;
};

/* One spec on one kind of core. The parts of a spec are next to each other. */
struct evcc_part {
	struct evcc_opened opened;
	struct perf_event_attr attr;
	struct evcc_encoding encoding;
	const struct evcc_kind *kind; /* the table that encoded it; null for the library's own */
	uint32_t given;               /* the settings that the spec names, as in struct evcc_spec */
	bool names_mask;
	size_t leader; /* the part that leads its group; may be itself */
	size_t source; /* the part whose open serves it: itself, unless they share an IBS unit */
	size_t first_channel, channel_count;
	uint64_t derived_id;      /* its one id, if another part is its source */
	struct evcc_reading zero; /* at the last reset */
	char label[640];
};

/* One part on one thread and, when sampling, one CPU. */
struct evcc_channel {
	int fd; /* -1 for a thread that ended before it could be counted */
	int cpu;
	size_t part;
	bool leads;
};

struct evcc_session {
	bool sampling;
	bool was_stopped;
	struct evcc_options options; /* its pointers, and these three, last only for the open */
	const struct evcc_db *db;
	const char *const *specs;
	struct evcc_error *error;
	size_t spec_count;

	struct evcc_core core; /* the first that the machine reported */
	struct evcc_kind kinds[2 * EVCC_MAX_CORES];
	size_t kind_count;
	struct evcc_core_pmu pmus[EVCC_MAX_CORES];
	size_t pmu_count;

	struct evcc_part *parts;
	size_t part_count;

	/* In the order of opening, so the kernel's ids ascend. */
	struct evcc_channel *channels;
	uint64_t *ids;
	size_t channel_count;
	int anchors[2]; /* see channels.c */
	size_t anchor_count;
};

/* Take all the steps, on a session of zeros. Even after a failure it needs closing. */
EVCC_INTERNAL int evcc_session_open(struct evcc_session *session, const struct evcc_db *db,
				    const char *const *specs, size_t count,
				    const struct evcc_options *options, struct evcc_error *error);
EVCC_INTERNAL void evcc_session_close(struct evcc_session *session);
EVCC_INTERNAL int evcc_session_switch(struct evcc_session *session, bool on);
EVCC_INTERNAL const struct evcc_opened *evcc_session_event(const struct evcc_session *session,
							   size_t index);

EVCC_INTERNAL int evcc_choose_kinds(struct evcc_session *session);
EVCC_INTERNAL int evcc_make_parts(struct evcc_session *session);
EVCC_INTERNAL int evcc_check_formats(const struct evcc_session *session);
EVCC_INTERNAL int evcc_group_parts(struct evcc_session *session);
EVCC_INTERNAL int evcc_make_attrs(struct evcc_session *session);
EVCC_INTERNAL int evcc_open_channels(struct evcc_session *session);
EVCC_INTERNAL void evcc_close_channels(struct evcc_session *session);

/* The size of the data in each ring. */
static inline uint64_t evcc_ring_bytes(const struct evcc_options *options)
{
	return (uint64_t)options->ring_pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

static inline unsigned evcc_spec_form(const struct evcc_session *session)
{
	return session->sampling ? 0 : EVCC_COUNTING;
}

/* Whether the events sit on the caller, stopped, only so that its commands inherit them. */
static inline bool evcc_awaits_commands(const struct evcc_session *session)
{
	return session->options.target == EVCC_TARGET_COMMAND && !session->options.pid;
}

/*
 * A reference is a part of the library's own, after those of the specs. It is pinned to one kind of
 * core, so its running time is the time that the target spent on that kind.
 */
static inline bool evcc_is_reference(const struct evcc_session *session,
				     const struct evcc_part *part)
{
	return !session->sampling && part->opened.spec == session->spec_count;
}

/* The reference on a PMU, or null. */
EVCC_INTERNAL const struct evcc_part *evcc_reference_on(const struct evcc_session *session,
							const char *pmu);

/* A clock's samples are filtered by mode, but its count is not (kernel/events/core.c). */
static inline bool evcc_ignores_modes(const struct evcc_session *session,
				      const struct evcc_part *part)
{
	return !session->sampling && part->attr.type == PERF_TYPE_SOFTWARE &&
	       part->attr.config <= PERF_COUNT_SW_TASK_CLOCK;
}

/* What a message calls a part. */
static inline const char *evcc_spec_text(const struct evcc_session *session,
					 const struct evcc_part *part)
{
	return part->opened.spec < session->spec_count ? session->specs[part->opened.spec]
						       : part->encoding.name;
}

static inline bool evcc_part_is_ibs(const struct evcc_part *part)
{
	return part->encoding.marks & (EVCC_IBS_FETCH | EVCC_IBS_OP);
}

/* Fill in *error, unless it is null. The result is EVCC_SYSTEM if `number` is an errno. */
EVCC_INTERNAL __attribute__((format(printf, 5, 6))) int evcc_fail(struct evcc_error *error,
								  enum evcc_cause cause, int number,
								  const char *remedy,
								  const char *format, ...);

/* The same, for a call other than perf_event_open that failed with errno. */
EVCC_INTERNAL int evcc_fail_to(struct evcc_error *error, const char *action);

/* The same, for a part that perf_event_open refused. */
EVCC_INTERNAL int evcc_fail_to_open(const struct evcc_session *session,
				    const struct evcc_part *part, int number);

#endif
