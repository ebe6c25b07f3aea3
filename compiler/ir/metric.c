#include "ir/metric.h"

size_t metric_group_count(const struct metric *metric)
{
	size_t count = metric->groups.length > 0;

	for (size_t i = 0; i < metric->groups.length; i++)
		count += metric->groups.at[i] == ';';
	return count;
}

bool *steps_in_use(struct arena *arena, const struct metric_set *set)
{
	bool *is_used = NEW_ARRAY(arena, bool, set->steps.count);

	for (size_t i = 0; i < set->metrics.count; i++) {
		const struct metric *metric = set->metrics.items[i];

		if (metric->value)
			is_used[metric->value->index] = true;
		if (metric->verdict)
			is_used[metric->verdict->index] = true;
	}
	for (size_t i = set->steps.count; i--;) {
		const struct step *step = set->steps.items[i];

		if (is_used[i] && step->kind == STEP_OPERATION)
			is_used[step->operands[0]->index] = is_used[step->operands[1]->index] =
				true;
	}
	return is_used;
}
