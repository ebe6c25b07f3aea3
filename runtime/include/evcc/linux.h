/*
 * evcc on Linux: counting and sampling by event name.
 *
 * Only the open calls and evcc_attr allocate. Nothing here prints, exits or touches signals, and
 * every descriptor closes on exec. One thread at a time may use a handle. A null handle, spec or
 * result gives EVCC_BAD_ARGUMENT, or from a call that returns no status, nothing.
 *
 * SPDX-License-Identifier: BSD-2-Clause
 */
#ifndef EVCC_LINUX_H
#define EVCC_LINUX_H

#include <evcc.h>
#include <evcc/metric.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The library's own tables. Their first CPU, linux/generic, holds the kernel's events. */
const struct evcc_db *evcc_kernel_tables(void);

/** The tables that ./configure --events chose. They are in libevcc, but not in --standalone. */
const struct evcc_db *evcc_system_tables(void);

/* Opening */

enum evcc_target {
	EVCC_TARGET_THREAD,  /* one thread */
	EVCC_TARGET_PROCESS, /* every thread, and the threads and children that start later */
	EVCC_TARGET_COMMAND, /* a program and all that it starts, from its exec on */
	EVCC_TARGET_SYSTEM,  /* everything, on every online CPU */
	EVCC_TARGET_CPUS,    /* everything, on the CPUs in `cpus` */
	EVCC_TARGET_CGROUP /* the tasks in `cgroup` and below it, on the CPUs in `cpus` or on all */
};

/** The places for which counts are kept apart. The total is there too. */
enum evcc_split {
	EVCC_WHOLE,
	EVCC_BY_CPU, /* these three are for CPUs or a cgroup */
	EVCC_BY_CORE,
	EVCC_BY_SOCKET,
	EVCC_BY_THREAD /* for a thread or a process; a later thread counts with the one that started
			  it */
};

/** All zeros, like a null pointer, means the calling thread on the CPU that detection finds. */
struct evcc_options {
	enum evcc_target target;

	/*
	 * 0 is the caller. For a command it is a child that has yet to exec, and 0 means every
	 * command that the calling thread starts after the open.
	 */
	int32_t pid;
	bool follow; /* with one thread: also the threads and children that it starts */

	/* A table to use in place of detection. Another machine's is refused unless you insist. */
	const struct evcc_cpu *cpu;
	bool insist;

	/* For sampling. */
	uint32_t frequency;  /* samples a second for a spec with no count; 0: the tables' period */
	uint32_t ring_pages; /* for each CPU, a power of two; 0 for up to 512 KiB */
	bool call_chains;

	/* Where the machine describes itself, if not in /sys and /proc, as in some containers. */
	const char *root;         /* a directory that holds both */
	const struct evcc_id *id; /* in place of asking the CPU */
	const char *sysfs;        /* these two win over root */
	const char *procfs;

	/* When sampling, from Linux 5.12: MMAP2 records hold a build id, not a device and inode. */
	bool build_ids;

	const char *cpus;   /* a list such as "0-3,8" */
	const char *cgroup; /* its path below the hierarchy's root, or its directory */

	uint64_t period; /* when sampling: for a spec with no count; it wins over `frequency` */

	/* For counting. */
	enum evcc_split split;
	const bool *optional; /* null, or for each spec or name: skip it if it is refused */
	bool reads_singly;    /* read inherited events one by one, to save a descriptor a group */

	/*
	 * Several threads or processes, in place of `pid`. Each is counted once however often it is
	 * named. One that has ended counts nothing, and the open fails only if all have.
	 */
	const int32_t *pids;
	size_t pid_count;

	uint64_t reserved[8]; /* zeros */
};

/** evcc_cpu_detect_all for the machine that the options describe. They may be null. */
int evcc_cpu_detect_with(const struct evcc_db *db, const struct evcc_options *options,
			 struct evcc_cpu *cpus, size_t capacity, size_t *count);

/**
 * The other tables that match the machine, in the order in which a name is looked for when a
 * detected CPU lacks it. Stores at most `capacity`, and returns how many it stored.
 */
size_t evcc_cpu_others(const struct evcc_options *options, const struct evcc_cpu *cpu,
		       struct evcc_cpu *others, size_t capacity);

struct evcc_uncore;

/** How many of that machine's PMUs count an event of <evcc/uncore.h>. It may allocate. */
size_t evcc_uncore_boxes(const struct evcc_options *options, const struct evcc_uncore *event);

/** The most specs that one open takes. */
#define EVCC_MAX_SPECS 65536

