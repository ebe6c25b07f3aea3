/* Whether each name in a formula is an alias, a metric or an input. */
#include "base/limits.h"
#include "metrics/resolver.h"

struct metric *find_metric(const struct resolver *resolver, const struct metric *user,
			   struct text name)
{
	const struct metric *first = name_index_find(&resolver->metrics, name);
	struct metric *found = NULL;

	for (size_t i = first ? first->index : SIZE_MAX; i < resolver->set->metrics.count; i++) {
		struct metric *metric = resolver->set->metrics.items[i];

		if (metric != first && compare_folded(metric->name.text, name))
			break;
		if (metric->compat.length && !text_equal(metric->compat, user->compat))
			continue;
		if (!metric->pmu || strings_equal(metric->pmu, user->pmu))
			found = metric;
	}
	return found;
}

/* A metric may have the name of the event that it scales, as some of Intel's uncore ones do. */
static bool is_event(struct resolver *resolver, const struct metric *metric,
		     const struct node *leaf)
{
	struct input input;

	return !input_read(&resolver->events, metric->pmu, leaf, &resolver->spec, &input);
}

/* This is where a dialect's own names come in: a metric's aliases go before all else. */
static const struct finding *name_leaf(struct resolver *resolver, const struct metric *metric,
				       const struct node *leaf, bool is_threshold,
				       struct meaning *meaning)
{
	for (size_t i = 0; i < metric->aliases.count; i++) {
		const struct metric_alias *alias = &metric->aliases.items[i];
		struct formula *formula;
		const struct finding *defect;

		if (alias->is_for_threshold != is_threshold || !text_equal(alias->name, leaf->text))
			continue;
		meaning->metric = alias->is_metric
					  ? find_metric(resolver, metric, alias->meaning.text)
					  : NULL;
		if (meaning->metric)
			return NULL;
		formula = NEW(&resolver->scratch, struct formula);
		defect = formula_read(resolver->findings, &resolver->scratch, alias->meaning,
				      DIALECT_PERF, metric->name.where, formula);
		meaning->alias = formula;
		return defect;
	}
	meaning->metric =
		find_metric(resolver, metric, without_escapes(&resolver->scratch, leaf->text));
	if (meaning->metric == metric && !is_threshold && is_event(resolver, metric, leaf))
		meaning->metric = NULL;
	return NULL;
}

static void add_reference(struct arena *arena, struct metric_list *list, struct metric *metric)
{
	for (size_t i = 0; i < list->count; i++) {
		if (list->items[i] == metric)
			return;
	}
	*LIST_ADD(arena, list) = metric;
}

const struct finding *name_formula(struct resolver *resolver, struct metric *metric,
				   bool is_threshold, struct named_formula *formula)
{
	struct metric_list *references =
		is_threshold ? &metric->threshold_references : &metric->references;
	const struct finding *defect =
		formula_read(resolver->findings, &resolver->scratch,
			     is_threshold ? metric->threshold : metric->formula, metric->dialect,
			     metric->name.where, &formula->tree);

	formula->meanings =
		NEW_ARRAY(&resolver->scratch, struct meaning, formula->tree.nodes.count);
	for (size_t i = 0; !defect && i < formula->tree.nodes.count; i++) {
		const struct node *node = &formula->tree.nodes.items[i];

		if (node->kind != NODE_NAME)
			continue;
		defect = name_leaf(resolver, metric, node, is_threshold, &formula->meanings[i]);
		if (formula->meanings[i].metric)
			add_reference(resolver->arena, references, formula->meanings[i].metric);
		if (references->count > LIMIT_METRIC_REFERENCES)
			defect = advise(resolver->findings, RULE_METRIC_OVER_LIMIT,
					quoted_place(formula->tree.source, node->text),
					metric->name.where, "add some of them up in another metric",
					"the formula refers to more than the limit of %d metrics",
					LIMIT_METRIC_REFERENCES);
	}
	return defect;
}
