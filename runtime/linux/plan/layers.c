/* Finding what each event means on this machine, layer by layer. */
#include "linux/plan/layers.h"
#include "linux/plan/steps.h"

#include <string.h>

/* What the parts of one event have in common. */
static int finish_parts(struct evcc_search *search)
{
	struct evcc_plan *plan = search->plan;
	const struct evcc_part *first = &plan->parts[plan->wanted[search->index].first_part];

	for (const struct evcc_part *part = first; part < plan->parts + plan->part_count; part++) {
		if (part->opened.scale < first->opened.scale ||
		    part->opened.scale > first->opened.scale ||
		    strcmp(part->opened.unit, first->opened.unit) != 0 ||
		    !part->cpumask != !first->cpumask)
			return evcc_refuse_event(
				plan, search->index, EVCC_AMBIGUOUS,
				"name one of them, as in PMU/NAME/",
				"%s and %s measure it differently, so it has no total",
				first->encoding.pmu, part->encoding.pmu);
	}
	if (plan->sampling && (first->cpumask || evcc_part_is_tool(first)))
		return evcc_refuse_event(
			plan, search->index, EVCC_BAD_SPEC, "count it instead",
			"it belongs to no task or instruction, so it cannot be sampled");
	evcc_drop_far_boxes(plan, plan->wanted[search->index].first_part);
	return evcc_choose_stems(search);
}

/* The term goes between the slashes if there are any, and before the modifiers of a group. */
static void add_period_term(struct evcc_spec *spec, uint64_t period)
{
	const size_t at = spec->pmu ? spec->inner_count++ : spec->count - spec->group_count;
	struct evcc_spec_term term;

	evcc_spec_add(spec, "period", EVCC_DECIMAL, period);
	if (spec->is_cut)
		return;
	term = spec->terms[spec->count - 1];
	memmove(&spec->terms[at + 1], &spec->terms[at], (spec->count - 1 - at) * sizeof(term));
	spec->terms[at] = term;
}

/* `period`, unless 0, is added to the spec. */
static int add_event(struct evcc_search *search, uint64_t period)
{
	struct evcc_plan *plan = search->plan;
	const struct evcc_spec *spec = &search->spec;
	const size_t first = plan->part_count;
	struct evcc_attempt lacking;
	int status;

	plan->wanted[search->index].first_part = first;
	evcc_spec_parse(plan->wanted[search->index].spec, &search->spec);
	if (period)
		add_period_term(&search->spec, period);
	search->head[0] = '\0';
	if (spec->pmu && spec->pmu_length < sizeof(search->head)) {
		memcpy(search->head, spec->pmu, spec->pmu_length);
		search->head[spec->pmu_length] = '\0';
	}
	/* The tables know IBS by its events' names, but only sysfs has all of its terms. */
	status = evcc_ibs_unit_of(spec) ? evcc_add_parts_by_pmu(search) : EVCC_ABSENT;
	if (status == EVCC_ABSENT)
		status = evcc_add_core_parts(search, &lacking);
	if (status == EVCC_ABSENT && evcc_is_probe_pmu(spec))
		return evcc_refuse_attempt(search, &lacking);
	if (!status && evcc_is_generic(plan->parts[first].encoding.given))
		status = evcc_find_pmu_by_type(search, &plan->parts[first]);
	if (status == EVCC_ABSENT && search->head[0])
		status = evcc_add_parts_by_pmu(search);
	if (status == EVCC_ABSENT && !spec->model)
		status = evcc_add_parts_by_name(search);
	if (status == EVCC_ABSENT)
		return evcc_refuse_attempt(search, &lacking);
	if (period) /* labels come from what was typed */
		evcc_spec_parse(plan->wanted[search->index].spec, &search->spec);
	return status ? status : finish_parts(search);
}

/* Only a table can tell whether a spec has a count, and it is for the table to check the period. */
static int add_event_with_period(struct evcc_search *search)
{
	struct evcc_plan *plan = search->plan;
	const size_t first = plan->part_count;
	const int status = add_event(search, 0);

	if (status || !plan->sampling || !plan->options.period ||
	    plan->parts[first].encoding.period_given || plan->parts[first].encoding.frequency)
		return status;
	plan->part_count = first;
	return add_event(search, plan->options.period);
}

/* A skipped event keeps its index, with a part that opens nothing. */
static int add_skipped(struct evcc_plan *plan, size_t index)
{
	struct evcc_wanted *wanted = &plan->wanted[index];
	const struct evcc_encoding nothing = {.type = EVCC_TYPE_TOOL, .name = "", .pmu = ""};
	struct evcc_part *part;

	wanted->first_part = plan->part_count;
	part = evcc_add_part(plan, index, &nothing);
	if (!part)
		return EVCC_SYSTEM;
	part->stem = wanted->text[0] ? wanted->text : "?";
	part->opened.unit = "";
	part->opened.refusal = wanted->refusal;
	return 0;
}

int evcc_make_parts(struct evcc_plan *plan)
{
	struct evcc_search search;
	int status = 0;

	search.plan = plan;
	for (search.index = 0; !status && search.index < plan->spec_count; search.index++)
		status = plan->wanted[search.index].refusal ? add_skipped(plan, search.index)
							    : add_event_with_period(&search);
	return status;
}