enum evcc_cause {
	EVCC_CAUSE_NONE,
	EVCC_CAUSE_ARGUMENT,
	EVCC_CAUSE_SPEC,        /* the tables refuse the spec */
	EVCC_CAUSE_OTHER_CPU,   /* the table or the event is another CPU's */
	EVCC_CAUSE_NO_PMU,      /* the kernel drives no such hardware here */
	EVCC_CAUSE_UNSUPPORTED, /* it does, but not this event or mode */
	EVCC_CAUSE_PARANOID,    /* kernel.perf_event_paranoid is too high */
	EVCC_CAUSE_FORBIDDEN,   /* perf_event_open is filtered out or absent */
	EVCC_CAUSE_NOT_OWNER,   /* the caller may not trace the process */
	EVCC_CAUSE_NO_PROCESS,
	EVCC_CAUSE_FREQUENCY, /* above kernel.perf_event_max_sample_rate */
	EVCC_CAUSE_LOCKED_MEMORY,
	EVCC_CAUSE_TOO_MANY_FILES,
	EVCC_CAUSE_BUSY, /* something else holds the PMU */
	EVCC_CAUSE_OTHER
};

/** Why an open failed. Each text is one line of printable ASCII. */
struct evcc_error {
	enum evcc_cause cause;
	int number; /* errno, or 0 if the kernel was not asked */
	char message[1024];
	char remedy[256]; /* empty if the message says it all */
	bool may_insist;  /* options.insist would overrule the refusal */
	uint64_t reserved[4];
};

struct perf_event_attr;

/** An event as it was opened. It has one of these for each kind of core, or for each box. */
struct evcc_opened {
	size_t spec;      /* its index among the specs, where each event of a group counts as one */
	const char *name; /* as the tables spell it, with the group on POWER; empty for rNNN */
	const char *label; /* the name with the modifiers in force, such as "page-faults:u" */
	const char *pmu;   /* the kind of core, or a PMU outside the cores; otherwise empty */
	bool user_only;    /* the spec named no mode, and the kernel allowed only user mode */
	bool partial;      /* some kinds of core do not count it */
	const struct perf_event_attr *attr;
	const uint64_t *ids; /* when sampling: the ids that its records carry */
	size_t id_count;
	size_t leader; /* the index of the event that is to lead its group; its own if none does */
	const int *cpus; /* those that it is opened on; with none, it follows the target to any */
	size_t cpu_count;
	const char *text;  /* the spec as it was given; of a group, this event alone */
	const char *unit;  /* of a count times `scale`; or empty */
	double scale;      /* 1 if there is none */
	bool system_wide;  /* it cannot be kept to the target, so it counts for the whole machine */
	bool sees_nothing; /* it is user_only, but happens only in the kernel */
	const struct evcc_error *refusal; /* why an optional event was skipped; otherwise null */
};

/* For a program that opens its own events */

/**
 * Write a spec's event, on this machine, into an attr that you have zeroed and given its size.
 * Names are looked up as by evcc_counters_open, and the flags are those of evcc_encode.
 *
 * It writes the type, the configs, the exclude_ bits of the modes, the period, precise_ip, pinned
 * and exclusive. Your other fields stay, and so does everything past attr->size. The first call for
 * a db detects the machine, and the db must then stay loaded. Safe from any thread.
 *
 * Returns as evcc_counters_open does, and on failure leaves the attr as it was. A spec that needs
 * several descriptors is refused: with EVCC_HYBRID for kinds of core, EVCC_AMBIGUOUS for boxes and
 * EVCC_BAD_SPEC for a group.
 */
int evcc_attr(const struct evcc_db *db, const char *spec, unsigned flags,
	      struct perf_event_attr *attr, struct evcc_error *error);

/* Planning */

struct evcc_plan;

/**
 * Work out what an open would ask of the kernel, and open nothing. The flags are EVCC_COUNTING for
 * counters or 0 for a sampler; the rest, and the result, are as for evcc_counters_open.
 */
int evcc_plan_make(const struct evcc_db *db, const char *const *specs, size_t count, unsigned flags,
		   const struct evcc_options *options, struct evcc_plan **plan,
		   struct evcc_error *error);

/** What would be opened, from index 0; null past the last. Valid until the plan is freed. */
const struct evcc_opened *evcc_plan_event(const struct evcc_plan *plan, size_t index);

/** Null is allowed. */
void evcc_plan_free(struct evcc_plan *plan);

/* Counting */

struct evcc_counters;

/**
 * Open specs in the counting form, stopped, in groups that fit the counters. A spec is one event,
 * or a group such as "{a,b}:u". A name is looked up in the tables that match the machine, then
 * among the kernel's events, then in sysfs; db may be null, for the last two alone. With no specs
 * it opens one: the CPU's default event, or else cycles, or else cpu-clock.
 *
 * Returns 0, a failure of evcc_encode, EVCC_UNKNOWN_CPU, EVCC_BAD_ARGUMENT or EVCC_SYSTEM. On
 * failure nothing stays open, *counters is null, and *error (unless null) says why.
 */
