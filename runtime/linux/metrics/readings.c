/* Running a meter, and working out its metrics from the counts. */
#include "linux/metrics/meter.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#ifndef EVCC_WITHOUT_METRICS

static void forget_counts(struct evcc_meter *meter)
{
	memset(meter->counts, 0, meter->spec_count * sizeof(*meter->counts));
}

int evcc_meter_start(struct evcc_meter *meter)
{
	if (!meter)
		return EVCC_BAD_ARGUMENT;
	meter->is_stopped = false;
	return evcc_counters_start(meter->counters);
}

int evcc_meter_stop(struct evcc_meter *meter)
{
	int status;

	if (!meter)
		return EVCC_BAD_ARGUMENT;
	status = evcc_counters_stop(meter->counters);
	meter->is_stopped = !status;
	forget_counts(meter);
	return status;
}

int evcc_meter_reset(struct evcc_meter *meter)
{
	if (!meter)
		return EVCC_BAD_ARGUMENT;
	forget_counts(meter);
	return evcc_counters_reset(meter->counters);
}

/* These happen only in the kernel, so to count them in user mode gives a certain 0. */
static bool is_blind(const struct evcc_count *count)
{
	const struct perf_event_attr *attr = count->event->attr;

	return count->event->user_only && attr->type == PERF_TYPE_SOFTWARE &&
	       (attr->config == PERF_COUNT_SW_CONTEXT_SWITCHES ||
		attr->config == PERF_COUNT_SW_CPU_MIGRATIONS);
}

static int take_count(struct evcc_meter *meter, const struct evcc_chosen *chosen,
		      const struct evcc_use *use, struct evcc_reading *reading)
{
	struct evcc_count *count = &meter->counts[use->spec];
	const int status = meter->is_stopped && count->event
				   ? 0
				   : evcc_counters_read(meter->counters, use->spec, count);
	double share;

	if (status)
		return status;
	if (!count->never_ran && !is_blind(count))
		evcc_input_set(&chosen->source->evaluation, use->input,
			       (double)count->value / (use->is_time ? 1e9 : 1));
	if (!use->is_for_value)
		return 0;
	share = count->never_ran ? 0 : (double)count->running / (double)count->enabled;
	reading->share = share < reading->share ? share : reading->share;
	reading->user_only |= count->event->user_only;
	reading->system_wide |= count->event->system_wide;
	return 0;
}

static const char *why_no_value(struct evcc_meter *meter, const struct evcc_chosen *chosen,
				const struct evcc_metric_value *value)
{
	for (const struct evcc_use *use = chosen->uses;
	     value->outcome == EVCC_METRIC_MISSING && use < chosen->uses + chosen->use_count;
	     use++) {
		if (use->input != value->missing)
			continue;
		if (is_blind(&meter->counts[use->spec]))
			return "it counts what happens in kernel mode, which needs root or "
			       "kernel.perf_event_paranoid=1";
		snprintf(meter->reason, sizeof(meter->reason), "%.200s never ran: %s",
			 meter->events[use->event].spec,
			 !meter->counts[use->spec].enabled ? "the target was idle"
			 : use->is_time                    ? "the process is gone"
							   : "it got no counter");
		return meter->reason;
	}
	return "its formula has no value for these counts, as after a division by zero";
}

static int work_out_reading(struct evcc_meter *meter, const struct evcc_chosen *chosen,
			    struct evcc_reading *reading)
{
	struct evcc_evaluation *evaluation = &chosen->source->evaluation;
	struct evcc_metric_value value;
	int status = 0;

	reading->share = 1;
	for (size_t i = 0; !status && i < chosen->use_count; i++)
		status = take_count(meter, chosen, &chosen->uses[i], reading);
	if (!status) {
		reading->has_value = evcc_metric_evaluate(
			evaluation, chosen->index, meter->flags & EVCC_WITH_THRESHOLD, &value);
		reading->value = value.value;
		reading->has_verdict = value.has_verdict;
		reading->flagged = value.flagged;
		reading->reason = reading->has_value ? "" : why_no_value(meter, chosen, &value);
	}
	/* The next metric may take these inputs from another group. */
	for (size_t i = 0; i < chosen->use_count; i++)
		evcc_input_clear(evaluation, chosen->uses[i].input);
	return status;
}

int evcc_meter_read(struct evcc_meter *meter, size_t index, struct evcc_reading *reading)
{
	const struct evcc_chosen *chosen;

	if (!meter || !reading || index >= meter->chosen_count)
		return EVCC_BAD_ARGUMENT;
	chosen = &meter->chosen[index];
	*reading = (struct evcc_reading){
		.name = chosen->metric.name,
		.pmu = chosen->metric.pmu[0] ? chosen->metric.pmu : chosen->source->pmu,
		.unit = chosen->metric.unit,
		.reason = chosen->reason ? chosen->reason : "nothing has been counted",
		.value = (double)NAN,
		.instance = chosen->instance,
		.is_countable = !chosen->reason,
		.is_split = chosen->is_split,
		.metric = &chosen->metric,
		.set = &chosen->source->set,
	};
	return chosen->reason || meter->plan ? 0 : work_out_reading(meter, chosen, reading);
}

#endif
