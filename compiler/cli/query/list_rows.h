/* The lines of evcc list, as text and as JSON. */
#ifndef CLI_QUERY_LIST_ROWS_H
#define CLI_QUERY_LIST_ROWS_H

#include "cli/query/query.h"
#include "tools/common/search.h"

#include <evcc/metric.h>

enum row_kind {
	ROW_CPU,
	ROW_EVENT,
	ROW_UNCORE,
	ROW_METRIC
};

struct row {
	struct rank rank;
	enum row_kind kind;
	const char *owner; /* a CPU; for an uncore event or a metric, a model or a system table */
	const struct evcc_cpu *cpu;   /* for ROW_CPU and ROW_EVENT */
	const struct finding *defect; /* of a metric */
	union {
		struct evcc_event event; /* a mask that has only a number is given a name to show */
		const struct evcc_uncore *uncore;
		const struct evcc_metric *metric;
	};
};

/* What a line of text says in brackets, since no heading says it. */
struct row_tags {
	bool model;  /* whose row it is */
	bool core;   /* failing that, an event's kind of core */
	bool metric; /* that a metric is one */
};

/* Print a row, and the finding that withholds it. */
void print_row(struct query *query, const struct row *row, struct row_tags tags);

#endif
