/* Warnings about metrics that evcc can compile, but that perf would get wrong or that look wrong.
 */
#ifndef METRICS_REVIEW_REVIEW_H
#define METRICS_REVIEW_REVIEW_H

#include "ir/job.h"
#include "metrics/inputs.h"
#include "pmus/drivers.h"

/* Finding a leaf's place in its source takes time, and a formula may have thousands of leaves. */
#define MOST_HITS_IN_A_METRIC 16

struct reviewed_metric {
	const struct finding
		*unopened; /* why perf cannot open the events of its formula; or null */
	unsigned hits;
};

/* One set of metrics under review. */
struct reviewer {
	struct job *job;
	struct arena *scratch;
	const struct model *model;     /* null for the parts of the system */
	const struct pmu_layout *core; /* the fields of its cores, if they are x86's */
	struct drivers drivers;
	struct reviewed_metric *metrics; /* by index */
};

/* One leaf of a metric's formula or threshold, and the event that it names. */
struct use {
	const struct metric *metric;
	const struct formula *formula;
	const struct node *leaf;
	const struct input *input;
	bool is_guarded; /* the formula calls has_event, so it expects some events to be absent */
};

struct reviewer *reviewer_make(struct job *job, struct arena *scratch, struct known_pmus *known,
			       const struct model *model, const struct metric_set *set);

/*
 * Most inputs are a core's events as they stand, and there is nothing to say of those. A vendor's
 * formulas are not for perf, so only the widths of the core's fields bear on them.
 */
static inline bool input_needs_review(const struct metric *metric, const struct input *input)
{
	if (metric->dialect != DIALECT_PERF)
		return input->entry && !input->is_uncore && text_has(input->text, '=');
	return (input->kind == EVCC_INPUT_EVENT || input->kind == EVCC_INPUT_LATENCY ||
		input->kind == EVCC_INPUT_SOURCE_COUNT) &&
	       (!input->entry || input->is_uncore || text_has(input->text, '='));
}

/* Whether perf would open the event, and with the terms that the formula means. */
void review_input(struct reviewer *reviewer, const struct use *use);

/* Report a metric that refers to one that perf cannot open. Those must have been reviewed. */
void review_references(struct reviewer *reviewer, const struct metric *metric);

/* Names and formulas that perf would split or read otherwise than evcc does. */
void review_syntax(struct reviewer *reviewer, const struct metric *metric);

/* Whether each resolved metric's value agrees with its scale, its unit and its description. */
void review_results(struct reviewer *reviewer, const struct metric_set *set);

#endif
