/*
 * What stat -r makes of one count and one metric. Each argument is a run, as VALUE,RUNNING,FLAGGED,
 * where RUNNING is out of 100 ns.
 */
#include "tools/evprof/stat/repeats.h"

#include <inttypes.h>
#include <stdlib.h>

int say(int status, const char *format, ...)
{
	fputs(format, stderr);
	return status;
}

int main(int argc, char **argv)
{
	const struct evcc_opened event = {0};
	struct count_row row = {.count = {.event = &event, .enabled = 100}};
	struct metric_row metric = {.reading.has_value = true};
	struct report report = {
		.counts = &row, .metrics = &metric, .count_rows = 1, .metric_rows = 1};
	struct repeats repeats = {0};
	int status = 0;

	for (int i = 1; !status && i < argc; i++) {
		char *rest;

		row.count.value = strtoull(argv[i], &rest, 10);
		row.count.running = strtoull(rest + 1, &rest, 10);
		metric.reading.share = (double)row.count.running / 100;
		metric.reading.flagged = rest[1] == '1';
		status = repeats_add(&repeats, &report);
	}
	if (!status)
		status = repeats_apply(&repeats, &report);
	printf("{\"count\":%" PRIu64 ",\"scaled\":%d,\"share\":%g,\"flagged\":%d}\n",
	       row.count.value, row.count.scaled, metric.reading.share, metric.reading.flagged);
	free(repeats.rows);
	return status;
}
