#include "metrics/resolve.h"
#include "base/limits.h"
#include "metrics/arrange.h"
#include "metrics/review/review.h"
#include "metrics/steps.h"

/* What a leaf stands for, which is settled before any step is made. */
struct meaning {
	struct metric *metric;       /* one that it refers to; or else */
	const struct formula *alias; /* a formula of inputs; or else null, for an input */
};

/* A formula with the meaning of each node. */
struct named_formula {
	struct formula tree;
	struct meaning *meanings;
};

/* A metric while it is being resolved. */
struct progress {
	struct named_formula formula;
	size_t next_reference; /* the first that may not be finished yet */
	unsigned chain;        /* the longest run of references from it */
	bool is_started, is_finished;
	bool is_repeated; /* it has a "?" */
};

struct resolver {
	struct findings *findings;
	struct arena *arena;
	struct arena scratch;
	struct metric_set *set;
	struct event_names events;
	struct name_index metrics; /* to the first of each name */
	struct step_builder steps;
	struct buffer spec;
	struct reviewer *reviewer; /* null unless warnings are wanted */
	struct progress *progress; /* for each metric */
	size_t links;              /* references and memberships of groups so far */
};

static bool same_pmu(const char *a, const char *b)
{
	return a == b || (a && b && !strcmp(a, b));
}

