/* A report as JSON: an object a line, for each count and each metric. */
#include "report.h"

#include <inttypes.h>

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
			write_json(out, ",%s:%d", parts[i].key, parts[i].number);
	}
	if (place->socket >= 0)
		write_json(out, ",\"cpus\":%u", place->cpu_count);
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
		write_json(out, ",\"interval\":%.9f", report->interval_end);
	if (report->run)
		write_json(out, ",\"run\":%u", report->run);
	if (report->runs)
		write_json(out, ",\"runs\":%u,\"spread\":%.6g", spread.runs, spread.percent);
	for (size_t i = 0; i < report->time_rows && i < TIME_KINDS; i++)
		write_json(out, ",%s:%.9f", keys[i], report->times[i].seconds);
	if (report->runs)
		write_json(out, ",\"elapsed_spread\":%.6g", report->times[ELAPSED].spread.percent);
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
		write_json(out, ",\"count\":%" PRIu64, count->value);
	if (event->refusal)
		write_json(out, ",\"reason\":%s", event->refusal->message);
	write_json(out, ",\"raw\":%" PRIu64 ",\"enabled\":%" PRIu64 ",\"running\":%" PRIu64,
		   count->raw, count->enabled, count->running);
	if (event->unit[0] || has_scale(event)) {
		write_json(out, ",\"unit\":%s,\"scale\":%.17g,\"value\":", event->unit,
			   event->scale);
		write_json(out, count->never_ran ? "null" : "%.17g",
			   (double)count->value * event->scale);
	}
	write_json(out, ",\"label\":%s", event->label);
	if (event->system_wide)
		fputs(",\"system_wide\":true", out);
	write_json(out, ",\"scaled\":%i,\"user_only\":%i,\"partial\":%i,\"default\":%i",
		   count->scaled, event->user_only, event->partial, !report->request->spec_count);
	if (row->derived_unit)
		write_json(out, ",\"derived\":%.9g,\"derived_unit\":%s", row->derived,
			   row->derived_unit);
	end_object(out, report, row->place, row->spread);
}

static void print_metric(FILE *out, const struct report *report, const struct metric_row *row)
{
	const struct evcc_reading *reading = &row->reading;

	write_json(out, "{\"metric\":%s,\"pmu\":%s", reading->name, reading->pmu);
	if (reading->instance >= 0)
		write_json(out, ",\"instance\":%d", reading->instance);
	if (reading->has_value)
		write_json(out, ",\"value\":%.17g", reading->value);
	else
		write_json(out, ",\"value\":null,\"reason\":%s", reading->reason);
	write_json(out, ",\"unit\":%s,\"flagged\":%i,\"share\":%.6g", reading->unit,
		   reading->flagged, reading->share);
	if (row->level)
		write_json(out, ",\"level\":%u,\"parent\":%s", row->level,
			   row->parent ? row->parent->reading.name : NULL);
	if (reading->is_split)
		fputs(",\"split\":true", out);
	if (reading->user_only)
		fputs(",\"user_only\":true", out);
	if (reading->system_wide)
		fputs(",\"system_wide\":true", out);
	end_object(out, report, row->place, row->spread);
}

void print_as_json(FILE *out, const struct report *report)
{
	for (size_t i = 0; i < report->count_rows; i++)
		print_count(out, report, &report->counts[i]);
	for (size_t i = 0; i < report->metric_rows; i++)
		print_metric(out, report, &report->metrics[i]);
}
