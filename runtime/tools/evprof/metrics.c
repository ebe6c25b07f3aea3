/* Opening the metrics that the command line names, and printing them all. */
#include "metrics.h"

#include <stdlib.h>
#include <string.h>

/* CPUs have trees of different depths, so the levels that this one lacks are left out. */
static int open_levels(const struct request *request, const char **names, unsigned flags,
		       struct evcc_meter **meter)
{
	char levels[MOST_LEVELS][sizeof("TopdownL1")];
	size_t depth = request->topdown;
	struct evcc_error error;
	int status;

	for (size_t i = 0; i < request->metric_count; i++)
		names[i] = request->metrics[i];
	for (size_t i = 0; i < depth; i++) {
		snprintf(levels[i], sizeof(levels[i]), "TopdownL%c", (char)('1' + i));
		names[request->metric_count + i] = levels[i];
	}
	do
		status = evcc_meter_open(evcc_tables(), names, request->metric_count + depth,
					 flags | EVCC_WITH_THRESHOLD, &request->options, meter,
					 &error);
	while (status == EVCC_UNKNOWN_EVENT && depth-- > 1);
	if (status == EVCC_UNKNOWN_EVENT && !request->metric_count &&
	    error.cause == EVCC_CAUSE_SPEC)
		return say(EXIT_REFUSED,
			   "this CPU's tables have no top-down metrics (no group TopdownL1)");
	return status ? say_refusal(&error) : 0;
}

/* There is no point in running a command for no figure at all. */
static int refuse_if_none_counts(struct evcc_meter *meter)
{
	struct evcc_reading reading;

	if (evcc_meter_event(meter, 0))
		return 0;
	for (size_t i = 0; !evcc_meter_read(meter, i, &reading); i++) {
		if (reading.is_countable)
			return 0;
	}
	for (size_t i = 0; !evcc_meter_read(meter, i, &reading); i++)
		say(0, "%s: %s", reading.name, reading.reason);
	return EXIT_REFUSED;
}

int open_metrics(const struct request *request, unsigned flags, struct evcc_meter **meter)
{
	const char **names;
	int status;

	if (!request->metric_count && !request->topdown)
		return 0;
	names = calloc(request->metric_count + MOST_LEVELS, sizeof(*names));
	if (!names)
		return say(EXIT_TROUBLE, "out of memory");
	status = open_levels(request, names, flags, meter);
	free(names);
	return status || flags || request->spec_count ? status : refuse_if_none_counts(*meter);
}

static bool read_lines(struct evcc_meter *meter, struct line **lines, size_t *count)
{
	struct evcc_reading reading;
	int status;

	while (!(status = evcc_meter_read(meter, *count, &reading))) {
		struct line *more =
			*count % 64 ? *lines : realloc(*lines, (*count + 64) * sizeof(*more));
		char *reason = more ? strdup(reading.reason) : NULL;

		*lines = more ? more : *lines;
		if (!reason)
			return false;
		reading.reason = reason;
		more[(*count)++] = (struct line){reading, reason, NULL, 0};
	}
	return status != EVCC_SYSTEM;
}

bool print_metrics(FILE *out, const struct request *request, struct evcc_meter *meter)
{
	struct line *lines = NULL;
	size_t count = 0;
	const bool is_read = read_lines(meter, &lines, &count);

	if (is_read && request->topdown)
		arrange_tree(lines, count, request->topdown);
	for (size_t i = 0; is_read && i < count; i++) {
		if (request->json)
			print_metric_json(out, &lines[i]);
		else if (!lines[i].level)
			print_metric_text(out, &lines[i].reading);
	}
	if (is_read && request->topdown && !request->json)
		print_tree(out, lines, count);
	while (count)
		free(lines[--count].reason);
	free(lines);
	return is_read;
}

void print_planned_metrics(FILE *out, const struct request *request, struct evcc_meter *meter)
{
	struct evcc_reading reading;

	for (size_t i = 0; !evcc_meter_read(meter, i, &reading); i++) {
		if (request->json) {
			write_json(out, "{\"metric\":%s,\"pmu\":%s,\"reason\":%s", reading.name,
				   reading.pmu, reading.is_countable ? NULL : reading.reason);
			if (reading.instance >= 0)
				fprintf(out, ",\"instance\":%d", reading.instance);
			fprintf(out, ",\"split\":%s}\n", reading.is_split ? "true" : "false");
			continue;
		}
		fputs("metric ", out);
		print_metric_name(out, &reading, true);
		if (reading.is_countable)
			fputs(reading.is_split ? ": split between groups\n" : "\n", out);
		else
			write_line(out, ": not counted: ", reading.reason);
	}
}
