#include "linux/plan/topdown.h"

#include <stdio.h>
#include <string.h>

static bool is_raw_on_intel(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return evcc_is_raw_on_core(part) && evcc_is_intel(plan);
}

bool evcc_is_slots(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return is_raw_on_intel(plan, part) && part->encoding.config == EVCC_SLOTS_CONFIG;
}

bool evcc_is_topdown(const struct evcc_plan *plan, const struct evcc_part *part)
{
	return is_raw_on_intel(plan, part) && evcc_is_topdown_config(part->encoding.config);
}

bool evcc_have_same_modes(const struct evcc_part *a, const struct evcc_part *b)
{
	return a->encoding.exclude_kernel == b->encoding.exclude_kernel &&
	       a->encoding.exclude_user == b->encoding.exclude_user &&
	       !((a->encoding.options ^ b->encoding.options) & EVCC_FILTER_OPTIONS);
}

int evcc_add_slots(struct evcc_plan *plan, size_t member)
{
	const struct evcc_part like = plan->parts[member];
	struct evcc_part *slots = evcc_add_part(plan, plan->spec_count, &like.encoding);

	if (!slots)
		return EVCC_SYSTEM;
	slots->encoding.config = EVCC_SLOTS_CONFIG;
	slots->encoding.name = slots->stem = "slots";
	slots->opened.pmu = like.opened.pmu;
	return 0;
}

/* A driver lists the shares that it has. It takes any other for an ordinary event 0. */
int evcc_check_topdown(const struct evcc_plan *plan, const struct evcc_part *part)
{
	const char *pmu =
		part->opened.pmu[0] ? part->opened.pmu : evcc_pmu_of_kind(plan, plan->kinds);
	const char *name = evcc_topdown_name(evcc_share_of(part));
	char file[48];
	char text[64];

	snprintf(file, sizeof(file), "events/%s", name);
	if (evcc_pmu_text(&plan->options, pmu, file, text, sizeof(text)) &&
	    evcc_pmu_text(&plan->options, pmu, "events/slots", text, sizeof(text)))
		return 0;
	evcc_fail(plan->error, EVCC_CAUSE_UNSUPPORTED, 0,
		  "level 2 came with Golden Cove, and a virtual machine often hides both levels",
		  "cannot open %.200s: the kernel's %s PMU has no %s under slots",
		  evcc_spec_text(plan, part), pmu, name);
	return EVCC_UNAVAILABLE;
}
