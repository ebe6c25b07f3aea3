/* Which events each metric needs, once the machine's facts have settled its branches. */
#include "linux/metrics/meter.h"

#include <string.h>

#ifndef EVCC_WITHOUT_METRICS

static int start_source(struct evcc_meter *meter, struct evcc_source *source)
{
	const size_t inputs = source->set.input_count;
	struct evcc_plan *plan = &meter->probe;
	struct evcc_cell *cells = evcc_keep(plan, source->set.cell_count * sizeof(*cells));

	source->unknown = (const char **)evcc_keep(plan, inputs * sizeof(*source->unknown));
	source->events = evcc_keep(plan, inputs * sizeof(*source->events));
	source->needed = evcc_keep(plan, inputs * sizeof(*source->needed));
	if (!cells || !source->unknown || !source->events || !source->needed)
		return EVCC_SYSTEM;
	return evcc_evaluation_start(&source->evaluation, &source->set, cells,
				     source->set.cell_count);
}

/* Mark what a metric needs in source->needed, for next_need to take. Returns how many. */
static size_t mark_needs(const struct evcc_chosen *chosen, unsigned flags)
{
	struct evcc_source *source = chosen->source;
	const bool *end = source->needed + source->set.input_count;

	/* Only a few of thousands are marked, so finding those beats clearing all. */
	for (bool *mark = source->needed; (mark = memchr(mark, true, (size_t)(end - mark)));)
		*mark = false;
	return evcc_metric_needs(&source->evaluation, chosen->index, flags, source->needed);
}

/* Move *index to the next marked input, from where it is. False if there is none. */
static bool next_need(const struct evcc_source *source, size_t *index, struct evcc_input *input)
{
	const bool *next = memchr(source->needed + *index, true, source->set.input_count - *index);

	*index = next ? (size_t)(next - source->needed) : 0;
	return next && evcc_input_at(&source->set, *index, input);
}

static int ask_about_event(struct evcc_meter *meter, const struct evcc_chosen *chosen, size_t index,
			   enum evcc_input_kind kind)
{
	struct evcc_source *source = chosen->source;
	const struct evcc_needed *event;
	size_t found;
	const int status = evcc_probe_event(meter, chosen, index, &found);

	if (status)
		return status;
	event = &meter->events[found];
	if (kind == EVCC_INPUT_HAS_EVENT)
		evcc_input_set(&source->evaluation, index, !event->refusal);
	else if (event->refusal)
		source->unknown[index] = event->refusal;
	else
		evcc_input_set(&source->evaluation, index, (double)event->part_count);
	return 0;
}

static bool measures_whole_machine(const struct evcc_plan *plan)
{
	return evcc_targets_cpus(plan) && !plan->cgroup &&
	       (!plan->options.cpus || evcc_first_cpu_where(plan->online, plan->chosen, false) < 0);
}

/* A formula divides a sum over boxes by these. */
static bool is_size_of_machine(const struct evcc_input *input)
{
	return input->kind == EVCC_INPUT_LITERAL &&
	       evcc_find_word("#num_packages #num_dies #num_cores", input->text,
			      strlen(input->text), NULL) >= 0;
}

/* Whether each place holds all that its boxes count for. */
static bool keeps_packages_whole(const struct evcc_plan *plan)
{
	return plan->options.split == EVCC_WHOLE || plan->options.split == EVCC_BY_SOCKET;
}

/* Turn a size of the machine into that of a place. Returns why there is none, or null. */
static const char *fit_size_to_place(const struct evcc_plan *plan, double *value)
{
	double packages = 1;

	if (plan->options.cpus && !plan->cgroup && !measures_whole_machine(plan))
		return "the whole system (-a)";
	if (!keeps_packages_whole(plan))
		return "the counts of whole sockets";
	if (plan->options.split == EVCC_BY_SOCKET &&
	    (!evcc_literal_of(plan, plan->kinds, "#num_packages", &packages) || packages < 1 ||
	     (uint64_t)*value % (uint64_t)packages))
		return "sockets of one size";
	*value /= packages;
	return NULL;
}

/* Give an input that is not counted its value, or else the reason why it has none. */
static int settle_input(struct evcc_meter *meter, const struct evcc_chosen *chosen, size_t index,
			const struct evcc_input *input)
{
	struct evcc_source *source = chosen->source;
	const struct evcc_kind *kind = source->kind ? source->kind : meter->probe.kinds;
	const bool is_id = input->kind == EVCC_INPUT_CPUID;
	const char *lacking;
	double value;

	if (input->kind == EVCC_INPUT_HAS_EVENT || input->kind == EVCC_INPUT_SOURCE_COUNT)
		return ask_about_event(meter, chosen, index, input->kind);
	if (input->kind == EVCC_INPUT_LATENCY) {
		source->unknown[index] = evcc_meter_text(
			meter, "it needs the retirement latency of %s, which only sampling gives",
			input->text);
	} else if (!(is_id ? evcc_cpu_has_id : evcc_literal_of)(&meter->probe, kind, input->text,
								&value)) {
		source->unknown[index] =
			evcc_meter_text(meter, "the machine does not say %s %s",
					is_id ? "whether its CPU is" : "the value of", input->text);
	} else if (is_size_of_machine(input) &&
		   (lacking = fit_size_to_place(&meter->probe, &value))) {
		source->unknown[index] =
			evcc_meter_text(meter, "it uses %s, so it needs %s", input->text, lacking);
	} else {
		evcc_input_set(&source->evaluation, index, value);
		if (!strcmp(input->text, "#num_cpus_online")) {
			source->cpus_input = index + 1;
			source->cpus_online = value;
		}
		return 0;
	}
	return source->unknown[index] ? 0 : EVCC_SYSTEM;
}

