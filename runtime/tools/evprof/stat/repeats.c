#include "repeats.h"

#include <stdlib.h>

/* Of the runs in which a row had a value. The mean and `squares` are kept by Welford's method. */
struct row_history {
	uint32_t runs;
	double mean;
	double squares; /* the sum of the squared distances from the mean */

	uint64_t raw, enabled, running; /* a count's sums */
	bool has_run;                   /* a count's target was not always idle */
	double share;                   /* a metric's least */
	uint32_t flagged;               /* how often it passed its threshold */
};

static void add_value(struct row_history *row, double value)
{
	const double distance = value - row->mean;

	row->mean += distance / ++row->runs;
	row->squares += distance * (value - row->mean);
}

static int check_rows(const struct repeats *repeats, const struct report *report)
{
	if (repeats->row_count == report->count_rows + report->metric_rows + report->time_rows)
		return 0;
	return say(EXIT_REFUSED, "the runs did not count the same events, so they have no mean");
}

int repeats_add(struct repeats *repeats, const struct report *report)
{
	struct row_history *row;

	if (!repeats->runs++) {
		repeats->row_count = report->count_rows + report->metric_rows + report->time_rows;
		repeats->time_rows = report->time_rows;
		repeats->rows = calloc(repeats->row_count, sizeof(*repeats->rows));
	}
	row = repeats->rows;
	if (!row)
		return say(EXIT_TROUBLE, "out of memory");
	if (check_rows(repeats, report))
		return EXIT_REFUSED;
	for (size_t i = 0; i < report->count_rows; i++, row++) {
		const struct evcc_count *count = &report->counts[i].count;

		/* An idle target did nothing, and to leave that run out would raise the mean. */
		if (count->never_ran && (count->enabled || count->event->refusal))
			continue;
		row->has_run |= !count->never_ran;
		add_value(row, (double)count->value);
		row->raw += count->raw;
		row->enabled += count->enabled;
		row->running += count->running;
	}
	for (size_t i = 0; i < report->metric_rows; i++, row++) {
		const struct evcc_reading *reading = &report->metrics[i].reading;

		if (!reading->has_value)
			continue;
		row->share =
			!row->runs || reading->share < row->share ? reading->share : row->share;
		row->flagged += reading->flagged;
		add_value(row, reading->value);
	}
	for (size_t i = 0; i < report->time_rows; i++, row++)
		add_value(row, report->times[i].seconds);
	return 0;
}

/* By Newton's method, from above. To load libm for this would slow every start of evprof. */
static double square_root(double value)
{
	double root = value > 1 ? value : 1;

	while (value > 0 && (root + value / root) / 2 < root)
		root = (root + value / root) / 2;
	return value > 0 ? root : 0;
}

static struct spread spread_of(const struct row_history *row)
{
	const double size = row->mean < 0 ? -row->mean : row->mean;
	struct spread spread = {row->runs, 0};

	if (row->runs > 1 && size > 0)
		spread.percent =
			100 * square_root(row->squares / (row->runs - 1) / row->runs) / size;
	return spread;
}

static void apply_to_count(const struct row_history *row, struct evcc_count *count)
{
	const uint32_t runs = row->runs ? row->runs : 1;

	count->value =
		row->mean + 0.5 < (double)UINT64_MAX ? (uint64_t)(row->mean + 0.5) : UINT64_MAX;
	count->raw = (row->raw + runs / 2) / runs;
	count->enabled = row->runs ? row->enabled / runs : count->enabled;
	count->running = row->running / runs;
	count->scaled = row->running < row->enabled;
	count->never_ran = !row->has_run;
}

int repeats_apply(const struct repeats *repeats, struct report *report)
{
	const struct row_history *row = repeats->rows;

	/* The last run has no usage if it was left behind, but then it is not in the means. */
	report->time_rows = repeats->time_rows;
	if (check_rows(repeats, report))
		return EXIT_REFUSED;
	report->runs = repeats->runs;
	for (size_t i = 0; i < report->count_rows; i++, row++) {
		apply_to_count(row, &report->counts[i].count);
		report->counts[i].spread = spread_of(row);
	}
	for (size_t i = 0; i < report->metric_rows; i++, row++) {
		struct evcc_reading *reading = &report->metrics[i].reading;

		if (reading->has_value && !row->runs)
			reading->reason = "it had no value in any whole run";
		reading->has_value = row->runs;
		reading->value = row->mean;
		reading->share = row->share;
		reading->flagged = row->flagged > row->runs / 2;
		report->metrics[i].spread = spread_of(row);
	}
	for (size_t i = 0; i < report->time_rows; i++, row++)
		report->times[i] = (struct time_row){row->mean, spread_of(row)};
	return 0;
}
