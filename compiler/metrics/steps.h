/* Building a set's graph of steps, in which equal values are one step. */
#ifndef METRICS_STEPS_H
#define METRICS_STEPS_H

#include "ir/metric.h"

/* Start it as {arena, scratch, set}. */
struct step_builder {
	struct arena *arena;   /* for the steps */
	struct arena *scratch; /* for the rest */
	struct metric_set *set;
	struct step **slots; /* a hash of them */
	size_t slot_count;
};

const struct step *step_of_constant(struct step_builder *builder, double value);

/* `text` is copied if it is new, unless it is `event`, which must outlive the set. */
const struct step *step_of_input(struct step_builder *builder, enum evcc_input_kind kind,
				 struct text text, struct text event, bool is_uncore);

const struct step *step_of_operation(struct step_builder *builder, enum evcc_operation operation,
				     const struct step *left, const struct step *right);

/* Forget all but the first `count` steps. */
void steps_undo(struct step_builder *builder, size_t count);

#endif
