/* Asking the planner, and refusing a plan that one attr cannot carry out. */
#include "core/schemes/scheme.h"
#include "linux/attr/attr.h"
#include "linux/plan/plan.h"

#include <stdio.h>
#include <stdlib.h>

static int refuse_several_parts(const struct evcc_plan *plan, const char *call)
{
	const struct evcc_part *first = plan->parts;
	char remedy[sizeof(plan->error->remedy)];

	snprintf(remedy, sizeof(remedy), "%s opens them all; or name one, as in %.64s/NAME/", call,
		 first->opened.pmu);
	return evcc_refuse_event(plan, 0, first->is_outside_cores ? EVCC_AMBIGUOUS : EVCC_HYBRID,
				 remedy,
				 "it needs a descriptor for each %s, such as %s and %s, so use %s",
				 first->is_outside_cores ? "box" : "kind of core",
				 first[0].opened.pmu, first[1].opened.pmu, call);
}

static int check_one_attr(const struct evcc_plan *plan, const char *spec)
{
	const char *call = plan->sampling ? "evcc_sampler_open" : "evcc_counters_open";
	const struct evcc_part *part = plan->parts;

	if (plan->spec_count > 1) {
		evcc_fail(plan->error, EVCC_CAUSE_SPEC, 0, "or ask for each event by itself",
			  "%.200s: a group needs a descriptor for each event, so use %s", spec,
			  call);
		return EVCC_BAD_SPEC;
	}
	if (plan->part_count > 1 && part[1].role == EVCC_ASKED_FOR)
		return refuse_several_parts(plan, call);
	if (part->opened.leader)
		return evcc_refuse_event(plan, 0, EVCC_BAD_SPEC, "",
					 "it needs a second descriptor, for the slots that must "
					 "lead it, so use %s",
					 call);
	if (evcc_part_is_tool(part))
		return evcc_refuse_event(plan, 0, EVCC_NO_PERF_CONFIG, "",
					 "it is a time that the library measures by itself, so use "
					 "%s",
					 call);
	if (evcc_part_is_ibs(part) && !evcc_takes_every_ibs_sample(part->encoding.code))
		return evcc_refuse_event(plan, 0, EVCC_NO_PERF_CONFIG, "",
					 "the library picks it out from all of IBS's samples, so "
					 "use %s",
					 call);
	return 0;
}

int evcc_answer_by_plan(const struct evcc_host *host, const char *spec, unsigned form,
			struct evcc_answer *answer, bool *lasts, struct evcc_error *error)
{
	struct evcc_plan *plan = malloc(sizeof(*plan));
	struct evcc_error own;
	int status;

	if (!plan)
		return evcc_fail_to(error, "allocate memory");
	*plan = host->plan;
	plan->sampling = !(form & EVCC_COUNTING);
	status = evcc_plan_and_open(plan, host->db, &spec, 1, NULL, NULL, &own);
	plan->error = &own;
	if (!status)
		status = check_one_attr(plan, spec);
	if (!status) {
		const struct evcc_part *part = plan->parts;

		answer->encoding = part->encoding;
		answer->encoding.type = part->attr.type;
		answer->encoding.config = part->attr.config;
		answer->config3 = part->config3;
		/* Outside the cores, a driver that is loaded again gets another type. */
		*lasts = !part->is_outside_cores;
	}
	evcc_plan_release(plan);
	free(plan);
	return evcc_hand_over(error, &own, status);
}
