#include "metrics/arrange.h"
#include "base/limits.h"
#include "machines/map_rows.h"
#include "metrics/inputs.h"

static bool has_core(const struct model *model, const char *pmu)
{
	for (size_t i = 0; i < model->cpus.count; i++) {
		if (model->cpus.items[i]->pmu && !strcmp(model->cpus.items[i]->pmu, pmu))
			return true;
	}
	return false;
}

/* Whether a formula names a core's event, or a metric in `split`, without saying which core's. */
static bool needs_core(struct arena *scratch, const struct event_names *names,
		       const struct formula *formula, const struct name_index *split)
{
	struct buffer buffer = {0};
	bool needs = false;

	for (size_t i = 0; i < formula->nodes.count && !needs; i++) {
		const struct node *node = &formula->nodes.items[i];
		struct input input;

		if (node->kind == NODE_OPERATION || node->kind == NODE_NUMBER)
			continue;
		input_read(names, NULL, node, &buffer, &input);
		needs = input.needs_core ||
			name_index_find(split, without_escapes(scratch, node->text));
	}
	buffer_release(&buffer);
	return needs;
}

static void copy_for_cores(struct arena *arena, const struct model *model, struct metric *metric,
			   struct metric_set *set)
{
	metric->pmu = model->cpus.items[0]->pmu;
	for (size_t i = 1; i < model->cpus.count; i++) {
		struct metric *copy = arena_copy(arena, metric, sizeof(*metric));

		copy->pmu = model->cpus.items[i]->pmu;
		*LIST_ADD(arena, &set->metrics) = copy;
	}
}

/* As in perf, a hybrid's metric of core events has a value for each kind of core. */
static void split_by_core(struct findings *findings, struct arena *scratch,
			  const struct event_names *names, struct metric_set *set)
{
	const size_t count = set->metrics.count;
	struct formula *formulas = NEW_ARRAY(scratch, struct formula, count);
	struct name_index split = name_index_make(scratch, count);
	bool has_grown = true;

	for (size_t i = 0; i < count; i++) {
		struct metric *metric = set->metrics.items[i];

		if (metric->pmu && core_kind_of_pmu(text_of(metric->pmu)))
			name_index_add(&split, metric->name.text, metric);
		else if (!metric->pmu && !metric->defect)
			metric->defect =
				formula_read(findings, scratch, metric->formula, metric->dialect,
					     metric->name.where, &formulas[i]);
	}
	for (int round = 0; has_grown && round <= LIMIT_METRIC_CHAIN; round++) {
		has_grown = false;
		for (size_t i = 0; i < count; i++) {
			struct metric *metric = set->metrics.items[i];

			if (metric->pmu || metric->defect ||
			    !needs_core(scratch, names, &formulas[i], &split))
				continue;
			copy_for_cores(findings->arena, names->model, metric, set);
			name_index_add(&split, metric->name.text, metric);
			has_grown = true;
		}
	}
}

static int compare_identities(const struct metric *a, const struct metric *b)
{
	int order = compare_folded(a->name.text, b->name.text);

	if (!order)
		order = strcmp(a->pmu ? a->pmu : "", b->pmu ? b->pmu : "");
	return order ? order : text_compare(a->compat, b->compat);
}

static int by_identity(const void *a, const void *b)
{
	const struct metric *left = *(struct metric *const *)a;
	const struct metric *right = *(struct metric *const *)b;
	const int order = compare_identities(left, right);

	return order ? order : (left->index > right->index) - (left->index < right->index);
}

static bool same_but_for_blanks(struct text a, struct text b)
{
	for (;;) {
		a = text_trim(a);
		b = text_trim(b);
		if (!a.length || !b.length || a.at[0] != b.at[0])
			return !a.length && !b.length;
		a = text_after(a, 1);
		b = text_after(b, 1);
	}
}

/* One of Intel's formulas is only letters, such as a / b, so its aliases say what it means. */
static bool have_same_aliases(const struct metric *a, const struct metric *b)
{
	bool same = a->aliases.count == b->aliases.count;

	for (size_t i = 0; same && i < a->aliases.count; i++)
		same = text_equal(a->aliases.items[i].name, b->aliases.items[i].name) &&
		       text_equal(a->aliases.items[i].meaning.text,
				  b->aliases.items[i].meaning.text);
	return same;
}

static void merge_repeat(struct job *job, struct metric *first, const struct metric *again)
{
	struct findings *findings = &job->findings;
	const bool agrees = same_but_for_blanks(first->formula.text, again->formula.text) &&
			    first->factor == again->factor && first->repeat == again->repeat &&
			    have_same_aliases(first, again);
	struct finding *finding;

	if (!first->defect)
		first->defect = again->defect;
	/* The name is withheld already, but a review names both mistakes. */
	if (first->defect && !job->wants_warnings)
		return;
	finding = report(findings, agrees ? RULE_REPEATED_METRIC : RULE_CONFLICTING_METRIC,
			 again->name.where, again->name.where, "%.*s is defined again with %s",
			 TEXT_ARGS(again->name.text),
			 agrees ? "the same formula" : "another formula or scale");
	finding_note(findings, finding, first->name.where, "the first definition");
	finding_help(findings, finding, agrees ? "remove one" : "rename or remove one");
	if (first->defect)
		return;
	if (!agrees)
		first->defect = finding;
	else if (again->groups.length && !text_equal(first->groups, again->groups))
		first->groups = text_of(
			format_string(findings->arena, "%.*s%s%.*s", TEXT_ARGS(first->groups),
				      first->groups.length ? ";" : "", TEXT_ARGS(again->groups)));
}

/* Drop the metrics of other kinds of core, and the defaults whose names the model has. */
static void drop_unwanted(struct arena *scratch, const struct model *model, struct metric_set *set)
{
	struct name_index own = name_index_make(scratch, set->metrics.count);
	size_t kept = 0;

	for (size_t i = 0; i < set->metrics.count; i++) {
		if (!set->metrics.items[i]->is_default)
			name_index_add(&own, set->metrics.items[i]->name.text, set);
	}
	for (size_t i = 0; i < set->metrics.count; i++) {
		struct metric *metric = set->metrics.items[i];

		if (metric->is_default && name_index_find(&own, metric->name.text))
			continue;
		if (!model || !metric->pmu || !core_kind_of_pmu(text_of(metric->pmu)) ||
		    !model->cpus.items[0]->pmu || has_core(model, metric->pmu))
			set->metrics.items[kept++] = metric;
	}
	set->metrics.count = kept;
}

void metrics_arrange(struct job *job, struct arena *scratch, const struct event_names *names,
		     struct metric_set *set)
{
	size_t kept = 0;

	if (names->model && names->model->cpus.items[0]->pmu)
		split_by_core(&job->findings, scratch, names, set);
	drop_unwanted(scratch, names->model, set);
	for (size_t i = 0; i < set->metrics.count; i++)
		set->metrics.items[i]->index = (uint32_t)i;
	sort_items(set->metrics.items, set->metrics.count, sizeof(struct metric *), by_identity);
	for (size_t i = 0; i < set->metrics.count; i++) {
		struct metric *metric = set->metrics.items[i];

		if (kept && !compare_identities(set->metrics.items[kept - 1], metric)) {
			merge_repeat(job, set->metrics.items[kept - 1], metric);
		} else {
			metric->index = (uint32_t)kept;
			set->metrics.items[kept++] = metric;
		}
	}
	set->metrics.count = kept;
}