/* The metric of the user's own PMU, or else one of none. */
static struct metric *find_metric(const struct resolver *resolver, const struct metric *user,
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
		if (!metric->pmu || same_pmu(metric->pmu, user->pmu))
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

/* Parse a metric's formula or threshold, and list the metrics that it refers to. */
static const struct finding *read_named(struct resolver *resolver, struct metric *metric,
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

/* Turning one formula into steps. */
struct lowering {
	struct resolver *resolver;
	const struct metric *metric;
	const struct finding *defect;
	bool is_repeated;
	const char *scanned; /* the formula of which has_question tells */
	bool has_question;   /* it calls has_event */
};

static void refuse_withheld(struct lowering *to, struct text where, struct text name,
			    const struct finding *cause)
{
	struct findings *findings = to->resolver->findings;
	struct finding *finding =
		advise(findings, RULE_USES_WITHHELD, where, to->metric->name.where,
		       "mend that, and this is mended too", "%.*s uses %.*s, which is withheld",
		       TEXT_ARGS(to->metric->name.text), TEXT_ARGS(name));

	finding_note(findings, finding, cause->where, "because of this [%s]",
		     rules[cause->rule].name);
	/* All that one mistake withholds, at any distance, is one finding. */
	if (cause->cause)
		finding_cause(findings, finding, "%s", cause->cause);
	else
		finding_cause(findings, finding, "%p", (const void *)cause);
	to->defect = finding;
}

/* The answer is kept, since a formula may have thousands of leaves that ask. */
static bool asks_for_events(struct lowering *to, const struct formula *formula)
{
	if (to->scanned == formula->source.text.at)
		return to->has_question;
	to->scanned = formula->source.text.at;
	to->has_question = false;
	for (size_t i = 0; i < formula->nodes.count; i++)
		to->has_question |= formula->nodes.items[i].kind == NODE_HAS_EVENT;
	return to->has_question;
}

static void refuse_input(struct lowering *to, struct text where, struct text name,
			 enum input_fault fault)
{
	struct findings *findings = to->resolver->findings;
	const struct text subject = to->metric->name.where;
	struct finding *finding;

	if (fault == INPUT_MALFORMED)
		finding = advise(findings, RULE_BAD_FORMULA, where, subject,
				 "write it as in NAME:k or PMU@NAME\\\\,TERM\\\\=1@k",
				 "'%.*s' is not the form of an event", TEXT_ARGS(where));
	else if (fault == INPUT_UNKNOWN_LITERAL)
		finding = advise(findings, RULE_UNKNOWN_IN_FORMULA, where, subject,
				 "docs/metrics.md lists the literals", "%.*s is not a literal",
				 TEXT_ARGS(name));
	else
		finding = advise(findings, RULE_UNKNOWN_IN_FORMULA, where, subject,
				 "correct it; or for an alias in sysfs, write PMU@NAME@",
				 "%.*s is neither a metric nor an event of this CPU",
				 TEXT_ARGS(where));
	/* One name that is wrong throughout a file is one mistake. */
	finding_cause(findings, finding, "%s %.*s", source_at(findings->sources, where.at)->path,
		      TEXT_ARGS(name));
	to->defect = finding;
}

static const struct step *lower_input(struct lowering *to, const struct formula *formula,
				      const struct node *leaf)
{
	struct resolver *resolver = to->resolver;
	struct input input;
	enum input_fault fault =
		input_read(&resolver->events, to->metric->pmu, leaf, &resolver->spec, &input);

	/* A formula that asks which events there are may name some that are not. */
	if (fault == INPUT_UNKNOWN_EVENT && asks_for_events(to, formula))
		fault = INPUT_SOUND;
	if (fault)
		refuse_input(to, quoted_place(formula->source, leaf->text), leaf->text, fault);
	else if (input.entry && input.entry->defect)
		refuse_withheld(to, quoted_place(formula->source, leaf->text), input.entry->name,
				input.entry->defect);
	if (to->defect)
		return NULL;
	if (resolver->reviewer && input_needs_review(to->metric, &input))
		review_input(resolver->reviewer, &(struct use){to->metric, formula, leaf, &input,
							       asks_for_events(to, formula)});
	to->is_repeated |= text_has(input.text, '?');
	return step_of_input(&resolver->steps, input.kind, input.text,
			     input.entry ? input.entry->name : (struct text){0}, input.is_uncore);
}

static const struct step *lower_reference(struct lowering *to, struct text where,
					  const struct metric *other)
{
	if (other->defect)
		refuse_withheld(to, where, other->name.text, other->defect);
	to->is_repeated |= to->resolver->progress[other->index].is_repeated;
	return other->value;
}

/* Null after a defect. An alias has no meanings, since it names only inputs. */
// NOLINTNEXTLINE(misc-no-recursion): one level, for an alias
static const struct step *lower(struct lowering *to, const struct formula *formula,
				const struct meaning *meanings)
{
	struct step_builder *builder = &to->resolver->steps;
	const size_t count = formula->nodes.count;
	const struct step **steps = arena_take_raw(builder->scratch, count * sizeof(void *));

	for (size_t i = 0; i < count; i++) {
		const struct node *node = &formula->nodes.items[i];
		const struct meaning meaning = meanings ? meanings[i] : (struct meaning){0};

		if (node->kind == NODE_OPERATION)
			steps[i] = step_of_operation(builder, node->operation,
						     steps[node->operands[0]],
						     steps[node->operands[1]]);
		else if (node->kind == NODE_NUMBER)
			steps[i] = step_of_constant(builder, node->number);
		else if (meaning.alias)
			steps[i] = lower(to, meaning.alias, NULL);
		else if (!meaning.metric)
			steps[i] = lower_input(to, formula, node);
		else
			steps[i] = lower_reference(
				to,
				meaning.metric->defect ? quoted_place(formula->source, node->text)
						       : node->text,
				meaning.metric);
		if (to->defect)
			return NULL;
	}
	return steps[count - 1];
}

static const struct finding *refuse_excess(struct resolver *resolver, const struct metric *metric,
					   const char *what, int limit)
{
	return advise(resolver->findings, RULE_METRIC_OVER_LIMIT, metric->name.where,
		      metric->name.where, "simplify the metrics, or remove some",
		      "%.*s goes past the limit of %d %s", TEXT_ARGS(metric->name.text), limit,
		      what);
}

/* The same for a whole formula, which leaves no steps behind if it fails. */
static const struct step *lower_whole(struct lowering *to, const struct named_formula *formula)
{
	struct resolver *resolver = to->resolver;
	const size_t before = resolver->set->steps.count;
	const struct step *root = lower(to, &formula->tree, formula->meanings);

	if (root && resolver->set->steps.count > EVCC_MAX_CELLS)
		to->defect = refuse_excess(resolver, to->metric,
					   "distinct values in a CPU's formulas", EVCC_MAX_CELLS);
	if (!to->defect)
		return root;
	steps_undo(&resolver->steps, before);
	return NULL;
}

/* Every metric that it refers to is finished, or lies on a cycle with it. */
static void finish(struct resolver *resolver, struct metric *metric)
{
	struct progress *progress = &resolver->progress[metric->index];
	struct lowering to = {resolver, metric, metric->defect, false, NULL, false};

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
		metric->value = lower_whole(&to, &progress->formula);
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
		metric->defect = read_named(resolver, metric, false, &progress->formula);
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
	struct lowering to = {resolver, metric, read_named(resolver, metric, true, formula),
			      false,    NULL,   false};

	if (!to.defect)
		metric->verdict = lower_whole(&to, formula);
	metric->threshold_defect = to.defect;
	if (to.defect)
		metric->threshold_references.count = 0;
}

/* Whether a leaf is surely whole, and not the start of a name that a stray character has cut. */
static bool ends_cleanly(const struct formula *formula, const struct node *leaf)
{
	const char *end = leaf->text.at + leaf->text.length;

	return end == formula->source.text.at + formula->source.text.length || is_blank(*end) ||
	       (*end && strchr("+*/<>),", *end));
}

/* Resolving stops at a formula's first defect. Report its other unknown names, up to any slip. */
static void report_other_names(struct resolver *resolver, const struct metric *metric,
			       struct quoted source, const struct finding *defect)
{
	struct lowering to = {.resolver = resolver, .metric = metric};
	struct formula formula = {0};
	size_t count = 0;

	if (!defect || !source.text.length || metric->dialect != DIALECT_PERF)
		return;
	formula_read(resolver->findings, &resolver->scratch, source, DIALECT_PERF,
		     metric->name.where, &formula);
	for (size_t i = 0; i < formula.nodes.count && count < MOST_HITS_IN_A_METRIC; i++) {
		const struct node *leaf = &formula.nodes.items[i];
		enum input_fault fault;
		struct input input;

		if ((leaf->kind != NODE_NAME && leaf->kind != NODE_LITERAL) ||
		    !ends_cleanly(&formula, leaf) ||
		    find_metric(resolver, metric, without_escapes(&resolver->scratch, leaf->text)))
			continue;
		fault = input_read(&resolver->events, metric->pmu, leaf, &resolver->spec, &input);
		if (!fault || (fault == INPUT_UNKNOWN_EVENT && asks_for_events(&to, &formula)))
			continue;
		refuse_input(&to, quoted_place(source, leaf->text), leaf->text, fault);
		count++;
	}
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
