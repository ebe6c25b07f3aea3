#include "tables/select_metrics.h"
#include "base/limits.h"

static bool matches(const struct globs *globs, struct text name)
{
	char string[LIMIT_NAME_BYTES + 1] = {0};

	memcpy(string, name.at, name.length);
	return globs_match(globs, string);
}

/* Every name is tried, since a glob records that it matched. */
static bool is_chosen(const struct metric *metric, const struct globs *globs)
{
	bool any = matches(globs, metric->name.text);
	struct text rest = metric->groups;
	struct text group;

	while (rest.length && text_split(&rest, ';', &group))
		any |= matches(globs, group);
	return any;
}

static void keep_only(struct metric_set *set, const bool *stays)
{
	size_t kept = 0;

	for (size_t i = 0; i < set->metrics.count; i++) {
		if (stays[i]) {
			set->metrics.items[i]->index = (uint32_t)kept;
			set->metrics.items[kept++] = set->metrics.items[i];
		}
	}
	set->metrics.count = kept;
}

static void choose_all(struct arena *arena, const struct metric_list *metrics, bool *stays,
		       struct metric_list *chosen)
{
	for (size_t i = 0; i < metrics->count; i++) {
		if (!stays[metrics->items[i]->index])
			*LIST_ADD(arena, chosen) = metrics->items[i];
		stays[metrics->items[i]->index] = true;
	}
}

void choose_metrics(struct metric_set *set, const struct globs *globs, struct map *events)
{
	bool *stays = NEW_ARRAY(events->arena, bool, set->metrics.count);
	struct metric_list chosen = {0};
	const bool *is_used;

	for (size_t i = 0; globs->count && i < set->metrics.count; i++) {
		stays[i] = is_chosen(set->metrics.items[i], globs);
		if (stays[i])
			*LIST_ADD(events->arena, &chosen) = set->metrics.items[i];
	}
	for (size_t i = 0; i < chosen.count; i++) {
		choose_all(events->arena, &chosen.items[i]->references, stays, &chosen);
		choose_all(events->arena, &chosen.items[i]->threshold_references, stays, &chosen);
	}
	keep_only(set, stays);
	is_used = steps_in_use(events->arena, set);
	for (size_t i = 0; i < set->steps.count; i++) {
		const struct step *step = set->steps.items[i];

		if (is_used[i] && step->kind == STEP_INPUT && step->event.length)
			map_slot(events, step->event);
	}
}

size_t drop_metrics_without_events(struct metric_set *set, const struct map *gone)
{
	const size_t count = set->metrics.count;
	bool *lacks = NEW_ARRAY(gone->arena, bool, set->steps.count);
	bool *stays = NEW_ARRAY(gone->arena, bool, count);

	for (size_t i = 0; i < set->steps.count; i++) {
		const struct step *step = set->steps.items[i];

		if (step->kind == STEP_OPERATION)
			lacks[i] =
				lacks[step->operands[0]->index] || lacks[step->operands[1]->index];
		else if (step->kind == STEP_INPUT)
			lacks[i] = step->event.length ? map_find(gone, step->event) != NULL
						      : step->is_uncore;
	}
	for (size_t i = 0; i < count; i++) {
		struct metric *metric = set->metrics.items[i];

		stays[i] = !metric->value || !lacks[metric->value->index];
		if (metric->verdict && lacks[metric->verdict->index]) {
			metric->verdict = NULL;
			metric->threshold = (struct quoted){0};
		}
	}
	keep_only(set, stays);
	return count - set->metrics.count;
}
