/* Formulas and the evaluator, against a plain reading of docs/metrics.md. */
#include "fuzz.h"
#include "metrics/formula.h"
#include "metrics/resolve.h"

#include <math.h>

#define MOST_FORMULAS 8
#define MOST_SETTINGS 64

/* An evaluation, and what it has been told. */
struct sheet {
	struct arena *arena;
	const struct metric_set *source;
	struct evcc_metrics set;
	struct evcc_evaluation evaluation;
	double *inputs; /* NaN where one is not known */
	bool *needed;
};

static void set_input(struct sheet *sheet, size_t input, double value)
{
	sheet->inputs[input] = value;
	evcc_input_set(&sheet->evaluation, input, value);
}

/* Start with each input at that of `like`, if it is given and knows it, and else at `otherwise`. */
static void sheet_start(struct sheet *sheet, const struct sheet *like, double otherwise)
{
	const size_t cells = sheet->set.cell_count;

	REQUIRE(cells <= EVCC_MAX_CELLS);
	REQUIRE(!evcc_evaluation_start(&sheet->evaluation, &sheet->set,
				       NEW_ARRAY(sheet->arena, struct evcc_cell, cells), cells));
	sheet->inputs = NEW_ARRAY(sheet->arena, double, sheet->set.input_count);
	sheet->needed = NEW_ARRAY(sheet->arena, bool, sheet->set.input_count);
	for (size_t i = 0; i < sheet->set.input_count; i++)
		set_input(sheet, i, like && !isnan(like->inputs[i]) ? like->inputs[i] : otherwise);
}

static double logical(double left, double right, bool decisive)
{
	if ((isfinite(left) && (left != 0) == decisive) ||
	    (isfinite(right) && (right != 0) == decisive))
		return decisive;
	if (isfinite(left) != isfinite(right))
		return isfinite(left) ? right : left;
	return isfinite(left) ? (double)!decisive : NAN;
}

static double remainder_by_integers(double left, double right)
{
	if (fabs(left) < 9.2e18 && fabs(right) < 9.2e18 && fabs(right) >= 1)
		return fmod(trunc(left), trunc(right));
	return NAN;
}

static double plain_operation(enum evcc_operation operation, double left, double right)
{
	const bool is_ordered = !isnan(left) && !isnan(right);
	const double results[] = {
		[EVCC_OP_ADD] = left + right,
		[EVCC_OP_SUBTRACT] = left - right,
		[EVCC_OP_MULTIPLY] = left * right,
		[EVCC_OP_DIVIDE] = right != 0 ? left / right : NAN,
		[EVCC_OP_RATIO] = right != 0 ? left / right : 0,
		[EVCC_OP_LESS] = is_ordered ? (double)(left < right) : NAN,
		[EVCC_OP_AT_MOST] = is_ordered ? (double)(left <= right) : NAN,
		[EVCC_OP_EQUAL] = is_ordered ? (double)(left == right) : NAN,
		[EVCC_OP_AND] = logical(left, right, false),
		[EVCC_OP_OR] = logical(left, right, true),
		[EVCC_OP_XOR] = isfinite(left) && isfinite(right)
					? (double)((left != 0) != (right != 0))
					: NAN,
		[EVCC_OP_MIN] = left < right ? left : right,
		[EVCC_OP_MAX] = left > right ? left : right,
		[EVCC_OP_ARMS] = 0,
	};

	return operation == EVCC_OP_REMAINDER ? remainder_by_integers(left, right)
					      : results[operation];
}

/* Each metric's formula as a tree, and its value once that has been worked out. */
struct plain_metric {
	struct formula formula;
	double *values; /* of its nodes */
	bool is_done;
};

static struct plain_metric *read_plainly(const struct sheet *sheet)
{
	struct plain_metric *plain =
		NEW_ARRAY(sheet->arena, struct plain_metric, sheet->set.metric_count);

	for (size_t i = 0; i < sheet->set.metric_count; i++) {
		const struct metric *metric = sheet->source->metrics.items[i];

		if (metric->defect)
			continue;
		REQUIRE(formula_try(sheet->arena, metric->formula.text, metric->dialect,
				    &plain[i].formula));
		plain[i].values = NEW_ARRAY(sheet->arena, double, plain[i].formula.nodes.count);
	}
	return plain;
}

