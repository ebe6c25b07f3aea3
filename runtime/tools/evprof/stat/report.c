#include "report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The place at an index; one past the last stands for the whole target. */
static const struct named_place *place_or_whole(const struct named_places *places, size_t index)
{
	return index < places->count ? &places->items[index] : NULL;
}

/* A command's CPU times are known only once it has ended, so no interval has its share. */
static bool is_known_too_late(const struct request *request, const struct evcc_opened *event)
{
	return request->interval && request->options.target == EVCC_TARGET_COMMAND &&
	       (!strcmp(event->name, "user_time") || !strcmp(event->name, "system_time"));
}

static struct evcc_count no_count(const struct evcc_opened *event)
{
	return (struct evcc_count){.event = event, .enabled = 1, .never_ran = true};
}

/* An event that is in no place, such as a time, gets one row for the whole target. */
static bool add_counts(struct report *report, const struct measures *measures,
		       struct evcc_count *counts, bool *has_place)
{
	const size_t size = evcc_counters_size(measures->counters);

	for (size_t i = 0; size && i <= measures->of_counters.count; i++) {
		const struct named_place *place = place_or_whole(&measures->of_counters, i);

		if (place ? evcc_counters_read_place(measures->counters, i, counts, size)
			  : evcc_counters_read_all(measures->counters, counts, size))
			return false;
		for (size_t j = 0; j < size; j++) {
			if ((place ? counts[j].elsewhere : has_place[j]) ||
			    is_left_out(report->request, counts[j].event))
				continue;
			has_place[j] = true;
			if (is_known_too_late(report->request, counts[j].event))
				counts[j] = no_count(counts[j].event);
			report->counts[report->count_rows++] =
				(struct count_row){.place = place, .count = counts[j]};
		}
	}
	return true;
}

static bool gather_counts(struct report *report, const struct measures *measures)
{
	const size_t size = evcc_counters_size(measures->counters) + 1;
	struct evcc_count *counts = calloc(size, sizeof(*counts));
	bool *has_place = calloc(size, sizeof(*has_place));
	bool done;

	report->counts = calloc(measures->of_counters.count + 1, size * sizeof(*report->counts));
	done = counts && has_place && report->counts &&
	       add_counts(report, measures, counts, has_place);
	free(counts);
	free(has_place);
	return done;
}

static bool add_metric(struct report *report, const struct named_place *place,
		       const struct evcc_reading *reading)
{
	struct metric_row row = {.place = place, .reading = *reading};
	const size_t count = report->metric_rows;

	if (!(count & (count - 1))) {
		struct metric_row *more = realloc(report->metrics, (2 * count + 1) * sizeof(*more));

		if (!more)
			return false;
		report->metrics = more;
	}
	row.reading.reason = row.reason = strdup(reading->reason);
	report->metrics[report->metric_rows++] = row;
	return row.reason;
}

/* A metric that cannot be counted at all gets one row for the whole target. */
static bool gather_metrics(struct report *report, const struct measures *measures)
{
	const struct named_places *places = &measures->of_meter;
	struct evcc_reading reading;
	int status = 0;

	for (size_t i = 0; status != EVCC_SYSTEM && i <= places->count; i++) {
		const struct named_place *place = place_or_whole(places, i);

		for (size_t j = 0;
		     !(status = place ? evcc_meter_read_place(measures->meter, i, j, &reading)
				      : evcc_meter_read(measures->meter, j, &reading));
		     j++) {
			const bool belongs = place ? reading.is_countable && !reading.elsewhere
						   : !reading.is_countable || !places->count;

			if (belongs && !add_metric(report, place, &reading))
				return false;
		}
	}
	return status != EVCC_SYSTEM;
}

int report_gather(struct report *report, const struct measures *measures)
{
	report_release(report);
	if (gather_counts(report, measures) && gather_metrics(report, measures))
		return 0;
	return say(EXIT_REFUSED, "cannot read the counters: %s", strerror(errno));
}

static double seconds_of(struct timeval time)
{
	return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

void report_take_usage(struct report *report, const struct rusage *usage)
{
	if (usage) {
		report->times[USER_TIME].seconds = seconds_of(usage->ru_utime);
		report->times[SYSTEM_TIME].seconds = seconds_of(usage->ru_stime);
		report->time_rows = TIME_KINDS;
	}
	for (size_t i = 0; i < report->count_rows; i++) {
		struct evcc_count *count = &report->counts[i].count;

		if (!comes_from_usage(report->request, count->event))
			continue;
		report->switches = *count->event;
		report->switches.label = report->switches.name;
		report->switches.user_only = report->switches.sees_nothing = false;
		count->event = &report->switches;
		if (usage)
			count->value = count->raw = (uint64_t)(usage->ru_nvcsw + usage->ru_nivcsw);
		else
			*count = no_count(count->event);
	}
}

void report_release(struct report *report)
{
	while (report->metric_rows)
		free(report->metrics[--report->metric_rows].reason);
	free(report->metrics);
	free(report->counts);
	report->metrics = NULL;
	report->counts = NULL;
	report->count_rows = 0;
}

size_t metrics_in_place(const struct report *report, size_t first)
{
	size_t end = first;

	while (end < report->metric_rows &&
	       report->metrics[end].place == report->metrics[first].place)
		end++;
	return end;
}

/* An event is either in places or in none. */
static int compare_by_event(const void *a, const void *b)
{
	const struct count_row *first = a;
	const struct count_row *second = b;

	if (first->count.event->spec != second->count.event->spec)
		return first->count.event->spec < second->count.event->spec ? -1 : 1;
	return first->place == second->place ? 0 : first->place < second->place ? -1 : 1;
}

/* Most of a machine's threads do nothing, and perf leaves them out too. */
static void drop_idle_threads(struct report *report)
{
	size_t kept = 0;

	for (size_t i = 0; i < report->count_rows; i++) {
		if (!report->counts[i].place || report->counts[i].count.value ||
		    (report->counts[i].count.never_ran && report->counts[i].count.enabled))
			report->counts[kept++] = report->counts[i];
	}
	report->count_rows = kept;
	kept = 0;
	for (size_t i = 0; i < report->metric_rows; i++) {
		if (!report->metrics[i].place || report->metrics[i].reading.has_value)
			report->metrics[kept++] = report->metrics[i];
		else
			free(report->metrics[i].reason);
	}
	report->metric_rows = kept;
}

void report_finish(struct report *report)
{
	const struct request *request = report->request;

	if (request->every_thread)
		drop_idle_threads(report);
	for (size_t i = 0, end = 0; i < report->count_rows; i = end) {
		while (end < report->count_rows &&
		       report->counts[end].place == report->counts[i].place)
			end++;
		derive_figures(report->counts + i, end - i, report->times[ELAPSED].seconds);
	}
	if (request->options.split == EVCC_BY_CPU || request->options.split == EVCC_BY_THREAD)
		qsort(report->counts, report->count_rows, sizeof(*report->counts),
		      compare_by_event);
	for (size_t i = 0, end; request->topdown && i < report->metric_rows; i = end) {
		end = metrics_in_place(report, i);
		arrange_tree(report->metrics + i, end - i, request->topdown);
	}
}
