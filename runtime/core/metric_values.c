/* Working out metrics. This is the only unit of the core with floating point. */
#include "core/libc.h"
#include "core/metric_rows.h"

#ifndef EVCC_WITHOUT_METRICS

/* What a cell's value rests on. An operation's is mostly the greater of its operands'. */
enum {
	ON_FACTS,
	ON_COUNTS,
	ON_MISSING /* plus the number of an input that is not known; there is then no value */
};

/* A cell is up to date if it is as old as the evaluation's age. Inputs and constants always are. */
#define AGELESS UINT32_MAX

/* In a link, while evcc_metric_needs has the cell in its queue. */
#define QUEUED 0x8000U

static double from_bits(uint64_t bits)
{
	double value;

	EVCC_COPY(&value, &bits, sizeof(value));
	return value;
}

#define NOT_A_NUMBER from_bits(UINT64_C(0x7ff8000000000000))

/* These look at the bits, which holds even if the user compiles this with -ffast-math. */
static uint64_t magnitude_of(double value)
{
	uint64_t bits;

	EVCC_COPY(&bits, &value, sizeof(bits));
	return bits << 1;
}

static bool is_finite(double value)
{
	return magnitude_of(value) < UINT64_C(0x7ff) << 53;
}

static bool is_not_a_number(double value)
{
	return magnitude_of(value) > UINT64_C(0x7ff) << 53;
}

static bool is_zero(double value)
{
	return !magnitude_of(value);
}

/* The word of each cell from first_operation on is at that index of the result. */
static const uint32_t *code_of(const struct evcc_metrics *set)
{
	return evcc_set_words(set, set->row->cells + set->row->constant_count);
}

static uint32_t first_operation(const struct evcc_metrics *set)
{
	return set->row->input_count + set->row->constant_count;
}

int evcc_evaluation_start(struct evcc_evaluation *evaluation, const struct evcc_metrics *set,
			  struct evcc_cell *cells, size_t count)
{
	memset(evaluation, 0, sizeof(*evaluation));
	if (count < set->cell_count)
		return EVCC_BAD_ARGUMENT;
	evaluation->set = *set;
	evaluation->cells = cells;
	evaluation->age = 1;
	if (!set->cell_count)
		return 0;
	memset(cells, 0, set->cell_count * sizeof(*cells));
	for (size_t i = 0; i < set->input_count; i++) {
		cells[i].age = AGELESS;
		cells[i].basis = (uint16_t)(ON_MISSING + i);
	}
	cells += set->input_count;
	for (size_t i = 0; i < set->row->constant_count; i++) {
		const uint32_t *words =
			evcc_set_words(set, set->row->cells) + set->input_count + 2 * i;

		cells[i].age = AGELESS;
		cells[i].value = from_bits((uint64_t)words[1] << 32 | words[0]);
	}
	return 0;
}

void evcc_input_clear(struct evcc_evaluation *evaluation, size_t input)
{
	evcc_input_set(evaluation, input, NOT_A_NUMBER);
}

void evcc_input_set(struct evcc_evaluation *evaluation, size_t input, double value)
{
	const struct evcc_metrics *set = &evaluation->set;
	struct evcc_cell *cell;

	if (input >= set->input_count)
		return;
	cell = &evaluation->cells[input];
	cell->value = value;
	if (is_not_a_number(value))
		cell->basis = (uint16_t)(ON_MISSING + input);
	else if (EVCC_INPUT_KIND(evcc_set_words(set, set->row->cells)[input]) < EVCC_INPUT_LITERAL)
		cell->basis = ON_COUNTS;
	else
		cell->basis = ON_FACTS;
	evaluation->is_stale = true;
}

/* Put every operation out of date. */
static void grow_older(struct evcc_evaluation *evaluation)
{
	evaluation->is_stale = false;
	if (++evaluation->age < AGELESS)
		return;
	for (size_t i = first_operation(&evaluation->set); i < evaluation->set.cell_count; i++)
		evaluation->cells[i].age = 0;
	evaluation->age = 1;
}

static double remainder_of(double left, double right)
{
	const double most = 9.2e18;

	if (!(left > -most && left < most && right > -most && right < most) || !(int64_t)right)
		return NOT_A_NUMBER;
	return (double)((int64_t)left % (int64_t)right);
}

static double compared(double left, double right, bool holds)
{
	return is_not_a_number(left) || is_not_a_number(right) ? NOT_A_NUMBER : holds;
}

/* "&" and "|". A finite operand that is `decisive` settles it; otherwise NaN passes through. */
EVCC_HOT double logical(double left, double right, bool decisive)
{
	if ((is_finite(left) && is_zero(left) != decisive) ||
	    (is_finite(right) && is_zero(right) != decisive))
		return decisive;
	if (is_finite(left))
		return is_finite(right) ? !decisive : right;
	return is_finite(right) ? left : NOT_A_NUMBER;
}

