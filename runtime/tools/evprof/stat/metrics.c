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