/* A leaf that is not spelt as any input is taken for the first. */
static double plain_input(const struct sheet *sheet, struct text leaf)
{
	struct evcc_input input;

	for (size_t i = 0; evcc_input_at(&sheet->set, i, &input); i++) {
		if (text_is(leaf, input.text))
			return sheet->inputs[i];
	}
	REQUIRE(sheet->set.input_count);
	return sheet->inputs[0];
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by LIMIT_METRIC_CHAIN
static double plain_value(const struct sheet *sheet, struct plain_metric *plain, size_t index)
{
	const struct node *nodes = plain[index].formula.nodes.items;
	const size_t count = plain[index].formula.nodes.count;
	double *values = plain[index].values;

	for (size_t i = 0; i < count && !plain[index].is_done; i++) {
		const struct node *node = &nodes[i];
		const uint32_t *operands = node->operands;
		const int named =
			node->kind == NODE_NAME
				? evcc_metric_find(&sheet->set, node->text.at, node->text.length)
				: -1;

		if (named >= 0)
			values[i] = plain_value(sheet, plain, (size_t)named);
		else if (node->kind == NODE_NUMBER)
			values[i] = node->number;
		else if (node->kind != NODE_OPERATION)
			values[i] = plain_input(sheet, node->text);
		else if (node->operation == EVCC_OP_IF)
			values[i] = values[nodes[operands[1]].operands[values[operands[0]] == 0]];
		else
			values[i] = plain_operation(node->operation, values[operands[0]],
						    values[operands[1]]);
	}
	plain[index].is_done = true;
	return values[count - 1];
}

static void check_missing(struct sheet *sheet, size_t index, const struct evcc_metric_value *result)
{
	size_t count;

	memset(sheet->needed, 0, sheet->set.input_count);
	count = evcc_metric_needs(&sheet->evaluation, index, 0, sheet->needed);
	REQUIRE(!count == (result->outcome != EVCC_METRIC_MISSING));
	REQUIRE(!count || sheet->needed[result->missing]);
	for (size_t i = 0; i < sheet->set.input_count; i++) {
		REQUIRE(!sheet->needed[i] || isnan(sheet->inputs[i]));
		count -= sheet->needed[i];
	}
	REQUIRE(!count);
}

/*
 * An answer given while inputs are missing must stand whatever they turn out to be, here `filler`.
 * With `plain`, it must also be what the formula's text says.
 */
static void check_values(struct sheet *sheet, double filler, struct plain_metric *plain)
{
	struct sheet full = *sheet;

	sheet_start(&full, sheet, filler);
	for (size_t i = 0; plain && i < sheet->set.metric_count; i++)
		plain[i].is_done = false;
	for (size_t i = 0; i < sheet->set.metric_count; i++) {
		const struct metric *metric = sheet->source->metrics.items[i];
		struct evcc_metric_value early;
		struct evcc_metric_value late;
		const bool has_value =
			evcc_metric_evaluate(&sheet->evaluation, i, EVCC_WITH_THRESHOLD, &early);

		evcc_metric_evaluate(&full.evaluation, i, EVCC_WITH_THRESHOLD, &late);
		REQUIRE(has_value == (early.outcome == EVCC_METRIC_VALUE));
		REQUIRE(has_value ? isfinite(early.value) : isnan(early.value));
		REQUIRE(!metric->defect == (early.outcome != EVCC_METRIC_WITHHELD));
		REQUIRE(late.outcome != EVCC_METRIC_MISSING);
		REQUIRE(early.outcome == EVCC_METRIC_MISSING || early.outcome == late.outcome);
		REQUIRE(!has_value || early.value == late.value);
		REQUIRE(!early.has_verdict || (late.has_verdict && early.flagged == late.flagged));
		check_missing(sheet, i, &early);
		if (plain && !metric->defect) {
			const double expected = plain_value(&full, plain, i) * metric->factor;

			REQUIRE(isfinite(expected) ? late.value == expected : isnan(late.value));
		}
	}
}

static struct sheet sheet_of(struct arena *arena, const struct metric_set *source,
			     const struct evcc_db *db, const struct evcc_cpu *cpu)
{
	struct sheet sheet = {.arena = arena, .source = source};

	REQUIRE(!evcc_metrics_of(db, cpu, &sheet.set));
	REQUIRE(sheet.set.metric_count == source->metrics.count);
	sheet_start(&sheet, NULL, NAN);
	return sheet;
}

void check_metrics(struct job *job, const struct metric_set *source, const struct evcc_db *db,
		   const struct evcc_cpu *cpu)
{
	struct sheet sheet;

	if (!source->metrics.count)
		return;
	sheet = sheet_of(&job->arena, source, db, cpu);
	for (size_t i = 0; i < source->metrics.count; i++) {
		const struct metric *metric = source->metrics.items[i];
		const struct text name = metric->name.text;
		const int first = evcc_metric_find(&sheet.set, name.at, name.length);

		REQUIRE(metric->defect || (first >= 0 && (size_t)first <= i));
	}
	for (size_t i = 0; i < sheet.set.input_count; i += 2)
		set_input(&sheet, i, (double)i);
	check_values(&sheet, 3, NULL);
}

static void add_formula(struct job *job, struct model *model, struct text name, struct text line)
{
	struct metric *metric = NEW(&job->arena, struct metric);
	const bool is_python = text_starts_with(line, "'");
	struct text formula;

	line = text_after(line, is_python);
	text_split(&line, ';', &formula);
	metric->name = (struct quoted){name, name};
	metric->formula = (struct quoted){formula, formula};
	metric->threshold = (struct quoted){line, line};
	metric->dialect = is_python ? DIALECT_PYTHON : DIALECT_PERF;
	metric->factor = 1;
	*LIST_ADD(&job->arena, &model->metrics.metrics) = metric;
}

/*
 * Each line is "FORMULA" or "FORMULA;THRESHOLD", of the metrics p, q, r and so on. After a leading
 * "'" it is in Python's notation.
 */
void fuzz_formulas(struct text input)
{
	struct job job;
	struct model *model = borrow_server(&job);
	const struct source *source =
		source_add(&job.sources, "formulas", MOST_FORMULAS + input.length);
	struct text rest = {source->bytes + MOST_FORMULAS, input.length};
	struct evcc_cpu cpu;
	struct sheet sheet;
	struct text line;

	memcpy(mempcpy(source->bytes, "pqrstuvw", MOST_FORMULAS), input.at, input.length);
	rest.length = strlen(rest.at);
	model->metrics.metrics.count = 0;
	for (size_t i = 0; i < MOST_FORMULAS && rest.length && text_split(&rest, '\n', &line); i++)
		add_formula(&job, model, (struct text){source->bytes + i, 1}, line);
	job.wants_warnings = true;
	metrics_resolve(&job);
	REQUIRE(!evcc_cpu_at(compile_tables(&job), 0, &cpu));
	sheet = sheet_of(&job.arena, &model->metrics, cpu.db, &cpu);
	check_values(&sheet, 3, read_plainly(&sheet));
	check_findings(&job.findings, 0);
	job_release(&job);
}

/*
 * Each line is a letter, which chooses an input of the fixed server's metrics, and a value as
 * strtod reads it. One evaluation takes them all, and is checked at each empty line and at the end.
 */
void fuzz_evaluator(struct text input)
{
	static struct plain_metric *plain;
	static struct sheet first;
	static struct job job;
	struct arena arena = {0};
	struct sheet sheet;
	struct text line;
	double last = 1;

	if (!plain) {
		const struct model *model = borrow_server(&job);
		struct evcc_cpu cpu;

		metrics_resolve(&job);
		REQUIRE(!evcc_cpu_at(compile_tables(&job), 0, &cpu));
		first = sheet_of(&job.arena, &model->metrics, cpu.db, &cpu);
		plain = read_plainly(&first);
	}
	sheet = first;
	sheet.arena = &arena;
	sheet_start(&sheet, NULL, NAN);
	for (size_t i = 0; i < MOST_SETTINGS && input.length && text_split(&input, '\n', &line);
	     i++) {
		double value;

		if (!line.length) {
			check_values(&sheet, last, NULL);
			continue;
		}
		value = strtod(text_string(&arena, text_after(line, 1)), NULL);
		last = isnan(value) ? last : value;
		set_input(&sheet, (unsigned char)(line.at[0] - 'a') % sheet.set.input_count, value);
	}
	check_values(&sheet, last, plain);
	arena_release(&arena);
}
