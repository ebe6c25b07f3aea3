/* Opening the metrics that the command line names. */
#include "measures.h"

#include <stdlib.h>
#include <string.h>

/* CPUs have trees of different depths, so the levels that this one lacks are left out. */
static int open_levels(const struct request *request, const char **names, bool *optional,
		       unsigned flags, struct evcc_meter **meter)
{
	char levels[MOST_LEVELS][sizeof("TopdownL1")];
	size_t depth = request->topdown;
	struct evcc_options options = request->options;
	struct evcc_error error;
	int status;

	options.optional = optional;
	memset(optional, request->keeps_going, request->metric_count + 1);
	for (size_t i = 0; i < request->metric_count; i++)
		names[i] = request->metrics[i];
	for (size_t i = 0; i < depth; i++) {
		snprintf(levels[i], sizeof(levels[i]), "TopdownL%c", (char)('1' + i));
		names[request->metric_count + i] = levels[i];
	}
	do
		status = evcc_meter_open(evcc_tables(), names, request->metric_count + depth,
					 flags | EVCC_WITH_THRESHOLD, &options, meter, &error);
	while (status == EVCC_UNKNOWN_EVENT && depth-- > 1);
	if (status == EVCC_UNKNOWN_EVENT && !request->metric_count &&
	    error.cause == EVCC_CAUSE_SPEC)
		return say(EXIT_REFUSED,
			   "this CPU's tables have no top-down metrics (no group TopdownL1)");
	return status ? say_refusal(request, status, &error) : 0;
}

/* Neighbours with one reason share a line: without a PMU, a whole group has the same. */
static void say_reasons(struct evcc_meter *meter)
{
	struct evcc_reading reading;
	char reason[2048] = ""; /* a copy, since a reading's lasts only until the next read */
	char names[1024];
	size_t length = 0;

	for (size_t i = 0; !evcc_meter_read(meter, i, &reading); i++) {
		if (length && (strcmp(reason, reading.reason) != 0 ||
			       length + strlen(reading.name) + sizeof(", ") > sizeof(names))) {
			say(0, "%s: %s", names, reason);
			length = 0;
		}
		snprintf(reason, sizeof(reason), "%s", reading.reason);
		snprintf(names + length, sizeof(names) - length, "%s%s", length ? ", " : "",
			 reading.name);
		length = strlen(names);
	}
	if (length)
		say(0, "%s: %s", names, reason);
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
	say_reasons(meter);
	return EXIT_REFUSED;
}

int open_metrics(const struct request *request, unsigned flags, struct evcc_meter **meter)
{
	const size_t most = request->metric_count + MOST_LEVELS;
	const char **names;
	bool *optional;
	int status;

	if (!request->metric_count && !request->topdown)
		return 0;
	names = calloc(most, sizeof(*names));
	optional = calloc(most, sizeof(*optional));
	status = names && optional ? open_levels(request, names, optional, flags, meter)
				   : say(EXIT_TROUBLE, "out of memory");
	free(names);
	free(optional);
	if (status || flags || request->spec_count || request->keeps_going)
		return status;
	return refuse_if_none_counts(*meter);
}
