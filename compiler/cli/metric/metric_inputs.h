/* A set of metrics with values for its inputs, from a file of counts and from --set. */
#ifndef CLI_METRIC_METRIC_INPUTS_H
#define CLI_METRIC_METRIC_INPUTS_H

#include "cli/metric/counts.h"
#include "cli/query/query.h"
#include "metrics/inputs.h"

struct worksheet {
	struct query *query;
	const struct metric_set *source; /* its metrics are numbered as those of `set` */
	struct evcc_metrics set;
	struct evcc_evaluation evaluation;
	struct event_names names;
	struct map inputs;    /* from a kind and a text to 1 + the input's number */
	const char **excuses; /* for each input, why its count is of no use; or null */
	bool is_user_only;    /* a count of user mode stands for a whole event */

	/* Scratch for showing definitions, so that one metric costs no pass over all. */
	bool *is_needed;       /* by input; all false between metrics */
	size_t *last_shown_in; /* by metric: 1 + the last metric whose tree had it */
};

/* For a CPU's model, or if `cpu` is null for the parts of the system. */
void worksheet_start(struct worksheet *sheet, struct query *query, const struct evcc_cpu *cpu);

void worksheet_take_counts(struct worksheet *sheet, const struct counts *counts);

/* Give a value to an input, named as in a formula or a spec. False if there can be none such. */
bool worksheet_set(struct worksheet *sheet, struct text name, double value);

/* An input as --set takes it. */
const char *worksheet_input_name(const struct worksheet *sheet, size_t input);

/* Why an input that a metric needs has no value. */
const char *worksheet_why_missing(const struct worksheet *sheet, size_t input);

#endif
