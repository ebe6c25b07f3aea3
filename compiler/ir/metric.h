/* Metrics as a reader gives them, and as compiler/metrics resolves them. */
#ifndef IR_METRIC_H
#define IR_METRIC_H

#include "core/metric_code.h"
#include "findings/findings.h"

#include <evcc/metric.h>

/* A string of a source. `text` has its escapes undone, and so may lie elsewhere than `where`. */
struct quoted {
	struct text text, where;
};

enum step_kind {
	STEP_INPUT,
	STEP_CONSTANT,
	STEP_OPERATION
};

/* A value in a model's formulas. Equal ones are one step, so together they form a graph. */
struct step {
	uint8_t kind;       /* enum step_kind */
	uint8_t operation;  /* enum evcc_operation */
	uint8_t input_kind; /* enum evcc_input_kind */
	bool is_uncore;     /* an input of an uncore event, compiled or skipped */
	uint32_t index;     /* in metric_set.steps, where it comes after its operands */
	union {
		const struct step *operands[2];
		double constant;
		struct {
			struct text text;  /* as evcc_input has it */
			struct text event; /* its name, if it is in the tables; otherwise absent */
		};
	};
};

enum formula_dialect {
	DIALECT_PERF,
	DIALECT_PYTHON /* Intel's and Arm's own files */
};

/* What a name in one metric's formulas stands for, as Intel's files have it. */
struct metric_alias {
	struct text name;
	struct quoted meaning; /* a formula in perf's dialect, such as an event or a literal */
	bool is_metric;        /* the meaning is a metric's name instead */
	bool is_for_threshold; /* otherwise for the formula */
};

struct metric_list {
	struct metric **items;
	size_t count;
	size_t capacity;
};

struct metric {
	/* From the reader. */
	struct quoted name;
	struct quoted formula, threshold; /* the threshold may be absent */
	LIST(struct metric_alias) aliases;
	enum formula_dialect dialect;
	const char *pmu; /* a hybrid's kind of core, or an uncore family; otherwise null */
	struct text compat;
	struct text groups, ungrouped_in; /* with ";" between names */
	struct text default_group;
	struct text scale, unit;
	double factor; /* the scale's value; 1 if there is none */
	struct text description, long_description;
	enum evcc_metric_constraint constraint;
	enum evcc_metric_repeat
		repeat;  /* what "?" stands for; after resolving, EVCC_ONCE if unused */
	bool is_default; /* from arch/common: it yields to a model's own of its name */
	const struct finding *defect; /* why it is withheld, or null */

	/* From metrics_resolve. */
	const struct step *value;   /* null if it is withheld */
	const struct step *verdict; /* the threshold's; null if there is none, or it is faulty */
	const struct finding *threshold_defect;
	struct metric_list references; /* those that the formula names, each once */
	struct metric_list threshold_references;
	uint32_t index; /* in metric_set.metrics */
};

struct metric_group {
	struct text name, description;
};

/* The metrics of a model, or those for parts of the system. */
struct metric_set {
	struct metric_list metrics; /* once resolved, by name in any case and then by PMU */
	LIST(struct metric_group) described; /* a group exists only if some metric is in it */
	LIST(struct step *) steps;
	struct map standard_events; /* Arm's, in lower case: its driver has them in sysfs */
	bool may_lack_events;       /* only some of the model's files were read */
};

/* How many names its `groups` has. */
size_t metric_group_count(const struct metric *metric);

/* For each step, whether the value or the verdict of some metric of the set depends on it. */
bool *steps_in_use(struct arena *arena, const struct metric_set *set);

#endif