EVCC_HOT double operate(uint32_t operation, double left, double right)
{
	switch ((enum evcc_operation)operation) {
	case EVCC_OP_ADD:
		return left + right;
	case EVCC_OP_SUBTRACT:
		return left - right;
	case EVCC_OP_MULTIPLY:
		return left * right;
	case EVCC_OP_DIVIDE:
		return is_zero(right) ? NOT_A_NUMBER : left / right;
	case EVCC_OP_RATIO:
		return is_zero(right) ? 0 : left / right;
	case EVCC_OP_REMAINDER:
		return remainder_of(left, right);
	case EVCC_OP_LESS:
		return compared(left, right, left < right);
	case EVCC_OP_AT_MOST:
		return compared(left, right, left <= right);
	case EVCC_OP_EQUAL:
		return compared(left, right, left == right);
	case EVCC_OP_AND:
		return logical(left, right, false);
	case EVCC_OP_OR:
		return logical(left, right, true);
	case EVCC_OP_XOR:
		return is_finite(left) && is_finite(right) ? is_zero(left) != is_zero(right)
							   : NOT_A_NUMBER;
	case EVCC_OP_MIN:
		return left < right ? left : right;
	case EVCC_OP_MAX:
		return left > right ? left : right;
	case EVCC_OP_IF:
	case EVCC_OP_ARMS:
		break;
	}
	return 0;
}

static bool is_fact(const struct evcc_cell *cell)
{
	return cell->basis == ON_FACTS && is_finite(cell->value);
}

EVCC_HOT bool may_be_settled(uint32_t operation)
{
	return operation == EVCC_OP_DIVIDE || operation == EVCC_OP_RATIO ||
	       operation == EVCC_OP_AND || operation == EVCC_OP_OR;
}

/*
 * Whether one operand makes the other dead. Only a fact can: the planner drops the dead one's
 * events before counting, and a count of 0 must not hide a missing count.
 */
EVCC_HOT bool is_settled(uint32_t operation, const struct evcc_cell *left,
			 const struct evcc_cell *right)
{
	const bool is_and = operation == EVCC_OP_AND;

	if (operation == EVCC_OP_DIVIDE || operation == EVCC_OP_RATIO)
		return is_fact(right) && is_zero(right->value);
	return (is_fact(left) && is_zero(left->value) == is_and) ||
	       (is_fact(right) && is_zero(right->value) == is_and);
}

static void choose_arm(struct evcc_cell *cell, const struct evcc_cell *condition,
		       const struct evcc_cell *if_true, const struct evcc_cell *if_false)
{
	const struct evcc_cell *arm = is_zero(condition->value) ? if_false : if_true;

	cell->value = arm->value;
	if (is_fact(if_true) && is_fact(if_false) && if_true->value == if_false->value)
		cell->basis = ON_FACTS;
	else if (condition->basis >= ON_MISSING || condition->basis > arm->basis)
		cell->basis = condition->basis;
	else
		cell->basis = arm->basis;
}

/* Bring a cell up to date, operands first. Each links to the cell that waits for it. */
EVCC_HOT void work_out(struct evcc_evaluation *evaluation, uint32_t root)
{
	const uint32_t *code = code_of(&evaluation->set);
	struct evcc_cell *cells = evaluation->cells;
	const uint32_t age = evaluation->age;

	for (uint32_t at = root;;) {
		const uint32_t word = code[at];
		const uint32_t operation = EVCC_CODE_OPERATION(word);
		struct evcc_cell *left = &cells[EVCC_CODE_LEFT(word)];
		struct evcc_cell *right = &cells[EVCC_CODE_RIGHT(word)];
		struct evcc_cell *cell = &cells[at];

		if (left->age < age) {
			left->link = (uint16_t)at;
			at = EVCC_CODE_LEFT(word);
			continue;
		}
		if (right->age < age) {
			right->link = (uint16_t)at;
			at = EVCC_CODE_RIGHT(word);
			continue;
		}
		if (operation == EVCC_OP_IF) {
			const uint32_t arms = code[EVCC_CODE_RIGHT(word)];

			choose_arm(cell, left, &cells[EVCC_CODE_LEFT(arms)],
				   &cells[EVCC_CODE_RIGHT(arms)]);
		} else {
			cell->basis = left->basis > right->basis ? left->basis : right->basis;
			cell->value = operate(operation, left->value, right->value);
			if (may_be_settled(operation) && is_settled(operation, left, right))
				cell->basis = ON_FACTS;
		}
		cell->age = age;
		if (at == root)
			return;
		at = cell->link;
	}
}

