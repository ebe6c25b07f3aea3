/* Running a meter, and working out its metrics from the counts. */
#include "linux/metrics/meter.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#ifndef EVCC_WITHOUT_METRICS

int evcc_meter_start(struct evcc_meter *meter)
{
	return meter ? evcc_counters_start(meter->counters) : EVCC_BAD_ARGUMENT;
}

int evcc_meter_hold(struct evcc_meter *meter)
{
	if (!meter)
		return EVCC_BAD_ARGUMENT;
	meter->summed = NULL;
	return evcc_counters_hold(meter->counters);
}

/* Stopped counts do not change, so they are read once for all the metrics. */
int evcc_meter_stop(struct evcc_meter *meter)
{
	const int status = meter ? evcc_counters_stop(meter->counters) : EVCC_BAD_ARGUMENT;

	return status ? status : evcc_meter_hold(meter);
}

int evcc_meter_reset(struct evcc_meter *meter)
{
	return meter ? evcc_counters_reset(meter->counters) : EVCC_BAD_ARGUMENT;
}

const struct evcc_place *evcc_meter_place(const struct evcc_meter *meter, size_t index)
{
	return meter && meter->groups.count ? evcc_counters_place(meter->counters, index) : NULL;
}

static void take_count(struct evcc_meter *meter, const struct evcc_chosen *chosen,
		       const struct evcc_use *use, struct evcc_reading *reading)
{
	struct evcc_count *count = &meter->counts[use->spec];
	double share;

	if (!count->event)
		evcc_add_up(meter->counters, meter->summed, use->spec, count);
	/* The duration is the same in every place. */
	if (count->elsewhere && count->event->attr->config == EVCC_DURATION_TIME && use->is_time)
		evcc_add_up(meter->counters, &meter->counters->whole, use->spec, count);
	if (!count->never_ran && !count->event->sees_nothing)
		evcc_input_set(&chosen->source->evaluation, use->input,
			       (double)count->value / (use->is_time ? 1e9 : 1));
	if (!use->is_for_value)
		return;
	share = count->scaled ? (double)count->running / (double)count->enabled : !count->never_ran;
	reading->share = share < reading->share ? share : reading->share;
	reading->user_only |= count->event->user_only;
	reading->system_wide |= count->event->system_wide;
	reading->elsewhere |= count->elsewhere;
}

static const char *why_no_value(struct evcc_meter *meter, const struct evcc_chosen *chosen,
				const struct evcc_metric_value *value)
{
	for (const struct evcc_use *use = chosen->uses;
	     value->outcome == EVCC_METRIC_MISSING && use < chosen->uses + chosen->use_count;
	     use++) {
		if (use->input != value->missing)
			continue;
		if (meter->counts[use->spec].event->sees_nothing)
			return "it counts what happens in kernel mode, which needs root or "
			       "kernel.perf_event_paranoid=1";
		if (meter->counts[use->spec].elsewhere)
			return "its events are counted in other places";
		snprintf(meter->reason, sizeof(meter->reason), "%.200s never ran: %s",
			 meter->events[use->event].spec,
			 !meter->counts[use->spec].enabled ? "the target was idle"
			 : use->is_time                    ? "the process is gone"
							   : "it got no counter");
		return meter->reason;
	}
	return "its formula has no value for these counts, as after a division by zero";
}

static void work_out_reading(struct evcc_meter *meter, const struct evcc_chosen *chosen,
			     const struct evcc_place *place, struct evcc_reading *reading)
{
	struct evcc_source *source = chosen->source;
	struct evcc_evaluation *evaluation = &source->evaluation;
	struct evcc_metric_value value;

	if (source->cpus_input)
		evcc_input_set(evaluation, source->cpus_input - 1,
			       place && place->cpu_count ? place->cpu_count : source->cpus_online);
	reading->share = 1;
	for (size_t i = 0; i < chosen->use_count; i++)
		take_count(meter, chosen, &chosen->uses[i], reading);
	reading->has_value = evcc_metric_evaluate(evaluation, chosen->index,
						  meter->flags & EVCC_WITH_THRESHOLD, &value);
	reading->value = value.value;
	reading->has_verdict = value.has_verdict;
	reading->flagged = value.flagged;
	reading->reason = reading->has_value ? "" : why_no_value(meter, chosen, &value);
	/* The next metric may take these inputs from another group. */
	for (size_t i = 0; i < chosen->use_count; i++)
		evcc_input_clear(evaluation, chosen->uses[i].input);
}

/* Totals serve one metric after another, for as long as the counters are held. */
static int prepare_counts(struct evcc_meter *meter, const struct evcc_place *place)
{
	const struct evcc_counters *counters = meter->counters;
	const struct evcc_addends *addends =
		place ? &counters->of_place[place - counters->places] : &counters->whole;

	if (!counters->is_held || meter->summed != addends)
		memset(meter->counts, 0, meter->spec_count * sizeof(*meter->counts));
	meter->summed = addends;
	return counters->is_held ? 0 : evcc_renew_all(counters);
}

/* A null place is the whole target. */
static int read_metric(struct evcc_meter *meter, const struct evcc_place *place, size_t index,
		       struct evcc_reading *reading)
{
	const struct evcc_chosen *chosen;
	const struct evcc_source *source;

	if (!meter || !reading || index >= meter->chosen_count)
		return EVCC_BAD_ARGUMENT;
	chosen = &meter->chosen[index];
	source = chosen->source;
	*reading = (struct evcc_reading){
		.name = chosen->metric.name,
		.pmu = chosen->metric.pmu[0] || !source ? chosen->metric.pmu : source->pmu,
		.unit = chosen->metric.unit,
		.reason = chosen->reason ? chosen->reason : "nothing has been counted",
		.value = (double)NAN,
		.instance = chosen->instance,
		.is_countable = !chosen->reason,
		.is_split = chosen->is_split,
		.metric = &chosen->metric,
		.set = source ? &source->set : NULL,
	};
	if (!source || chosen->reason || meter->plan)
		return 0;
	if (prepare_counts(meter, place))
		return EVCC_SYSTEM;
	work_out_reading(meter, chosen, place, reading);
	return 0;
}

int evcc_meter_read(struct evcc_meter *meter, size_t index, struct evcc_reading *reading)
{
	return read_metric(meter, NULL, index, reading);
}

int evcc_meter_read_place(struct evcc_meter *meter, size_t place, size_t index,
			  struct evcc_reading *reading)
{
	const struct evcc_place *found = evcc_meter_place(meter, place);

	return found ? read_metric(meter, found, index, reading) : EVCC_BAD_ARGUMENT;
}

#endif
