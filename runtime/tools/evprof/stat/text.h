/* The parts of the text form that counts, the top-down tree and --dry-run share. */
#ifndef EVPROF_TEXT_H
#define EVPROF_TEXT_H

#include "report.h"

/* The remarks of one line. */
struct remarks {
	FILE *out;
	int padding; /* before the '#' */
	bool has_some;
};

/* Add one, unless it is empty. */
__attribute__((format(printf, 2, 3))) void remark(struct remarks *remarks, const char *format, ...);
void remark_on_cgroup(struct remarks *remarks, const struct report *report);
void remark_on_spread(struct remarks *remarks, const struct report *report, struct spread spread);

/* Start a line with the end of the interval and with the place, where the report has those. */
void print_when_and_where(FILE *out, const struct report *report, const struct named_place *place);

/* The name, with the number of a repeat and, if `with_pmu`, its PMU. */
void print_metric_name(FILE *out, const struct evcc_reading *reading, bool with_pmu);

/* End a line with the reason for no value, or with how the value differs from a plain one. */
void print_metric_remarks(FILE *out, const struct report *report, const struct metric_row *row,
			  bool with_unit);

/* topdown.c, for the rows of one place */
void print_tree(FILE *out, const struct report *report, const struct metric_row *lines,
		size_t count);

#endif
