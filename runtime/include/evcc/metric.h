/*
 * Metrics: formulas over counts, compiled into the tables.
 *
 * A model has one set of them, for all its kinds of core. One more set is for parts of the system,
 * whatever the CPU. In a set the metrics, the groups and the inputs are each numbered from 0.
 *
 * To get a value: start an evaluation, ask evcc_metric_needs for the inputs, set those that are
 * facts of the machine, ask again, count the events that are still needed, set them, and evaluate.
 *
 * The calls are as pure as those of <evcc.h>, and use a small fixed stack. Only those that take a
 * struct evcc_evaluation use floating point, and they are in an object file of their own.
 *
 * SPDX-License-Identifier: BSD-2-Clause
 */
#ifndef EVCC_METRIC_H
#define EVCC_METRIC_H

#include <evcc.h>

#ifdef __cplusplus
extern "C" {
#endif

struct evcc_metrics {
	size_t metric_count, group_count, input_count;
	size_t cell_count; /* the memory that an evaluation takes; at most EVCC_MAX_CELLS */

	/* Private. */
	const struct evcc_db *db;
	const struct evcc_metric_set *row;
	uint64_t reserved[2];
};

/**
 * The metrics of a CPU's model; or if `cpu` is null, those for parts of the system. The set may be
 * empty. Returns 0 or EVCC_BAD_TABLES.
 */
int evcc_metrics_of(const struct evcc_db *db, const struct evcc_cpu *cpu, struct evcc_metrics *set);

/* Metrics */

/** When a metric's events may be kept in one group. */
enum evcc_metric_constraint {
	EVCC_GROUP_ALWAYS,
	EVCC_GROUP_NEVER,
	EVCC_GROUP_UNLESS_WATCHDOG,
	EVCC_GROUP_UNLESS_SMT,
	EVCC_GROUP_UNLESS_THRESHOLD_AND_WATCHDOG
};

/** A repeated metric has a value for each chip or core: its number replaces "?" in the specs. */
enum evcc_metric_repeat {
	EVCC_ONCE,
	EVCC_EACH_CHIP,
	EVCC_EACH_CORE
};

/** Its strings are never null, and stay valid for ever. */
struct evcc_metric {
	const char *name;
	const char *pmu; /* a hybrid's kind of core, or an uncore family; otherwise empty */
	const char
		*compat; /* an extended regular expression for the PMU's `identifier`; or empty */
	const char *groups;        /* names with ";" between them */
	const char *ungrouped_in;  /* likewise: perf's MetricgroupNoGroup, which evcc ignores */
	const char *default_group; /* its heading among the default metrics */
	const char *scale; /* a decimal number that evcc_metric_evaluate applies; or empty */
	const char *unit;
	const char *withheld;           /* "rule: what is wrong", or empty */
	const char *threshold_withheld; /* the same, where only the threshold is faulty */

	/* These are empty in tables without descriptions. The formulas are as their file has them.
	 */
	const char *description, *long_description;
	const char *formula, *threshold;

	size_t reference_count; /* the metrics that its formula names */
	size_t namesakes;       /* how many of the next metrics have its name, for another PMU */
	enum evcc_metric_constraint constraint;
	enum evcc_metric_repeat repeat;
	bool has_threshold;
	uint64_t reserved[4];
};

/**
 * The number of the first metric with this name, in any case; or EVCC_UNKNOWN_EVENT. The name need
 * not end in a NUL. A withheld metric is found too.
 */
int evcc_metric_find(const struct evcc_metrics *set, const char *name, size_t length);

/** Describe a metric. They are in the order of their names. Returns false past the last. */
bool evcc_metric_at(const struct evcc_metrics *set, size_t index, struct evcc_metric *metric);

/** The number of the nth metric that a formula names, from 0; or -1 past the last. */
int evcc_metric_reference(const struct evcc_metrics *set, size_t metric, size_t nth);

/* Groups */

struct evcc_metric_group {
	const char *name;
	const char *description;
	size_t member_count;
	uint64_t reserved[2];
};

/** As evcc_metric_find. A group and a metric may have the same name. */
int evcc_metric_group_find(const struct evcc_metrics *set, const char *name, size_t length);

/** Describe a group. They are in the order of their names. Returns false past the last. */
bool evcc_metric_group_at(const struct evcc_metrics *set, size_t index,
			  struct evcc_metric_group *group);

/** The number of a group's nth metric, from 0; or -1 past the last. */
int evcc_metric_group_member(const struct evcc_metrics *set, size_t group, size_t nth);

/* Inputs */

/** The first three are measured. The others are facts, which are known before counting starts. */
enum evcc_input_kind {
	EVCC_INPUT_EVENT,   /* a count, summed over CPUs and boxes, without the event's own scale */
	EVCC_INPUT_TIME,    /* seconds: "duration_time", "user_time" or "system_time" */
	EVCC_INPUT_LATENCY, /* the event's mean retirement latency, in cycles */
	EVCC_INPUT_LITERAL, /* such as "#smt_on", always in lower case */
	EVCC_INPUT_HAS_EVENT,    /* 1 if the machine has the event, otherwise 0 */
	EVCC_INPUT_SOURCE_COUNT, /* how many PMUs the event's count is summed over */
	EVCC_INPUT_CPUID         /* 1 if the CPU has this id; on Arm, or a later revision of it */
};

struct evcc_input {
	const char *text; /* for an event, a spec such as "cpu_core/UOPS_ISSUED.ANY,cmask=1/k" */
	enum evcc_input_kind kind;
	uint64_t reserved[2];
};

/** Describe an input. No two have the same kind and text. Returns false past the last. */
bool evcc_input_at(const struct evcc_metrics *set, size_t index, struct evcc_input *input);

/* Evaluating */

#define EVCC_MAX_CELLS 16384

/** Private. */
struct evcc_cell {
	double value;
	uint32_t age;
	uint16_t basis, link;
};

/** The inputs that are known, and what has been worked out from them. For one thread at a time. */
struct evcc_evaluation {
	/* Private. */
	struct evcc_metrics set;
	struct evcc_cell *cells;
	uint32_t age;
	bool is_stale;
	uint64_t reserved[2];
};

/**
 * Start with no input known. The cells are in use for as long as the evaluation is.
 *
 * Returns 0, or EVCC_BAD_ARGUMENT if there are fewer than set->cell_count.
 */
int evcc_evaluation_start(struct evcc_evaluation *evaluation, const struct evcc_metrics *set,
			  struct evcc_cell *cells, size_t count);

/** Give an input a value. A NaN makes it unknown, as evcc_input_clear does. */
void evcc_input_set(struct evcc_evaluation *evaluation, size_t input, double value);
void evcc_input_clear(struct evcc_evaluation *evaluation, size_t input);

enum evcc_metric_flag {
	EVCC_WITH_THRESHOLD = 1 << 0
};

/**
 * Set needed[i] for each input that is not known and that the metric may depend on, given those
 * that are. `needed` has set->input_count items; the others are left as they are, so that calls
 * for several metrics add up. A withheld metric needs nothing.
 *
 * Returns how many inputs this metric needs.
 */
size_t evcc_metric_needs(struct evcc_evaluation *evaluation, size_t metric, unsigned flags,
			 bool *needed);

enum evcc_metric_outcome {
	EVCC_METRIC_VALUE,
	EVCC_METRIC_MISSING,   /* an input that it needs is not known */
	EVCC_METRIC_UNDEFINED, /* it is not a finite number, as after a division by zero */
	EVCC_METRIC_WITHHELD   /* or there is no such metric */
};

struct evcc_metric_value {
	double value;    /* after the metric's scale; NaN unless there is a value */
	double unscaled; /* what other metrics and thresholds see */
	enum evcc_metric_outcome outcome;
	uint32_t missing; /* with EVCC_METRIC_MISSING, one such input */
	bool has_verdict; /* with EVCC_WITH_THRESHOLD: it and its threshold both have a value */
	bool flagged;     /* and the threshold is passed */
	uint64_t reserved[2];
};

/**
 * Work out a metric. What metrics share is worked out once, until an input changes.
 *
 * Returns whether there is a value.
 */
bool evcc_metric_evaluate(struct evcc_evaluation *evaluation, size_t metric, unsigned flags,
			  struct evcc_metric_value *result);

#ifdef __cplusplus
}
#endif

#endif
