/* stat -r: the mean and the spread of each figure over several runs. */
#ifndef EVPROF_REPEATS_H
#define EVPROF_REPEATS_H

#include "report.h"

/* Start it zeroed, and free `rows`. */
struct repeats {
	struct row_history *rows; /* for the counts, then the metrics, then the times */
	size_t row_count, time_rows;
	uint32_t runs;
};

/* Take in the report of one more run. Returns 0 or the exit status. */
int repeats_add(struct repeats *repeats, const struct report *report);

/* Replace the figures of any run's report with the means. Returns as above. */
int repeats_apply(const struct repeats *repeats, struct report *report);

#endif