int evcc_counters_open(const struct evcc_db *db, const char *const *specs, size_t count,
		       const struct evcc_options *options, struct evcc_counters **counters,
		       struct evcc_error *error);

/**
 * Start or resume, and stop. These and reset return 0, or EVCC_SYSTEM with errno set. A command
 * starts by itself at its exec, unless it was opened with pid 0 and the counters have been stopped.
 * System-wide events and times such as duration_time always need the start.
 */
int evcc_counters_start(struct evcc_counters *counters);
int evcc_counters_stop(struct evcc_counters *counters);

/**
 * Read everything now, and have the reads give just that until the next start, stop, reset or hold.
 * Counting goes on.
 */
int evcc_counters_hold(struct evcc_counters *counters);

/**
 * Make counts and times run from now; or after a hold, from then, so that nothing is lost between.
 */
int evcc_counters_reset(struct evcc_counters *counters);

/** An event's total over threads, CPUs, kinds of core and boxes. */
struct evcc_count {
	/* The first, if there are several. It is valid until the close. */
	const struct evcc_opened *event;
	uint64_t value;   /* the count, or an estimate if `scaled` */
	uint64_t raw;     /* what was really counted */
	uint64_t enabled; /* ns for which the target ran, on cores that count it */
	uint64_t running; /* ns of that for which the event had a counter */
	bool scaled;      /* it shared a counter: value is raw * enabled / running */
	bool never_ran;   /* so the value, 0, says nothing */
	bool elsewhere;   /* it is not counted in the place that was read; never_ran is set too */
	uint64_t reserved[2];
};

/** How many counts there are: one for each spec, or for each member of a group in braces. */
size_t evcc_counters_size(const struct evcc_counters *counters);

/**
 * Read the spec at an index, running or stopped.
 *
 * Returns 0, EVCC_SYSTEM with errno set or, past the last, EVCC_BAD_ARGUMENT.
 */
int evcc_counters_read(const struct evcc_counters *counters, size_t spec, struct evcc_count *count);

/**
 * Read every spec, with one system call at most for each group on each thread or CPU. A thread that
 * reads its own hardware events needs none, where the kernel allows that.
 *
 * Returns 0, EVCC_SYSTEM with errno set, or EVCC_BAD_ARGUMENT if capacity is below the size.
 */
int evcc_counters_read_all(const struct evcc_counters *counters, struct evcc_count *counts,
			   size_t capacity);

/** A CPU, a core, a socket or a thread. The numbers that do not apply are -1. */
struct evcc_place {
	int32_t socket, die, core; /* a core has all three */
	int32_t cpu;
	int32_t thread;     /* 0 is the one that opened it */
	uint32_t cpu_count; /* how many of the target's CPUs it has */
	uint64_t reserved[2];
};

/** The places of options.split in ascending order, from index 0; null past the last. */
const struct evcc_place *evcc_counters_place(const struct evcc_counters *counters, size_t index);

/** As evcc_counters_read_all, for the place at an index. */
int evcc_counters_read_place(const struct evcc_counters *counters, size_t place,
			     struct evcc_count *counts, size_t capacity);

/** What was opened, from index 0; null past the last. Valid until the close. */
const struct evcc_opened *evcc_counters_event(const struct evcc_counters *counters, size_t index);

/** Null is allowed. */
void evcc_counters_close(struct evcc_counters *counters);

/* Metrics */

struct evcc_meter;

/**
 * A flag of evcc_meter_open: open nothing. The handle tells its events and metrics, but no values.
 */
#define EVCC_PLAN_ONLY (1 << 8)

/**
 * Open the events of metrics and of groups of metrics, stopped, in few groups. Names are in any
 * case, and "TopdownL1" also finds AMD's "PipelineL1". With EVCC_WITH_THRESHOLD, the events of
 * thresholds are counted too. A metric that this machine cannot count is no failure: it has a
 * reason.
 *
 * Returns as evcc_counters_open does; EVCC_UNKNOWN_EVENT is for a name that no table here has.
 */
int evcc_meter_open(const struct evcc_db *db, const char *const *names, size_t count,
		    unsigned flags, const struct evcc_options *options, struct evcc_meter **meter,
		    struct evcc_error *error);

/** As for counters. */
int evcc_meter_start(struct evcc_meter *meter);
int evcc_meter_stop(struct evcc_meter *meter);
int evcc_meter_hold(struct evcc_meter *meter);
int evcc_meter_reset(struct evcc_meter *meter);
const struct evcc_place *evcc_meter_place(const struct evcc_meter *meter, size_t index);

/**
 * One metric, for one kind of core. `reason` lasts until the next read, the rest until the close.
 */
