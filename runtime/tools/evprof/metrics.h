/* evprof stat -M and --topdown. */
#ifndef EVPROF_METRICS_H
#define EVPROF_METRICS_H

#include "evprof.h"

/* A reading that outlasts the next, with its place in the top-down tree. */
struct line {
	struct evcc_reading reading;
	char *reason;
	const struct line *parent;
	unsigned level; /* 0 if it is not in the tree */
};

/* With metrics and no -e, there is no default event. */
static inline bool wants_events(const struct request *request)
{
	return request->spec_count || (!request->metric_count && !request->topdown);
}

/* metrics.c. *meter stays null if no metric is asked for. Returns 0 or the exit status. */
int open_metrics(const struct request *request, unsigned flags, struct evcc_meter **meter);

/* The meter may be null. Returns false, with errno set, if it cannot be read. */
bool print_metrics(FILE *out, const struct request *request, struct evcc_meter *meter);
void print_planned_metrics(FILE *out, const struct request *request, struct evcc_meter *meter);

/* metric_lines.c */
void print_metric_json(FILE *out, const struct line *line);
void print_metric_text(FILE *out, const struct evcc_reading *reading);

/* The name, with the number of a repeat and, if `with_pmu`, its PMU. */
void print_metric_name(FILE *out, const struct evcc_reading *reading, bool with_pmu);

/* End a line with the reason for no value, or with how the value differs from a plain one. */
void print_metric_remarks(FILE *out, const struct evcc_reading *reading, bool with_unit);

/* topdown.c */
void arrange_tree(struct line *lines, size_t count, unsigned deepest);
void print_tree(FILE *out, const struct line *lines, size_t count);

#endif
