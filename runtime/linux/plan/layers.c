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

static int add_event(struct evcc_search *search)
{
	struct evcc_plan *plan = search->plan;
	const struct evcc_spec *spec = &search->spec;
	const size_t first = plan->part_count;
	struct evcc_attempt lacking;
	int status;

	plan->wanted[search->index].first_part = first;
	evcc_spec_parse(plan->wanted[search->index].spec, &search->spec);
	search->head[0] = '\0';
	if (spec->pmu && spec->pmu_length < sizeof(search->head)) {
		memcpy(search->head, spec->pmu, spec->pmu_length);
		search->head[spec->pmu_length] = '\0';
	}
	/* The tables know IBS by its events' names, but only sysfs has all of its terms. */
	status =
		strncmp(search->head, "ibs_", 4) != 0 ? EVCC_ABSENT : evcc_add_parts_by_pmu(search);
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
	return status ? status : finish_parts(search);
}

int evcc_make_parts(struct evcc_plan *plan)
{
	struct evcc_search search;
	int status = 0;

	search.plan = plan;
	for (search.index = 0; !status && search.index < plan->spec_count; search.index++)
		status = add_event(&search);
	return status;
}
