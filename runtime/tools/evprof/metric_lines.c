/* One metric's value, as text or JSON. */
#include "metrics.h"

void print_metric_json(FILE *out, const struct line *line)
{
	const struct evcc_reading *reading = &line->reading;

	write_json(out, "{\"metric\":%s,\"pmu\":%s", reading->name, reading->pmu);
	if (reading->instance >= 0)
		fprintf(out, ",\"instance\":%d", reading->instance);
	if (reading->has_value)
		fprintf(out, ",\"value\":%.17g", reading->value);
	else
		write_json(out, ",\"value\":null,\"reason\":%s", reading->reason);
	write_json(out, ",\"unit\":%s", reading->unit);
	fprintf(out, ",\"flagged\":%s,\"share\":%.6g", reading->flagged ? "true" : "false",
		reading->share);
	if (line->level)
		write_json(out, ",\"level\":%u,\"parent\":%s", line->level,
			   line->parent ? line->parent->reading.name : NULL);
	fprintf(out, "%s%s%s}\n", reading->is_split ? ",\"split\":true" : "",
		reading->user_only ? ",\"user_only\":true" : "",
		reading->system_wide ? ",\"system_wide\":true" : "");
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

static void add_remark(FILE *out, const char **separator, const char *text)
{
	if (!text[0])
		return;
	fputs(*separator, out);
	write_printable(out, text);
	*separator = ", ";
}

void print_metric_remarks(FILE *out, const struct evcc_reading *reading, bool with_unit)
{
	const char *separator = "  # ";
	char share[40];

	if (!reading->has_value) {
		write_line(out, separator, reading->reason);
		return;
	}
	snprintf(share, sizeof(share), "from %.1f%% of the time", 100 * reading->share);
	add_remark(out, &separator, with_unit ? reading->unit : "");
	add_remark(out, &separator, with_unit && reading->flagged ? "past its threshold" : "");
	add_remark(out, &separator, reading->user_only ? "user mode only" : "");
	add_remark(out, &separator, reading->system_wide ? "system-wide" : "");
	add_remark(out, &separator, reading->share < 1 ? share : "");
	add_remark(out, &separator, reading->share < 1 && reading->is_split ? "split" : "");
	putc('\n', out);
}

void print_metric_text(FILE *out, const struct evcc_reading *reading)
{
	const double size = reading->value < 0 ? -reading->value : reading->value;

	if (reading->has_value)
		fprintf(out, size > 0 && size < 0.01 ? "%18.3g  " : "%18.3f  ", reading->value);
	else
		fprintf(out, "%18s  ", "<no value>");
	print_metric_name(out, reading, true);
	print_metric_remarks(out, reading, true);
}
