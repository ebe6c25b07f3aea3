/*
 * Counting metrics. The steps, one file each: choose the metrics, settle the machine's facts, find
 * the events that are still needed, pack them into groups, and open those as ordinary specs.
 */
#ifndef EVCC_LINUX_METER_H
#define EVCC_LINUX_METER_H

#include "linux/read/counters.h"

#define EVCC_MAX_SOURCES 32
#define EVCC_MAX_MEMBERS 32

/* A set of metrics that applies to this machine. */
struct evcc_source {
	struct evcc_metrics set;
	const struct evcc_kind *kind; /* null for the metrics of parts of the system */
	const char *pmu; /* the kind's, if the specs have yet to be kept to it; otherwise empty */

	/* The rest is made when one of its metrics is chosen. The arrays are by input. */
	struct evcc_evaluation evaluation;
	const char **unknown; /* why a fact has no value */
	size_t *events;       /* 1 + the input's event, once that is found */
	bool *needed;

	/* #num_cpus_online differs from place to place, so it is set before each evaluation. */
	size_t cpus_input;  /* 1 + its input; 0 if no metric uses it */
	double cpus_online; /* its value for the whole target */
};

/* Something to count. All the spellings of one encoding share it. */
struct evcc_needed {
	const char *spec;
	const char *refusal;           /* why it cannot be counted; or null */
	size_t first_part, part_count; /* in the probe */
	size_t home;                   /* the first event that is on the same PMUs */
	size_t earlier_home;           /* of a home: 1 + the home before it, or 0 */
	size_t earlier_alike;          /* 1 + the event before it in its bucket, or 0 */
	bool takes_counter;
	bool is_topdown; /* slots, or a share of it */
};

/* An input of one metric, and where its count comes from. */
struct evcc_use {
	size_t input, event;
	size_t spec; /* among those that are opened */
	bool is_time;
	bool is_for_value; /* not for the threshold alone */
};

/* A metric that was asked for; or one repeat of it. */
struct evcc_chosen {
	struct evcc_source *source; /* null for an optional name that no table has */
	size_t index;
	struct evcc_metric metric;
	int instance;
	const char *reason; /* why it cannot be counted; or null */
	struct evcc_use *uses;
	size_t use_count;
	bool is_split;
};

/* Events of one home that are to count at the same time. */
struct evcc_bundle {
	size_t count;
	size_t events[EVCC_MAX_MEMBERS];
};

struct evcc_bundles {
	struct evcc_bundle *items;
	size_t count, capacity;
};

struct evcc_meter {
	/* Never opened. It knows the machine, has the parts of every event, and owns the memory. */
	struct evcc_plan probe;
	struct evcc_error error;
	unsigned flags;

	struct evcc_source sources[EVCC_MAX_SOURCES];
	size_t source_count;
	struct evcc_chosen *chosen;
	size_t chosen_count, chosen_capacity;
	struct evcc_needed *events;
	size_t event_count, event_capacity;
	size_t last_home;       /* 1 + an event, or 0 */
	size_t last_alike[256]; /* the same, for each bucket of events with like configs */

	bool has_watchdog, has_smt, has_half_the_counters;
	bool forms_no_groups; /* the last resort */
	struct evcc_bundles groups;

	struct evcc_counters *counters; /* or, with EVCC_PLAN_ONLY, the plan */
	struct evcc_plan *plan;

	/* By spec, each added up when a metric first needs it. Until then its event is null. */
	struct evcc_count *counts;
	const struct evcc_addends
		*summed; /* the place, or the whole, that they are the totals of */
	size_t spec_count;
	char reason[320];
};

/* An array with room for one more item. On failure it is null, with the error set. */
EVCC_INTERNAL void *evcc_meter_grow(struct evcc_meter *meter, void *items, size_t count,
				    size_t *capacity, size_t size);

/* Text that lasts until the close. It fails as evcc_keep does. */
EVCC_INTERNAL __attribute__((format(printf, 2, 3))) const char *
evcc_meter_text(struct evcc_meter *meter, const char *format, ...);

/* choosing.c */
EVCC_INTERNAL int evcc_choose_metrics(struct evcc_meter *meter, const char *const *names,
				      size_t count);

/* facts.c. Each returns false if the machine does not say. */
EVCC_INTERNAL bool evcc_literal_of(const struct evcc_plan *plan, const struct evcc_kind *kind,
				   const char *name, double *value);
EVCC_INTERNAL bool evcc_cpu_has_id(const struct evcc_plan *plan, const struct evcc_kind *kind,
				   const char *text, double *value);

/* probing.c. An event that the machine lacks is no failure: it has a refusal. */
EVCC_INTERNAL int evcc_probe_event(struct evcc_meter *meter, const struct evcc_chosen *chosen,
				   size_t input, size_t *event);

/* needs.c */
EVCC_INTERNAL int evcc_find_needs(struct evcc_meter *meter);

/* Give up the metrics, or only the thresholds, whose events have been refused. */
EVCC_INTERNAL void evcc_drop_refused(struct evcc_meter *meter);

/* fitting.c */
EVCC_INTERNAL bool evcc_bundle_fits(const struct evcc_meter *meter,
				    const struct evcc_bundle *bundle);

/* How much of a PMU an event takes: more if few counters can hold it, and 0 if it has its own. */
EVCC_INTERNAL int evcc_event_weight(const struct evcc_meter *meter, size_t event);

/* The most events with a weight that a group on this event's PMUs could hold. */
EVCC_INTERNAL size_t evcc_room_beside(const struct evcc_meter *meter, size_t event);

/* packing.c: fill in meter->groups. */
EVCC_INTERNAL int evcc_pack_events(struct evcc_meter *meter);

/* binding.c: write a spec for each group, and then give each use its copy of the event. */
EVCC_INTERNAL const char **evcc_write_groups(struct evcc_meter *meter);
EVCC_INTERNAL int evcc_bind_uses(struct evcc_meter *meter);

#endif
