#include "text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

void remark(struct remarks *remarks, const char *format, ...)
{
	char text[2048];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	if (!text[0])
		return;
	if (remarks->has_some)
		fputs(", ", remarks->out);
	else
		fprintf(remarks->out, "%*s  # ", remarks->padding > 0 ? remarks->padding : 0, "");
	write_printable(remarks->out, text);
	remarks->has_some = true;
}

void remark_on_cgroup(struct remarks *remarks, const struct report *report)
{
	if (report->request->options.cgroup)
		remark(remarks, "in %s", report->request->options.cgroup);
}

void remark_on_spread(struct remarks *remarks, const struct report *report, struct spread spread)
{
	if (spread.runs > 1)
		remark(remarks, "+- %.2f%%", spread.percent);
	if (spread.runs < report->runs)
		remark(remarks, "from %" PRIu32 " of the runs", spread.runs);
}

void print_when_and_where(FILE *out, const struct report *report, const struct named_place *place)
{
	static const int widths[] = {[EVCC_BY_CPU] = 6,
				     [EVCC_BY_CORE] = 11,
				     [EVCC_BY_SOCKET] = 3,
				     [EVCC_BY_THREAD] = 23};
	const enum evcc_split split = report->request->options.split;
	const char *name = place ? place->name : "all";

	if (report->request->interval)
		fprintf(out, "%12.6f  ", report->interval_end);
	if (!split)
		return;
	write_printable(out, name);
	fprintf(out, "%*s",
		(int)strlen(name) < widths[split] ? widths[split] + 1 - (int)strlen(name) : 1, "");
}

void print_metric_name(FILE *out, const struct evcc_reading *reading, bool with_pmu)
{
	write_printable(out, reading->name);
	if (reading->instance >= 0)
		fprintf(out, "[%d]", reading->instance);
	if (with_pmu && reading->pmu[0]) {
		fputs(" (", out);
		write_printable(out, reading->pmu);
		putc(')', out);
	}
}

void print_metric_remarks(FILE *out, const struct report *report, const struct metric_row *row,
			  bool with_unit)
{
	const struct evcc_reading *reading = &row->reading;
	struct remarks remarks = {out, 0, false};

	if (!reading->system_wide)
		remark_on_cgroup(&remarks, report);
	if (!reading->has_value) {
		write_line(out, remarks.has_some ? ", " : "  # ", reading->reason);
		return;
	}
	if (with_unit)
		remark(&remarks, "%s", reading->unit);
	if (with_unit && reading->flagged)
		remark(&remarks, "past its threshold");
	if (reading->user_only)
		remark(&remarks, "user mode only");
	if (reading->system_wide)
		remark(&remarks, "system-wide");
	if (reading->share < 1)
		remark(&remarks, "from %.1f%% of the time%s", 100 * reading->share,
		       reading->is_split ? ", split" : "");
	remark_on_spread(&remarks, report, row->spread);
	putc('\n', out);
}
