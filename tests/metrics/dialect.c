/* Resolve a formula of Intel's dialect, with aliases, and print its steps. usage: dialect FORMULA
 */
#include "metrics/resolve.h"

#include <stdio.h>

static struct quoted quoted(const char *string)
{
	return (struct quoted){text_of(string), text_of(string)};
}

static struct metric *add_metric(struct job *job, const char *name, const char *formula)
{
	struct metric *metric = NEW(&job->arena, struct metric);

	metric->name = quoted(name);
	metric->formula = quoted(formula);
	metric->dialect = DIALECT_PYTHON;
	return *LIST_ADD(&job->arena, &job->database.system_metrics.metrics) = metric;
}

int main(int argc, char **argv)
{
	struct metric_alias aliases[] = {
		{.name = text_of("a"), .meaning = quoted("cycles:k")},
		{.name = text_of("b[0]"), .meaning = quoted("1000 * duration_time")},
		{.name = text_of("c"), .meaning = quoted("Other (%)"), .is_metric = true}};
	const struct metric_set *set;
	struct metric *metric;
	struct job job;

	job_start(&job);
	set = &job.database.system_metrics;
	add_metric(&job, "Other (%)", "1E+1");
	metric = add_metric(&job, "m", argv[argc - 1]);
	metric->aliases.items = aliases;
	metric->aliases.count = COUNT_OF(aliases);
	metrics_resolve(&job);
	for (size_t i = 0; !metric->defect && i < set->steps.count; i++) {
		const struct step *step = set->steps.items[i];

		if (step->kind == STEP_INPUT)
			printf("%.*s\n", TEXT_ARGS(step->text));
		else if (step->kind == STEP_CONSTANT)
			printf("%g\n", step->constant);
		else
			printf("%d(%u,%u)\n", step->operation, step->operands[0]->index,
			       step->operands[1]->index);
	}
	job_release(&job);
	return 0;
}
