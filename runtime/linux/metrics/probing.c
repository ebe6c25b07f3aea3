/* Finding what an input's spec means on this machine, and whether that is already counted. */
#include "core/dialects/dialects.h"
#include "linux/metrics/meter.h"
#include "linux/plan/steps.h"
#include "linux/plan/topdown.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#ifndef EVCC_WITHOUT_METRICS

/* A core's own code has the raw type if a table gave it, and its PMU's if sysfs did. */
static uint32_t plain_type(const struct evcc_part *part)
{
	return part->encoding.type == EVCC_NO_TYPE ? PERF_TYPE_RAW : part->encoding.type;
}

static bool count_the_same(const struct evcc_part *a, const struct evcc_part *b)
{
	const struct evcc_encoding *x = &a->encoding;
	const struct evcc_encoding *y = &b->encoding;

	return x->config == y->config && x->config1 == y->config1 && x->config2 == y->config2 &&
	       a->config3 == b->config3 && plain_type(a) == plain_type(b) &&
	       x->exclude_kernel == y->exclude_kernel && x->exclude_user == y->exclude_user &&
	       x->options == y->options && a->is_level == b->is_level && a->kept_to == b->kept_to &&
	       (a->cpumask || a->is_per_package == b->is_per_package);
}

static bool are_on_one_pmu(const struct evcc_part *a, const struct evcc_part *b)
{
	return a->is_outside_cores == b->is_outside_cores && !strcmp(a->opened.pmu, b->opened.pmu);
}

static bool all_parts(const struct evcc_meter *meter, const struct evcc_needed *a,
		      const struct evcc_needed *b,
		      bool (*agree)(const struct evcc_part *a, const struct evcc_part *b))
{
	const struct evcc_part *parts = meter->probe.parts;
	size_t i = 0;

	if (a->part_count != b->part_count || a->takes_counter != b->takes_counter)
		return false;
	while (i < a->part_count && agree(&parts[a->first_part + i], &parts[b->first_part + i]))
		i++;
	return i && i == a->part_count;
}

/* The kernel's own events and a PMU such as msr have no counters to run out of. */
static bool competes_for_counter(const struct evcc_part *part)
{
	return part->is_outside_cores ? part->cpumask != NULL : evcc_needs_core_counter(part);
}

/* Add the spec's parts to those of the probe, as if it were the only one. */
static int resolve_needed(struct evcc_meter *meter, struct evcc_needed *event)
{
	struct evcc_plan *plan = &meter->probe;
	int status;

	event->first_part = plan->part_count;
	plan->spec_count = 0;
	status = evcc_split_groups(plan, &event->spec, 1);
	if (!status)
		status = evcc_make_parts(plan);
	if (status)
		plan->part_count = event->first_part;
	event->part_count = plan->part_count - event->first_part;
	if (!status) {
		event->takes_counter = competes_for_counter(&plan->parts[event->first_part]);
		event->is_topdown = evcc_belongs_to_slots(plan, &plan->parts[event->first_part]);
		return 0;
	}
	/* These say nothing of the event, so has_event must not take them for its absence. */
	if (meter->error.number == ENOMEM || meter->error.cause == EVCC_CAUSE_TOO_MANY_FILES)
		return status;
	event->refusal = evcc_meter_text(meter, "%s", meter->error.message);
	return event->refusal ? 0 : EVCC_SYSTEM;
}

/* Each of Arm's clusters has its own formulas, so NAME:u has to become CLUSTER/NAME/u. */
static int keep_to_cluster(struct evcc_meter *meter, const char *pmu, struct evcc_needed *event)
{
	const char *spec = event->spec;
	const int length = (int)strcspn(spec, ":/");
	const char *rest = spec + length + (spec[length] != '\0');

	if (!event->takes_counter || meter->probe.parts[event->first_part].is_outside_cores)
		return 0;
	meter->probe.part_count = event->first_part;
	/* A spec that names a PMU is for that cluster, which had better be this one. */
	if (spec[length] == '/' && evcc_is_arm_core_pmu(spec, length)) {
		const bool is_own = event->part_count == 1 &&
				    !strcmp(meter->probe.parts[event->first_part].opened.pmu, pmu);

		event->part_count = is_own;
		meter->probe.part_count += is_own;
		event->refusal = is_own ? NULL
					: evcc_meter_text(meter, "%s is not an event of %s alone",
							  spec, pmu);
		return is_own || event->refusal ? 0 : EVCC_SYSTEM;
	}
	event->spec = evcc_meter_text(meter, "%s/%.*s%c%s", pmu, length, spec,
				      spec[length] == '/' ? ',' : '/', rest);
	return event->spec ? resolve_needed(meter, event) : EVCC_SYSTEM;
}

static size_t *bucket_for(struct evcc_meter *meter, const struct evcc_needed *event)
{
	const struct evcc_encoding *encoding =
		event->part_count ? &meter->probe.parts[event->first_part].encoding : NULL;
	const uint64_t key = encoding ? encoding->config + encoding->config1 : 0;

	return &meter->last_alike[key * UINT64_C(0x9e3779b97f4a7c15) >> 56];
}

/* Give the index of an event that counts the same, or else add this one. */
static int add_needed(struct evcc_meter *meter, struct evcc_needed *event, size_t *index)
{
	size_t *bucket = bucket_for(meter, event);
	size_t home = meter->last_home;

	while (home && !all_parts(meter, event, &meter->events[home - 1], are_on_one_pmu))
		home = meter->events[home - 1].earlier_home;
	for (size_t other = home ? *bucket : 0; other;
	     other = meter->events[other - 1].earlier_alike) {
		*index = other - 1;
		if (meter->events[*index].home == home - 1 &&
		    all_parts(meter, event, &meter->events[*index], count_the_same)) {
			meter->probe.part_count = event->first_part;
			return 0;
		}
	}
	meter->events = evcc_meter_grow(meter, meter->events, meter->event_count,
					&meter->event_capacity, sizeof(*event));
	if (!meter->events)
		return EVCC_SYSTEM;
	*index = meter->event_count++;
	event->home = home ? home - 1 : *index;
	event->earlier_home = meter->last_home;
	event->earlier_alike = *bucket;
	meter->events[*index] = *event;
	if (event->part_count) {
		*bucket = *index + 1;
		meter->last_home = home ? meter->last_home : *index + 1;
	}
	return 0;
}

static const char *fill_in_repeat(struct evcc_meter *meter, const char *spec, int instance)
{
	const char *mark;

	while (spec && instance >= 0 && (mark = strchr(spec, '?')))
		spec = evcc_meter_text(meter, "%.*s%d%s", (int)(mark - spec), spec, instance,
				       mark + 1);
	return spec;
}

int evcc_probe_event(struct evcc_meter *meter, const struct evcc_chosen *chosen, size_t input,
		     size_t *event)
{
	struct evcc_source *source = chosen->source;
	struct evcc_needed needed = {0};
	struct evcc_input described;
	int status;

	evcc_input_at(&source->set, input, &described);
	if (source->events[input]) {
		*event = source->events[input] - 1;
		return 0;
	}
	needed.spec = fill_in_repeat(meter, described.text, chosen->instance);
	status = needed.spec ? resolve_needed(meter, &needed) : EVCC_SYSTEM;
	if (!status && source->pmu[0])
		status = keep_to_cluster(meter, source->pmu, &needed);
	if (!status)
		status = add_needed(meter, &needed, event);
	if (!status && !strchr(described.text, '?'))
		source->events[input] = *event + 1;
	return status;
}

#endif
