/* What evprof list has found, and how it is printed. */
#ifndef EVPROF_LIST_ROWS_H
#define EVPROF_LIST_ROWS_H

#include "tools/common/search.h"

#include <evcc/metric.h>

enum row_kind {
	ROW_EVENT,
	ROW_KERNEL,
	ROW_UNCORE,
	ROW_ALIAS,
	ROW_TIME,
	ROW_METRIC,
	ROW_GROUP
};

/* No text is null. */
struct row {
	struct rank rank;
	enum row_kind kind;
	const struct evcc_cpu *table; /* null for what belongs to none */
	const char *pmu, *name, *description;
	const char *groups, *unit; /* of a metric */
	size_t section;            /* for print_rows_as_text */
	char *owned;               /* holds texts that are in no table; or null */
};

/* These sort the rows. JSON has the best first. */
void print_rows_as_json(struct row *rows, size_t count);

/* Text has them under headings, and the section with the best match first. */
void print_rows_as_text(struct row *rows, size_t count);

#endif