static int settle_facts(struct evcc_meter *meter, const struct evcc_chosen *chosen)
{
	struct evcc_input input;
	int status = 0;

	mark_needs(chosen, meter->flags & EVCC_WITH_THRESHOLD);
	for (size_t i = 0; !status && next_need(chosen->source, &i, &input); i++) {
		if (input.kind != EVCC_INPUT_EVENT && input.kind != EVCC_INPUT_TIME &&
		    !chosen->source->unknown[i])
			status = settle_input(meter, chosen, i, &input);
	}
	return status;
}

/*
 * Why a metric's counts cannot be had for one and the same scope; or null. A box counts for every
 * task, so its ratio to a count of some tasks or CPUs means nothing.
 */
static const char *check_scopes(const struct evcc_meter *meter, const struct evcc_chosen *chosen)
{
	const struct evcc_plan *plan = &meter->probe;
	bool has_box = false;
	bool has_target = false;
	bool has_task_time = false;

	for (const struct evcc_use *use = chosen->uses; use < chosen->uses + chosen->use_count;
	     use++) {
		const struct evcc_needed *event = &meter->events[use->event];
		const struct evcc_part *part = &plan->parts[event->first_part];

		if (!use->is_for_value || !event->part_count)
			continue;
		has_box |= part->cpumask != NULL;
		has_target |= !part->cpumask && !use->is_time;
		has_task_time |= use->is_time && part->encoding.config != EVCC_DURATION_TIME;
	}
	if (has_box && has_target && !measures_whole_machine(plan))
		return "it relates counts of whole packages to those of the target, so it needs "
		       "the whole system (-a)";
	if (has_box &&
	    (has_target ? !keeps_packages_whole(plan) : plan->options.split == EVCC_BY_THREAD))
		return "it uses counts of whole packages, so it cannot be split so finely";
	if (has_task_time && plan->options.split)
		return "it uses user_time or system_time, which cannot be split";
	return NULL;
}

static int find_uses(struct evcc_meter *meter, struct evcc_chosen *chosen)
{
	const struct evcc_source *source = chosen->source;
	const size_t most = mark_needs(chosen, meter->flags & EVCC_WITH_THRESHOLD);
	struct evcc_input input;
	int status = 0;

	chosen->uses = evcc_keep(&meter->probe, most * sizeof(*chosen->uses));
	if (!chosen->uses)
		return EVCC_SYSTEM;
	for (size_t i = 0; !status && next_need(source, &i, &input); i++) {
		struct evcc_use *use = &chosen->uses[chosen->use_count];

		if (source->unknown[i])
			continue;
		chosen->use_count++;
		use->input = i;
		use->is_time = input.kind == EVCC_INPUT_TIME;
		status = evcc_probe_event(meter, chosen, i, &use->event);
	}
	mark_needs(chosen, 0);
	for (size_t i = 0; i < chosen->use_count; i++)
		chosen->uses[i].is_for_value = source->needed[chosen->uses[i].input];
	for (size_t i = 0; !chosen->reason && next_need(source, &i, &input); i++)
		chosen->reason = source->unknown[i];
	if (!status && !chosen->reason)
		chosen->reason = check_scopes(meter, chosen);
	return status;
}

int evcc_find_needs(struct evcc_meter *meter)
{
	int status = 0;

	for (size_t i = 0; !status && i < meter->chosen_count; i++) {
		struct evcc_chosen *chosen = &meter->chosen[i];

		if (chosen->reason) {
			/* Loops add to this pointer, which C does not allow for a null one. */
			chosen->uses = evcc_keep(&meter->probe, 0);
			status = chosen->uses ? 0 : EVCC_SYSTEM;
			continue;
		}
		if (!chosen->source->needed)
			status = start_source(meter, chosen->source);
		if (!status)
			status = settle_facts(meter, chosen);
		if (!status)
			status = find_uses(meter, chosen);
	}
	return status;
}

static void drop_refused_uses(const struct evcc_meter *meter, struct evcc_chosen *chosen)
{
	bool keeps_threshold = true;
	size_t kept = 0;

	for (size_t i = 0; i < chosen->use_count; i++) {
		const char *refusal = meter->events[chosen->uses[i].event].refusal;

		keeps_threshold &= !refusal;
		if (chosen->uses[i].is_for_value && !chosen->reason)
			chosen->reason = refusal;
	}
	for (size_t i = 0; !chosen->reason && i < chosen->use_count; i++) {
		if (keeps_threshold || chosen->uses[i].is_for_value)
			chosen->uses[kept++] = chosen->uses[i];
	}
	chosen->use_count = kept;
}

void evcc_drop_refused(struct evcc_meter *meter)
{
	for (size_t i = 0; i < meter->chosen_count; i++)
		drop_refused_uses(meter, &meter->chosen[i]);
}

#endif
