/* A report for people: a figure, its name, and remarks after a '#'. */
#include "text.h"

#include <inttypes.h>
#include <string.h>

#define FIGURE_WIDTH 18
#define WIDEST_ALIGNED 40 /* a longer label pushes only its own remarks out */
#define NUMBER_SIZE 400   /* for any double */

/* With a comma between the thousands, in any locale, so that the text reads the same everywhere. */
static void print_figure(FILE *out, const char *number)
{
	const char *digits = number + (*number == '-');
	const size_t count = strspn(digits, "0123456789");
	const int length = (int)(strlen(number) + (count ? (count - 1) / 3 : 0));

	fprintf(out, "%*s%.*s", length < FIGURE_WIDTH ? FIGURE_WIDTH - length : 0, "",
		(int)(digits - number), number);
	for (size_t i = 0; i < count; i++) {
		if (i && (count - i) % 3 == 0)
			putc(',', out);
		putc(digits[i], out);
	}
	fprintf(out, "%s  ", digits + count);
}

static void remark_on_count(struct remarks *remarks, const struct report *report,
			    const struct count_row *row)
{
	const struct evcc_count *count = &row->count;
	const struct evcc_opened *event = count->event;

	remark(remarks, "%s", is_clock(event) ? "ns" : event->unit);
	if (row->derived_unit)
		remark(remarks, row->derived_unit[0] == '%' ? "%.2f%s" : "%.3f %s", row->derived,
		       row->derived_unit);
	if (event->system_wide)
		remark(remarks, "system-wide");
	if (count->scaled)
		remark(remarks, "scaled from %.2f%% of the time",
		       100.0 * (double)count->running / (double)count->enabled);
	remark_on_spread(remarks, report, row->spread);
}

static void print_count(FILE *out, const struct report *report, const struct count_row *row,
			int width)
{
	const struct evcc_count *count = &row->count;
	const struct evcc_opened *event = count->event;
	struct remarks remarks = {out, width - (int)strlen(event->label), false};
	char number[NUMBER_SIZE];

	if (count->never_ran)
		snprintf(number, sizeof(number),
			 event->refusal ? "<not supported>" : "<not counted>");
	else if (has_scale(event))
		snprintf(number, sizeof(number), "%.2f", (double)count->value * event->scale);
	else
		snprintf(number, sizeof(number), "%" PRIu64, count->value);
	print_when_and_where(out, report, row->place);
	print_figure(out, number);
	write_printable(out, event->label);
	if (!event->system_wide)
		remark_on_cgroup(&remarks, report);
	if (event->refusal)
		remark(&remarks, "%s", event->refusal->message);
	else if (count->never_ran)
		remark(&remarks, "never ran: %s",
		       !count->enabled             ? "the target was idle"
		       : strcmp(event->unit, "ns") ? "it got no counter"
						   : "the target has no such time, or is gone");
	else
		remark_on_count(&remarks, report, row);
	putc('\n', out);
}

static void print_metric(FILE *out, const struct report *report, const struct metric_row *row)
{
	const struct evcc_reading *reading = &row->reading;
	const double size = reading->value < 0 ? -reading->value : reading->value;
	char number[NUMBER_SIZE] = "<no value>";

	if (reading->has_value)
		snprintf(number, sizeof(number), size > 0 && size < 0.01 ? "%.3g" : "%.3f",
			 reading->value);
	print_when_and_where(out, report, row->place);
	print_figure(out, number);
	print_metric_name(out, reading, true);
	print_metric_remarks(out, report, row, true);
}

static void print_times(FILE *out, const struct report *report, int width)
{
	static const char *const names[TIME_KINDS] = {"seconds elapsed", "seconds user",
						      "seconds system"};

	for (size_t i = 0; i < report->time_rows && i < TIME_KINDS; i++) {
		struct remarks remarks = {out, width - (int)strlen(names[i]), false};

		print_when_and_where(out, report, NULL);
		fprintf(out, "%*.6f  %s", FIGURE_WIDTH, report->times[i].seconds, names[i]);
		remark_on_spread(&remarks, report, report->times[i].spread);
		if (i == ELAPSED && report->runs > 1)
			remark(&remarks, "%" PRIu32 " runs", report->runs);
		putc('\n', out);
	}
}

void print_as_text(FILE *out, const struct report *report, bool with_times)
{
	size_t width = report->runs > 1 ? strlen("seconds elapsed") : 0;

	for (size_t i = 0; i < report->count_rows; i++) {
		const size_t length = strlen(report->counts[i].count.event->label);

		width = length > width && length <= WIDEST_ALIGNED ? length : width;
	}
	for (size_t i = 0; i < report->count_rows; i++)
		print_count(out, report, &report->counts[i], (int)width);
	for (size_t i = 0, end; i < report->metric_rows; i = end) {
		end = metrics_in_place(report, i);
		for (size_t j = i; j < end; j++) {
			if (!report->metrics[j].level)
				print_metric(out, report, &report->metrics[j]);
		}
		print_tree(out, report, report->metrics + i, end - i);
	}
	if (with_times)
		print_times(out, report, (int)width);
}
