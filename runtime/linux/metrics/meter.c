/* Opening and closing metrics. */
#include "linux/metrics/meter.h"
#include "linux/plan/plan.h"
#include "linux/plan/steps.h"

#include <stdlib.h>
#include <string.h>

#ifndef EVCC_WITHOUT_METRICS

/* A spec that every machine has, and that opens nothing. */
#define IDLE_SPEC "duration_time"

static int open_or_plan(struct evcc_meter *meter, const char *const *specs, size_t count)
{
	const struct evcc_plan *probe = &meter->probe;

	if (meter->flags & EVCC_PLAN_ONLY)
		return evcc_plan_make(probe->db, specs, count, EVCC_COUNTING, &probe->options,
				      &meter->plan, &meter->error);
	return evcc_counters_open(probe->db, specs, count, &probe->options, &meter->counters,
				  &meter->error);
}

static void close_opened(struct evcc_meter *meter)
{
	evcc_counters_close(meter->counters);
	evcc_plan_free(meter->plan);
	meter->counters = NULL;
	meter->plan = NULL;
}

static int open_groups(struct evcc_meter *meter)
{
	const char **specs;
	int status;

	evcc_drop_refused(meter);
	status = evcc_pack_events(meter);
	specs = status ? NULL : evcc_write_groups(meter);
	if (!specs || evcc_bind_uses(meter))
		return EVCC_SYSTEM;
	meter->counts = evcc_keep(&meter->probe, meter->spec_count * sizeof(*meter->counts));
	if (!meter->counts)
		return EVCC_SYSTEM;
	if (!meter->groups.count)
		specs[0] = IDLE_SPEC;
	return open_or_plan(meter, specs, meter->groups.count ? meter->groups.count : 1);
}

/*
 * Returns how many more are refused now. Optional specs would not do: the planner skips a group as
 * a whole, while here the other events of a group are packed anew.
 */
static size_t try_each_event_alone(struct evcc_meter *meter)
{
	const struct evcc_error *error = &meter->error;
	size_t count = 0;

	for (size_t i = 0; i < meter->event_count; i++) {
		struct evcc_needed *event = &meter->events[i];

		if (event->refusal)
			continue;
		if (open_or_plan(meter, &event->spec, 1) && evcc_may_be_one_events_fault(error))
			event->refusal =
				evcc_meter_text(meter, "%s%s%s", error->message,
						error->remedy[0] ? "; " : "", error->remedy);
		count += event->refusal != NULL;
		close_opened(meter);
	}
	return count;
}

static int open_what_works(struct evcc_meter *meter)
{
	int status = open_groups(meter);

	if (!status || !evcc_may_be_one_events_fault(&meter->error))
		return status;
	if (try_each_event_alone(meter)) {
		status = open_groups(meter);
		if (!status || !evcc_may_be_one_events_fault(&meter->error))
			return status;
	}
	/* A weak group cannot shed a top-down event, which needs slots, so give each its own. */
	meter->forms_no_groups = true;
	return open_groups(meter);
}

static void learn_limits(struct evcc_meter *meter)
{
	const struct evcc_plan *probe = &meter->probe;
	double smt;

	meter->has_watchdog = evcc_sysctl(&probe->options, "nmi_watchdog", 0) != 0;
	meter->has_smt = !evcc_literal_of(probe, probe->kinds, "#smt_on", &smt) || smt > 0;
	meter->has_half_the_counters = evcc_has_half_the_counters(probe);
}

static int open_meter(struct evcc_meter *meter, const struct evcc_db *db, const char *const *names,
		      size_t count, const struct evcc_options *options)
{
	const char *const idle = IDLE_SPEC;
	int status;

	if (meter->flags & ~(unsigned)(EVCC_WITH_THRESHOLD | EVCC_PLAN_ONLY))
		return evcc_fail(&meter->error, EVCC_CAUSE_ARGUMENT, 0, "",
				 "the flags are EVCC_WITH_THRESHOLD and EVCC_PLAN_ONLY");
	for (size_t i = 0; i < count || !i; i++) {
		if (!names || !count || !names[i])
			return evcc_fail(&meter->error, EVCC_CAUSE_ARGUMENT, 0, "",
					 "name %zu is missing", i);
	}
	/* This checks the options and finds the machine. */
	status = evcc_plan_and_open(&meter->probe, db, &idle, 1, options, NULL, &meter->error);
	meter->probe.error = &meter->error;
	if (!status)
		status = evcc_choose_metrics(meter, names, count);
	meter->probe.options.optional = NULL; /* it was about the names */
	if (!status)
		status = evcc_find_needs(meter);
	if (status)
		return status;
	learn_limits(meter);
	return open_what_works(meter);
}

int evcc_meter_open(const struct evcc_db *db, const char *const *names, size_t count,
		    unsigned flags, const struct evcc_options *options, struct evcc_meter **meter,
		    struct evcc_error *error)
{
	int status;

	if (!meter)
		return evcc_fail(error, EVCC_CAUSE_ARGUMENT, 0, "",
				 "there is no place for the handle");
	*meter = calloc(1, sizeof(**meter));
	if (!*meter)
		return evcc_fail_to(error, "allocate memory");
	(*meter)->flags = flags;
	status = open_meter(*meter, db, names, count, options);
	evcc_hand_over(error, &(*meter)->error, status);
	if (status) {
		evcc_meter_close(*meter);
		*meter = NULL;
	}
	return status;
}

const struct evcc_opened *evcc_meter_event(const struct evcc_meter *meter, size_t index)
{
	if (!meter || !meter->groups.count)
		return NULL;
	return meter->plan ? evcc_plan_event(meter->plan, index)
			   : evcc_counters_event(meter->counters, index);
}

void evcc_meter_close(struct evcc_meter *meter)
{
	if (!meter)
		return;
	close_opened(meter);
	evcc_plan_release(&meter->probe);
	free(meter);
}

#endif
