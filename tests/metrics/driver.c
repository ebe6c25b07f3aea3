/*
 * The library's metrics, for the tests. With no argument it prints every set; with a CPU's name, or
 * "-" for the system's set, it reads lines of values for all the inputs ("nan" if not known) and
 * answers each with a line for each metric.
 */
#include <evcc/metric.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : (puts("failed: " #condition), exit(1)))

static struct evcc_cell cells[EVCC_MAX_CELLS];
static bool needed[EVCC_MAX_CELLS];

static void print_metric(const struct evcc_metrics *set, size_t index,
			 const struct evcc_metric *metric)
{
	const int first = evcc_metric_find(set, metric->name, strlen(metric->name));
	struct evcc_metric other;

	CHECK(first >= 0 && evcc_metric_at(set, (size_t)first, &other));
	CHECK((size_t)first + other.namesakes == index + metric->namesakes);
	printf("metric\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%d\t%d\t", metric->name, metric->pmu,
	       metric->compat, metric->groups, metric->scale, metric->unit, metric->withheld,
	       metric->threshold_withheld, metric->constraint, metric->repeat);
	for (size_t i = 0; i < metric->reference_count; i++)
		printf(" %d", evcc_metric_reference(set, index, i));
	CHECK(evcc_metric_reference(set, index, metric->reference_count) == -1);
	putchar('\n');
}

static void print_set(const char *name, const struct evcc_cpu *cpu)
{
	struct evcc_metric_group group;
	struct evcc_metric metric;
	struct evcc_metrics set;
	struct evcc_input input;

	CHECK(!evcc_metrics_of(evcc_tables(), cpu, &set));
	CHECK(evcc_metric_find(&set, "no such", 7) < 0 && evcc_metric_group_find(&set, "", 0) < 0);
	printf("set\t%s\n", name);
	for (size_t i = 0; evcc_input_at(&set, i, &input); i++)
		printf("input\t%d\t%s\n", input.kind, input.text);
	for (size_t i = 0; evcc_metric_at(&set, i, &metric); i++)
		print_metric(&set, i, &metric);
	for (size_t i = 0; evcc_metric_group_at(&set, i, &group); i++) {
		CHECK(evcc_metric_group_find(&set, group.name, strlen(group.name)) == (int)i);
		printf("group\t%s\t%s\t", group.name, group.description);
		for (size_t j = 0; j < group.member_count; j++)
			printf(" %d", evcc_metric_group_member(&set, i, j));
		putchar('\n');
	}
}

static void print_needs(struct evcc_evaluation *evaluation, size_t inputs, size_t metric,
			unsigned flags)
{
	size_t count = evcc_metric_needs(evaluation, metric, flags, needed);

	putchar('\t');
	for (size_t i = 0; i < inputs; i++) {
		if (needed[i])
			printf(" %zu", i);
		count -= needed[i];
		needed[i] = false;
	}
	CHECK(!count);
}

static bool answer(struct evcc_evaluation *evaluation, const struct evcc_metrics *set)
{
	struct evcc_metric_value result;
	double value;

	/* The first number is only there so that no line is empty. */
	for (size_t i = 0; i <= set->input_count; i++) {
		if (scanf("%lf", &value) != 1) // NOLINT(cert-err34-c)
			return false;
		if (i)
			evcc_input_set(evaluation, i - 1, value);
	}
	for (size_t i = 0; i < set->metric_count; i++) {
		evcc_metric_evaluate(evaluation, i, EVCC_WITH_THRESHOLD, &result);
		printf("%d\t%.17g\t%u\t%d", result.outcome, result.value, result.missing,
		       result.has_verdict ? result.flagged : -1);
		print_needs(evaluation, set->input_count, i, 0);
		print_needs(evaluation, set->input_count, i, EVCC_WITH_THRESHOLD);
		putchar('\n');
	}
	return true;
}

int main(int argc, char **argv)
{
	struct evcc_evaluation evaluation;
	struct evcc_metrics set;
	struct evcc_cpu cpu;

	if (argc == 1) {
		for (size_t i = 0; !evcc_cpu_at(evcc_tables(), i, &cpu); i++)
			print_set(cpu.name, &cpu);
		print_set("-", NULL);
		return 0;
	}
	CHECK(!evcc_metrics_of(evcc_tables(),
			       evcc_cpu_find(evcc_tables(), argv[1], &cpu) ? NULL : &cpu, &set));
	CHECK(!set.cell_count ||
	      evcc_evaluation_start(&evaluation, &set, cells, set.cell_count - 1));
	CHECK(!evcc_evaluation_start(&evaluation, &set, cells, set.cell_count));
	while (answer(&evaluation, &set))
		;
	return 0;
}