struct evcc_reading {
	const char *name;
	const char *pmu;    /* a kind of core or an uncore family; otherwise empty */
	const char *unit;   /* or empty */
	const char *reason; /* why there is no value; otherwise empty */
	double value;       /* after the metric's scale; NaN if there is none */
	double share;       /* the least part of the time for which one of its events ran, 0 to 1 */
	int instance;       /* the chip or core of a repeated metric; otherwise -1 */
	bool has_value;
	bool has_verdict;            /* its threshold has a value too */
	bool flagged;                /* and is passed */
	bool is_countable;           /* if not, it will never have a value */
	bool is_split;               /* its events on one PMU are planned in more than one group */
	bool user_only, system_wide; /* as in struct evcc_opened, for any of its events */
	bool elsewhere; /* one of its events is not counted in the place that was read */
	const struct evcc_metric *metric;
	const struct evcc_metrics *set; /* null for an optional name that no table has */
	uint64_t reserved[4];
};

/**
 * Read the metric at an index, running or stopped. They are in the order of the names, each once.
 *
 * Returns 0, EVCC_SYSTEM with errno set or, past the last, EVCC_BAD_ARGUMENT.
 */
int evcc_meter_read(struct evcc_meter *meter, size_t index, struct evcc_reading *reading);

/** The same, for the place at an index. */
int evcc_meter_read_place(struct evcc_meter *meter, size_t place, size_t index,
			  struct evcc_reading *reading);

/** As evcc_counters_event. */
const struct evcc_opened *evcc_meter_event(const struct evcc_meter *meter, size_t index);

/** Null is allowed. */
void evcc_meter_close(struct evcc_meter *meter);

/* Sampling */

struct evcc_sampler;

/** As evcc_counters_open, for specs in the sampling form, with a ring for each CPU. */
int evcc_sampler_open(const struct evcc_db *db, const char *const *specs, size_t count,
		      const struct evcc_options *options, struct evcc_sampler **sampler,
		      struct evcc_error *error);

/**
 * As for counters. After a stop, the rings still hold what has not been read. Commands that were
 * opened with pid 0 cannot be resumed: that start fails with ENOTSUP.
 */
int evcc_sampler_start(struct evcc_sampler *sampler);
int evcc_sampler_stop(struct evcc_sampler *sampler);

/** A descriptor to poll for input: it is ready when a ring is a quarter full. Do not close it. */
int evcc_sampler_fd(const struct evcc_sampler *sampler);

/** A sample, or another of the kernel's records. Its pointers last until the next one is taken. */
struct evcc_record {
	const void *bytes; /* in one piece, starting with a struct perf_event_header */
	size_t size;
	uint32_t type; /* such as PERF_RECORD_MMAP2 */
	uint32_t cpu;
	uint64_t lost; /* in PERF_RECORD_LOST: how many records */
	bool is_sample;

	/* The rest is for samples. */
	bool in_kernel;
	const struct evcc_opened *event;
	uint64_t id; /* one of event->ids; for a derived IBS event, maybe not the one in `bytes` */
	uint64_t ip;
	uint64_t time; /* ns */
	uint64_t period;
	uint32_t pid, tid;
	const uint64_t *chain; /* innermost first, with the kernel's PERF_CONTEXT_ markers */
	size_t chain_length;

	/* For IBS; see evcc/ibs.h. */
	uint32_t weight; /* the cycles, for an event that sums a latency; otherwise 1 */
	uint32_t ibs_capabilities;
	const uint64_t *ibs_words;
	size_t ibs_word_count;
	uint64_t branch_target; /* 0 if there is none */

	/* With :S, a pair for each event of the group: its count so far, and one of its ids. */
	const uint64_t *group_counts;
	size_t group_size;

	uint64_t reserved[4];
};

/**
 * Take the next record, without waiting or allocating. The calls pass once over the rings and
 * return false at the end; the next call starts a new pass. Records are in order only within a
 * CPU. An IBS sample comes once for each event that it matches.
 */
bool evcc_sampler_next(struct evcc_sampler *sampler, struct evcc_record *record);

struct evcc_totals {
	uint64_t samples;   /* those taken by evcc_sampler_next */
	uint64_t lost;      /* records that the kernel dropped, as when a ring is full */
	uint64_t throttled; /* times that the kernel paused an event for interrupting too often */
	uint64_t reserved[2];
};

/** Before Linux 6.0, a loss is known only once a later record has fitted into its ring. */
void evcc_sampler_totals(const struct evcc_sampler *sampler, struct evcc_totals *totals);

/** As evcc_counters_event. A last one named "dummy" may carry only mappings and task names. */
const struct evcc_opened *evcc_sampler_event(const struct evcc_sampler *sampler, size_t index);

/** Null is allowed. A forked child has no rings: it finds no records, and may close its copy. */
void evcc_sampler_close(struct evcc_sampler *sampler);

#ifdef __cplusplus
}
#endif

#endif
