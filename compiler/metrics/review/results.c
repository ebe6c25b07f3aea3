/* A metric's value beside what its scale, unit and description say of it. */
#include "metrics/review/review.h"

/* Any higher power is as wrong, and a bound keeps the sums from overflowing. */
#define HIGHEST_POWER 8

/* What is known of a step's value without any count. */
struct value_facts {
	int hundreds; /* how often all of it has been multiplied by 100, less how often divided */
	bool is_neutral; /* a constant 0, which fits any scale */
	bool has_time;   /* it depends on a duration or a frequency */
	bool has_giga;   /* it has the constant 1e9 in it */
};

static int bounded(int power)
{
	return power > HIGHEST_POWER    ? HIGHEST_POWER
	       : power < -HIGHEST_POWER ? -HIGHEST_POWER
					: power;
}

static int hundreds_of(enum evcc_operation operation, struct value_facts left,
		       struct value_facts right)
{
	switch (operation) {
	case EVCC_OP_MULTIPLY:
		return bounded(left.hundreds + right.hundreds);
	case EVCC_OP_DIVIDE:
	case EVCC_OP_RATIO:
		return bounded(left.hundreds - right.hundreds);
	case EVCC_OP_IF:
		return right.hundreds;
	case EVCC_OP_ADD:
	case EVCC_OP_SUBTRACT:
	case EVCC_OP_MIN:
	case EVCC_OP_MAX:
	case EVCC_OP_ARMS:
		if (left.is_neutral || right.is_neutral)
			return left.hundreds + right.hundreds;
		return left.hundreds == right.hundreds ? left.hundreds : 0;
	default:
		return 0;
	}
}

static struct value_facts facts_of(const struct step *step, const struct value_facts *earlier)
{
	struct value_facts left, right;

	if (step->kind == STEP_CONSTANT)
		return (struct value_facts){.hundreds = (step->constant == 100) -
							(step->constant == 0.01),
					    .is_neutral = step->constant == 0,
					    .has_giga = step->constant == 1e9};
	if (step->kind == STEP_INPUT)
		return (struct value_facts){
			.has_time = step->input_kind == EVCC_INPUT_TIME ||
				    text_is(step->text, "#system_tsc_freq") ||
				    (!step->event.at && text_ends_with(step->text, "-clock"))};
	left = earlier[step->operands[0]->index];
	right = earlier[step->operands[1]->index];
	return (struct value_facts){.hundreds = hundreds_of(step->operation, left, right),
				    .has_time = left.has_time || right.has_time,
				    .has_giga = left.has_giga || right.has_giga};
}

static bool is_percentage(const struct metric *metric)
{
	return text_starts_with(metric->unit, "%") || text_starts_with(metric->unit, "percent");
}

/* A latency may be sampled in nanoseconds. With 1e9 in its formula, it is made from clock ticks. */
static bool needs_time(const struct metric *metric, struct value_facts facts)
{
	static const char *const rates[] = {"/sec", "/ sec", "per second"};

	if (text_ends_with(metric->unit, "/s") || text_ends_with(metric->unit, "/sec") ||
	    text_ends_with(metric->unit, "Hz"))
		return true;
	for (size_t i = 0; i < COUNT_OF(rates); i++) {
		if (text_find(metric->description, rates[i]))
			return true;
	}
	return facts.has_giga &&
	       (text_is(metric->unit, "ns") || text_find(metric->description, "nanoseconds"));
}

static void review_result(struct reviewer *reviewer, const struct metric *metric,
			  struct value_facts facts)
{
	struct findings *findings = &reviewer->job->findings;
	const struct text name = metric->name.where;
	struct finding *finding = NULL;

	if (metric->factor == 100 && facts.hundreds > 0 && is_percentage(metric))
		finding = advise(findings, RULE_PERCENT_TWICE, name, name,
				 "take the 100 out of the formula, or make 'ScaleUnit' \"1%\"",
				 "%.*s is multiplied by 100 in its formula, and again by its scale",
				 TEXT_ARGS(metric->name.text));
	else if (metric->scale.length && !metric->unit.length)
		finding = advise(
			findings, RULE_SCALE_WITHOUT_UNIT, name, name,
			"write the unit after the factor, or move the factor into the formula",
			"%.*s has the scale %.*s and no unit", TEXT_ARGS(metric->name.text),
			TEXT_ARGS(metric->scale));
	else if (!facts.has_time && needs_time(metric, facts))
		finding = advise(
			findings, RULE_MISSING_DURATION, name, name,
			"divide the count of bytes or clock ticks by duration_time",
			"%.*s is said to be a rate or a time, but its formula has no duration",
			TEXT_ARGS(metric->name.text));
	if (finding)
		finding_cause(findings, finding, "%s", reviewer->drivers.model);
}

void review_results(struct reviewer *reviewer, const struct metric_set *set)
{
	struct value_facts *facts =
		NEW_ARRAY(reviewer->scratch, struct value_facts, set->steps.count);

	for (size_t i = 0; i < set->steps.count; i++)
		facts[i] = facts_of(set->steps.items[i], facts);
	for (size_t i = 0; i < set->metrics.count; i++) {
		const struct metric *metric = set->metrics.items[i];

		if (metric->value)
			review_result(reviewer, metric, facts[metric->value->index]);
	}
}
