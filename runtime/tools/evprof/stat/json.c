/* A report as JSON: an object a line, for each count and each metric. */
#include "report.h"

#include <inttypes.h>

static const char *truth(bool value)
{
	return value ? "true" : "false";
}

static void print_place(FILE *out, const struct named_place *named)
{
	const struct evcc_place *place = &named->place;
	const struct {
		const char *key;
		int32_t number;
	} parts[] = {{"socket", place->socket},
		     {"die", place->die},
		     {"core", place->core},
		     {"cpu", place->cpu},
		     {"thread", place->thread}};

	write_json(out, ",\"place\":%s", named->name);
	for (size_t i = 0; i < sizeof(parts) / sizeof(parts[0]); i++) {
		if (parts[i].number >= 0)
			fprintf(out, ",\"%s\":%" PRId32, parts[i].key, parts[i].number);
	}
	if (place->socket >= 0)
		fprintf(out, ",\"cpus\":%" PRIu32, place->cpu_count);
}

/* Every line carries the times, so that all of them are counts or metrics. */
static void end_object(FILE *out, const struct report *report, const struct named_place *place,
		       struct spread spread)
{
	static const char *const keys[TIME_KINDS] = {"elapsed", "user", "system"};
	const struct request *request = report->request;

	if (place)
		print_place(out, place);
	if (request->options.cgroup)
		write_json(out, ",\"cgroup\":%s", request->options.cgroup);
	if (request->interval)
		fprintf(out, ",\"interval\":%.9f", report->interval_end);
	if (report->run)
		fprintf(out, ",\"run\":%" PRIu32, report->run);
	if (report->runs)
		fprintf(out, ",\"runs\":%" PRIu32 ",\"spread\":%.6g", spread.runs, spread.percent);
	for (size_t i = 0; i < report->time_rows && i < TIME_KINDS; i++)
		fprintf(out, ",\"%s\":%.9f", keys[i], report->times[i].seconds);
	if (report->runs)
		fprintf(out, ",\"elapsed_spread\":%.6g", report->times[ELAPSED].spread.percent);
	fputs("}\n", out);
}

static void print_count(FILE *out, const struct report *report, const struct count_row *row)
{
	const struct evcc_count *count = &row->count;
	const struct evcc_opened *event = count->event;

	write_json(out, "{\"spec\":%s,\"name\":%s", event->text,
		   event->name[0] ? event->name : event->label);
	if (count->never_ran)
		fputs(",\"count\":null", out);
	else
		fprintf(out, ",\"count\":%" PRIu64, count->value);
	if (event->refusal)
		write_json(out, ",\"reason\":%s", event->refusal->message);
	fprintf(out, ",\"raw\":%" PRIu64 ",\"enabled\":%" PRIu64 ",\"running\":%" PRIu64,
		count->raw, count->enabled, count->running);
	if (event->unit[0] || has_scale(event)) {
		write_json(out, ",\"unit\":%s", event->unit);
		fprintf(out, ",\"scale\":%.17g,\"value\":", event->scale);
		fprintf(out, count->never_ran ? "null" : "%.17g",
			(double)count->value * event->scale);
	}
	write_json(out, ",\"label\":%s", event->label);
	if (event->system_wide)
		fputs(",\"system_wide\":true", out);
	fprintf(out, ",\"scaled\":%s,\"user_only\":%s,\"partial\":%s,\"default\":%s",
		truth(count->scaled), truth(event->user_only), truth(event->partial),
		truth(!report->request->spec_count));
	if (row->derived_unit)
		fprintf(out, ",\"derived\":%.9g,\"derived_unit\":\"%s\"", row->derived,
			row->derived_unit);
	end_object(out, report, row->place, row->spread);
}

static void print_metric(FILE *out, const struct report *report, const struct metric_row *row)
{
	const struct evcc_reading *reading = &row->reading;

	write_json(out, "{\"metric\":%s,\"pmu\":%s", reading->name, reading->pmu);
	if (reading->instance >= 0)
		fprintf(out, ",\"instance\":%d", reading->instance);
	if (reading->has_value)
		fprintf(out, ",\"value\":%.17g", reading->value);
	else
		write_json(out, ",\"value\":null,\"reason\":%s", reading->reason);
	write_json(out, ",\"unit\":%s", reading->unit);
	fprintf(out, ",\"flagged\":%s,\"share\":%.6g", truth(reading->flagged), reading->share);
	if (row->level)
		write_json(out, ",\"level\":%u,\"parent\":%s", row->level,
			   row->parent ? row->parent->reading.name : NULL);
	fprintf(out, "%s%s%s", reading->is_split ? ",\"split\":true" : "",
		reading->user_only ? ",\"user_only\":true" : "",
		reading->system_wide ? ",\"system_wide\":true" : "");
	end_object(out, report, row->place, row->spread);
}

void print_as_json(FILE *out, const struct report *report)
{
	for (size_t i = 0; i < report->count_rows; i++)
		print_count(out, report, &report->counts[i]);
	for (size_t i = 0; i < report->metric_rows; i++)
		print_metric(out, report, &report->metrics[i]);
}
