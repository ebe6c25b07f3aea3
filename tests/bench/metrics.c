/* Evaluate every metric of the first CPU once. usage: metrics [with-thresholds] */
#include <evcc/metric.h>
#include <stdio.h>

static struct evcc_cell cells[EVCC_MAX_CELLS];

size_t evaluate_all(struct evcc_evaluation *evaluation, size_t count, unsigned flags);

__attribute__((noinline)) size_t evaluate_all(struct evcc_evaluation *evaluation, size_t count,
					      unsigned flags)
{
	struct evcc_metric_value result;
	size_t values = 0;

	for (size_t i = 0; i < count; i++)
		values += evcc_metric_evaluate(evaluation, i, flags, &result);
	return values;
}

int main(int argc, char **argv)
{
	struct evcc_evaluation evaluation;
	struct evcc_metrics set;
	struct evcc_input input;
	struct evcc_cpu cpu;

	(void)argv;
	if (evcc_cpu_at(evcc_tables(), 0, &cpu) || evcc_metrics_of(evcc_tables(), &cpu, &set) ||
	    evcc_evaluation_start(&evaluation, &set, cells, EVCC_MAX_CELLS))
		return 1;
	for (size_t i = 0; evcc_input_at(&set, i, &input); i++)
		evcc_input_set(&evaluation, i,
			       input.kind == EVCC_INPUT_EVENT ? (double)(1000003 + i * i * 7919)
							      : 1);
	printf("%zu %zu\n", set.metric_count,
	       evaluate_all(&evaluation, set.metric_count, argc > 1 ? EVCC_WITH_THRESHOLD : 0));
	return 0;
}
