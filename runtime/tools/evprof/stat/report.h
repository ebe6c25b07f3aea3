/* What stat prints once: the totals of a run or of an interval, or the means of several runs. */
#ifndef EVPROF_REPORT_H
#define EVPROF_REPORT_H

#include "measures.h"

#include <linux/perf_event.h>
#include <sys/resource.h>

/* What -r adds to a figure. */
struct spread {
	uint32_t runs;  /* those that gave it a value */
	double percent; /* the standard error of the mean, as a share of the mean, as in perf */
};

struct count_row {
	const struct named_place *place; /* null for the whole target */
	struct evcc_count count;
	struct spread spread;
	double derived;           /* a rate or a ratio, such as instructions per cycle */
	const char *derived_unit; /* null if there is none */
};

struct metric_row {
	const struct named_place *place;
	struct evcc_reading reading;
	char *reason; /* a copy, which reading.reason points to */
	struct spread spread;
	const struct metric_row *parent; /* in the top-down tree */
	unsigned level;                  /* 0 if it is not in the tree */
};

enum time_kind {
	ELAPSED,
	USER_TIME, /* these two are the command's */
	SYSTEM_TIME,
	TIME_KINDS
};

struct time_row {
	double seconds;
	struct spread spread;
};

/* Its rows point into the measures. Those of one place are next to each other. */
struct report {
	const struct request *request;
	struct count_row *counts;
	struct metric_row *metrics;
	size_t count_rows, metric_rows;
	struct time_row times[TIME_KINDS];
	size_t time_rows;
	double interval_end; /* with -I: seconds since the start */
	uint32_t runs;       /* with -r: how many the means are of */
	uint32_t run;        /* with -r and -I, in place of that: which this is, from 1 */
	struct evcc_opened
		switches; /* stands for the event, where report_take_usage gives the count */
};

/* report.c: fill in the rows from measures that are held. Returns 0 or the exit status. */
int report_gather(struct report *report, const struct measures *measures);
void report_release(struct report *report);

/* Add what the kernel tells of a command that has ended; null if it has not. */
void report_take_usage(struct report *report, const struct rusage *usage);

/* Once the figures are final: work out what follows from them, and put the rows in perf's order. */
void report_finish(struct report *report);

/* The end of the run of metrics that share the first's place. */
size_t metrics_in_place(const struct report *report, size_t first);

static inline bool is_clock(const struct evcc_opened *event)
{
	return event->attr->type == PERF_TYPE_SOFTWARE &&
	       event->attr->config <= PERF_COUNT_SW_TASK_CLOCK;
}

static inline bool has_scale(const struct evcc_opened *event)
{
	return event->scale < 1 || event->scale > 1;
}

/* derived.c, for the rows of one place */
void derive_figures(struct count_row *rows, size_t count, double elapsed);

/* topdown.c, likewise */
void arrange_tree(struct metric_row *lines, size_t count, unsigned deepest);

/* The three forms. Text ends with the times, once for all scopes. */
void print_as_text(FILE *out, const struct report *report, bool with_times);
void print_as_json(FILE *out, const struct report *report);
void print_as_columns(FILE *out, const struct report *report);

#endif