EVCC_HOT const struct evcc_cell *current_cell(struct evcc_evaluation *evaluation, uint32_t index)
{
	if (evaluation->is_stale)
		grow_older(evaluation);
	if (evaluation->cells[index].age < evaluation->age)
		work_out(evaluation, index);
	return &evaluation->cells[index];
}

/* Null if the metric is withheld or does not exist. */
static const struct evcc_metric_row *sound_metric(const struct evcc_metrics *set, size_t metric)
{
	if (metric >= set->metric_count || evcc_metric_row_at(set, metric)->value == EVCC_NO_HALF)
		return NULL;
	return evcc_metric_row_at(set, metric);
}

bool evcc_metric_evaluate(struct evcc_evaluation *evaluation, size_t metric, unsigned flags,
			  struct evcc_metric_value *result)
{
	const struct evcc_metric_row *row = sound_metric(&evaluation->set, metric);
	const struct evcc_cell *cell;
	double scaled;

	result->value = result->unscaled = NOT_A_NUMBER;
	result->outcome = EVCC_METRIC_WITHHELD;
	result->missing = 0;
	result->has_verdict = result->flagged = false;
	if (!row)
		return false;
	cell = current_cell(evaluation, row->value);
	if (cell->basis >= ON_MISSING) {
		result->outcome = EVCC_METRIC_MISSING;
		result->missing = (uint32_t)cell->basis - ON_MISSING;
		return false;
	}
	scaled = cell->value * from_bits(evcc_traits_of(&evaluation->set, row)->factor);
	if (!is_finite(scaled)) {
		result->outcome = EVCC_METRIC_UNDEFINED;
		return false;
	}
	result->outcome = EVCC_METRIC_VALUE;
	result->value = scaled;
	result->unscaled = cell->value;
	if (flags & EVCC_WITH_THRESHOLD && row->verdict != EVCC_NO_HALF) {
		cell = current_cell(evaluation, row->verdict);
		result->has_verdict = cell->basis < ON_MISSING && !is_not_a_number(cell->value);
		result->flagged = result->has_verdict && !is_zero(cell->value);
	}
	return true;
}

/* Cells that have no value for want of an input, linked in the order that they were found. */
struct lacking {
	struct evcc_cell *cells;
	uint32_t first, last, count;
};

static void add_if_lacking(struct lacking *queue, uint32_t index)
{
	struct evcc_cell *cell = &queue->cells[index];

	if (cell->basis < ON_MISSING || cell->link & QUEUED)
		return;
	cell->link = QUEUED;
	if (queue->count++)
		queue->cells[queue->last].link = (uint16_t)(QUEUED | index);
	else
		queue->first = index;
	queue->last = index;
}

static void add_live_operands(struct lacking *queue, const uint32_t *code, uint32_t word)
{
	const struct evcc_cell *condition = &queue->cells[EVCC_CODE_LEFT(word)];

	add_if_lacking(queue, EVCC_CODE_LEFT(word));
	if (EVCC_CODE_OPERATION(word) != EVCC_OP_IF) {
		add_if_lacking(queue, EVCC_CODE_RIGHT(word));
		return;
	}
	word = code[EVCC_CODE_RIGHT(word)];
	if (condition->basis >= ON_MISSING || !is_zero(condition->value))
		add_if_lacking(queue, EVCC_CODE_LEFT(word));
	if (condition->basis >= ON_MISSING || is_zero(condition->value))
		add_if_lacking(queue, EVCC_CODE_RIGHT(word));
}

size_t evcc_metric_needs(struct evcc_evaluation *evaluation, size_t metric, unsigned flags,
			 bool *needed)
{
	const struct evcc_metrics *set = &evaluation->set;
	const struct evcc_metric_row *row = sound_metric(set, metric);
	struct lacking queue = {evaluation->cells, 0, 0, 0};
	size_t count = 0;
	uint32_t at;

	if (!row)
		return 0;
	/* Working out uses the links too, so it all comes first. */
	current_cell(evaluation, row->value);
	if (flags & EVCC_WITH_THRESHOLD && row->verdict != EVCC_NO_HALF) {
		current_cell(evaluation, row->verdict);
		add_if_lacking(&queue, row->verdict);
	}
	add_if_lacking(&queue, row->value);
	at = queue.first;
	for (uint32_t i = 0; i < queue.count; i++, at = queue.cells[at].link & ~QUEUED) {
		if (at < set->input_count) {
			needed[at] = true;
			count++;
		} else {
			add_live_operands(&queue, code_of(set), code_of(set)[at]);
		}
	}
	for (at = queue.first; queue.count; queue.count--) {
		struct evcc_cell *cell = &queue.cells[at];

		at = cell->link & ~QUEUED;
		cell->link = 0;
	}
	return count;
}

#endif
