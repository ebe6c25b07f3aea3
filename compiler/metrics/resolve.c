#include "metrics/resolve.h"
#include "base/limits.h"
#include "metrics/arrange.h"
#include "metrics/resolver.h"

/* Every metric that it refers to is finished, or lies on a cycle with it. */
static void finish(struct resolver *resolver, struct metric *metric)
{
	struct progress *progress = &resolver->progress[metric->index];
	struct lowering to = {resolver, metric, .defect = metric->defect};

	for (size_t i = 0; i < metric->references.count; i++) {
		const struct metric *other = metric->references.items[i];

		if (!other->defect && resolver->progress[other->index].chain >= progress->chain)
			progress->chain = resolver->progress[other->index].chain + 1;
	}
	if (!to.defect && progress->chain > LIMIT_METRIC_CHAIN)
		to.defect = refuse_excess(resolver, metric, "references in a chain",
					  LIMIT_METRIC_CHAIN);
	if (!to.defect && resolver->links + metric->references.count > LIMIT_METRIC_LINKS)
		to.defect = refuse_excess(resolver, metric, "references in a CPU's formulas",
					  LIMIT_METRIC_LINKS);
	if (!to.defect)
		metric->value = lower_formula(&to, &progress->formula);
	metric->defect = to.defect;
	if (metric->defect)
		metric->references.count = 0;
	else if (resolver->reviewer && metric->references.count &&
		 !asks_for_events(&to, &progress->formula.tree))
		review_references(resolver->reviewer, metric);
	resolver->links += metric->references.count;
	progress->is_repeated = to.is_repeated;
	progress->is_finished = true;
}

/* `path` ends with the metric that refers back to `first`. */
static void refuse_cycle(struct resolver *resolver, const struct metric_list *path,
			 const struct metric *first)
{
	const struct metric *last = path->items[path->count - 1];
	struct finding *finding = advise(resolver->findings, RULE_METRIC_CYCLE, first->name.where,
					 first->name.where, "write one of them in terms of events",
					 "%.*s depends on itself", TEXT_ARGS(first->name.text));

	if (last != first)
		finding_note(resolver->findings, finding, last->name.where, "through %.*s",
			     TEXT_ARGS(last->name.text));
	for (size_t i = path->count; i--;) {
		if (!path->items[i]->defect)
			path->items[i]->defect = finding;
		if (path->items[i] == first)
			break;
	}
}

static void start(struct resolver *resolver, struct metric_list *path, struct metric *metric)
{
	struct progress *progress = &resolver->progress[metric->index];

	progress->is_started = true;
	if (!metric->defect)
		metric->defect = name_formula(resolver, metric, false, &progress->formula);
	*LIST_ADD(&resolver->scratch, path) = metric;
}

/* Finish a metric after all that it refers to. A file decides how deep that is, so no recursion. */
static void resolve_from(struct resolver *resolver, struct metric_list *path, struct metric *root)
{
	start(resolver, path, root);
	while (path->count) {
		struct metric *metric = path->items[path->count - 1];
		struct progress *progress = &resolver->progress[metric->index];
		struct metric *other;

		if (metric->defect || progress->next_reference == metric->references.count) {
			finish(resolver, metric);
			path->count--;
			continue;
		}
		other = metric->references.items[progress->next_reference++];
		if (!resolver->progress[other->index].is_started)
			start(resolver, path, other);
		else if (!resolver->progress[other->index].is_finished)
			refuse_cycle(resolver, path, other);
	}
}

/* A faulty threshold costs only the verdict: the value is still right. */
static void resolve_threshold(struct resolver *resolver, struct metric *metric,
			      struct named_formula *formula)
{
	struct lowering to = {resolver, metric,
			      .defect = name_formula(resolver, metric, true, formula)};

	if (!to.defect)
		metric->verdict = lower_formula(&to, formula);
	metric->threshold_defect = to.defect;
	if (to.defect)
		metric->threshold_references.count = 0;
}

static void review_set(struct resolver *resolver)
{
	for (size_t i = 0; i < resolver->set->metrics.count; i++) {
		const struct metric *metric = resolver->set->metrics.items[i];

		report_other_names(resolver, metric, metric->formula, metric->defect);
		report_other_names(resolver, metric, metric->threshold,
				   metric->defect ? metric->defect : metric->threshold_defect);
		review_syntax(resolver->reviewer, metric);
	}
	review_results(resolver->reviewer, resolver->set);
}

/* The tables number metrics, groups and members in 15 bits. What has no room is left out. */
static void keep_within_limits(struct resolver *resolver)
{
	struct metric_list *metrics = &resolver->set->metrics;
	size_t members = 0;

	for (size_t i = 0; i < metrics->count; i++) {
		members += 1 + metric_group_count(metrics->items[i]);
		if (members > LIMIT_METRIC_LINKS) {
			refuse_excess(
				resolver, metrics->items[i],
				"metrics and members of groups, so it and the rest are left out",
				LIMIT_METRIC_LINKS);
			metrics->count = i;
		}
	}
}

static void resolve_set(struct job *job, struct known_pmus *known, const struct model *model,
			struct metric_set *set)
{
	struct resolver resolver = {.findings = &job->findings, .arena = &job->arena, .set = set};
	struct named_formula threshold = {0};
	struct metric_list path = {0};

	resolver.steps = (struct step_builder){&job->arena, &resolver.scratch, set, NULL, 0};
	event_names_make(&resolver.scratch, &job->database, model, &resolver.events);
	metrics_arrange(job, &resolver.scratch, &resolver.events, set);
	keep_within_limits(&resolver);
	resolver.progress = NEW_ARRAY(&resolver.scratch, struct progress, set->metrics.count);
	if (job->wants_warnings)
		resolver.reviewer = reviewer_make(job, &resolver.scratch, known, model, set);
	resolver.metrics = name_index_make(&resolver.scratch, set->metrics.count);
	for (size_t i = 0; i < set->metrics.count; i++)
		name_index_add(&resolver.metrics, set->metrics.items[i]->name.text,
			       set->metrics.items[i]);
	for (size_t i = 0; i < set->metrics.count; i++) {
		if (!resolver.progress[i].is_started)
			resolve_from(&resolver, &path, set->metrics.items[i]);
	}
	for (size_t i = 0; i < set->metrics.count; i++) {
		struct metric *metric = set->metrics.items[i];

		if (!metric->defect && metric->threshold.text.length)
			resolve_threshold(&resolver, metric, &threshold);
		if (!resolver.progress[i].is_repeated)
			metric->repeat = EVCC_ONCE;
		else if (metric->repeat == EVCC_ONCE)
			metric->repeat = EVCC_EACH_CORE; /* as perf takes it */
	}
	if (resolver.reviewer)
		review_set(&resolver);
	buffer_release(&resolver.spec);
	arena_release(&resolver.scratch);
}

void metrics_resolve(struct job *job)
{
	struct database *database = &job->database;
	struct known_pmus known = {.arena = &job->arena};

	for (size_t i = 0; i < database->models.count; i++) {
		struct model *model = database->models.items[i];

		if (model->metrics.metrics.count)
			resolve_set(job, &known, model, &model->metrics);
	}
	if (database->system_metrics.metrics.count)
		resolve_set(job, &known, NULL, &database->system_metrics);
}
