/* From a formula whose names are settled to steps, refusing the inputs that cannot be had. */
#include "base/limits.h"
#include "metrics/event_spec.h"
#include "metrics/resolver.h"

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
bool asks_for_events(struct lowering *to, const struct formula *formula)
{
	if (to->scanned == formula->source.text.at)
		return to->calls_has_event;
	to->scanned = formula->source.text.at;
	to->calls_has_event = false;
	for (size_t i = 0; i < formula->nodes.count; i++)
		to->calls_has_event |= formula->nodes.items[i].kind == NODE_HAS_EVENT;
	return to->calls_has_event;
}

static void refuse_input(struct lowering *to, struct text where, struct text name,
			 enum input_fault fault)
{
	struct findings *findings = to->resolver->findings;
	const struct text subject = to->metric->name.where;
	struct finding *finding;

	if (fault == INPUT_MALFORMED && event_spec_is_too_large(name))
		finding = advise(findings, RULE_METRIC_OVER_LIMIT, where, subject,
				 "define it as an event of its own",
				 "the event is over the limit of %d terms or %d bytes",
				 LIMIT_EVENT_TERMS, MOST_EVENT_BYTES);
	else if (fault == INPUT_MALFORMED)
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

const struct finding *refuse_excess(struct resolver *resolver, const struct metric *metric,
				    const char *what, int limit)
{
	return advise(resolver->findings, RULE_METRIC_OVER_LIMIT, metric->name.where,
		      metric->name.where, "simplify the metrics, or remove some",
		      "%.*s goes past the limit of %d %s", TEXT_ARGS(metric->name.text), limit,
		      what);
}

const struct step *lower_formula(struct lowering *to, const struct named_formula *formula)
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

/* Whether a leaf is surely whole, and not the start of a name that a stray character has cut. */
static bool ends_cleanly(const struct formula *formula, const struct node *leaf)
{
	const char *end = leaf->text.at + leaf->text.length;

	return end == formula->source.text.at + formula->source.text.length || is_blank(*end) ||
	       (*end && strchr("+*/<>),", *end));
}

void report_other_names(struct resolver *resolver, const struct metric *metric,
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
