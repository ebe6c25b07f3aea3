/* A report in the columns of perf stat -x (CSV FORMAT in perf-stat(1)). */
#include "report.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#define FIELD_SIZE 2048

struct columns {
	FILE *out;
	const struct report *report;
	const char *separator; /* empty before a line's first field */
};

static void double_quotes(void *out, const char *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++) {
		if (bytes[i] == '"')
			putc('"', out);
		putc(bytes[i], out);
	}
}

static void look_for_separator(void *search, const char *bytes, size_t size)
{
	const char **separator = search;

	if (*separator && memmem(bytes, size, *separator, 1))
		*separator = NULL;
}

/* An escape, or the space that stands for a tab, may bring in what the text itself lacks. */
static bool may_hold_separator(const char *text, const char *separator)
{
	escape_for_terminal(look_for_separator, (void *)&separator, text, strlen(text));
	return !separator;
}

/* Unlike perf's, a field that holds the separator is quoted, so that the columns stay in place. */
static void put_field(struct columns *line, const char *text, bool is_number)
{
	const char *separator = line->report->request->separator;
	const char *quote = strchr(text, '"') || may_hold_separator(text, separator) ? "\"" : "";
	const char first = text[strspn(text, " \t")];

	fprintf(line->out, "%s%s", line->separator, quote);
	/* A spreadsheet would take it for a formula. */
	if (!is_number && first && strchr("=+-@", first))
		putc('\'', line->out);
	escape_for_terminal(double_quotes, line->out, text, strlen(text));
	fputs(quote, line->out);
	line->separator = separator;
}

static void put_text(struct columns *line, const char *text)
{
	put_field(line, text, false);
}

static __attribute__((format(printf, 2, 3))) void put_number(struct columns *line,
							     const char *format, ...)
{
	char text[FIELD_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	put_field(line, text, true);
}

static struct columns start_line(FILE *out, const struct report *report,
				 const struct named_place *place)
{
	const enum evcc_split split = report->request->options.split;
	struct columns line = {out, report, ""};

	if (report->request->interval)
		put_number(&line, "%.9f", report->interval_end);
	if (split)
		put_text(&line, place ? place->name : "all");
	if (split == EVCC_BY_CORE || split == EVCC_BY_SOCKET)
		put_number(&line, "%" PRIu32, place ? place->place.cpu_count : 0);
	return line;
}

/* perf puts these after the event's name, though its manual has the spread later. */
static void put_cgroup_and_spread(struct columns *line, struct spread spread, bool is_system_wide)
{
	const struct request *request = line->report->request;
	const char *cgroup = request->options.cgroup;

	if (request->cgroup_count)
		put_text(line, is_system_wide || !cgroup ? "" : cgroup);
	if (request->repeats && request->runs != 1)
		put_number(line, "%.2f%%", spread.percent);
}

static void print_count(FILE *out, const struct report *report, const struct count_row *row)
{
	const struct evcc_count *count = &row->count;
	const struct evcc_opened *event = count->event;
	struct columns line = start_line(out, report, row->place);

	if (count->never_ran)
		put_text(&line, event->refusal ? "<not supported>" : "<not counted>");
	else if (is_clock(event) || has_scale(event))
		put_number(&line, "%.2f",
			   (double)count->value * (is_clock(event) ? 1e-6 : event->scale));
	else
		put_number(&line, "%" PRIu64, count->value);
	put_text(&line, is_clock(event) ? "msec" : event->unit);
	put_text(&line, event->label);
	put_cgroup_and_spread(&line, row->spread, event->system_wide);
	put_number(&line, "%" PRIu64, count->running);
	put_number(&line, "%.2f",
		   count->enabled ? 100.0 * (double)count->running / (double)count->enabled : 100);
	if (row->derived_unit)
		put_number(&line, "%.3f", row->derived);
	else
		put_text(&line, "");
	/* perf leaves the sign out of a percentage's unit. */
	put_text(&line,
		 row->derived_unit ? row->derived_unit + strspn(row->derived_unit, "% ") : "");
	putc('\n', out);
}

/* As in perf, the last two fields are the value, and the unit with the name. */
static void print_metric(FILE *out, const struct report *report, const struct metric_row *row)
{
	const struct evcc_reading *reading = &row->reading;
	struct columns line = start_line(out, report, row->place);
	char instance[16] = "";
	char name[FIELD_SIZE];

	if (reading->instance >= 0)
		snprintf(instance, sizeof(instance), "[%d]", reading->instance);
	snprintf(name, sizeof(name), "%s%s%s%s%s%s%s", reading->unit, reading->unit[0] ? "  " : "",
		 reading->name, instance, reading->pmu[0] ? " (" : "", reading->pmu,
		 reading->pmu[0] ? ")" : "");
	for (int i = 0; i < 3; i++) /* the count, its unit and its event */
		put_text(&line, "");
	put_cgroup_and_spread(&line, row->spread, reading->system_wide);
	put_text(&line, "");
	put_number(&line, "%.2f", 100 * reading->share);
	if (reading->has_value)
		put_number(&line, "%.9g", reading->value);
	else
		put_text(&line, "");
	put_text(&line, name);
	putc('\n', out);
}

void print_as_columns(FILE *out, const struct report *report)
{
	for (size_t i = 0; i < report->count_rows; i++)
		print_count(out, report, &report->counts[i]);
	for (size_t i = 0; i < report->metric_rows; i++)
		print_metric(out, report, &report->metrics[i]);
}
