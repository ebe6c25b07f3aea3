/* The events that the library opens for its own ends. */
#include "linux/plan/layers.h"
#include "linux/plan/steps.h"

#include <string.h>

static struct evcc_part *add_own_part(struct evcc_plan *plan, const struct evcc_kind *kind,
				      const char *text)
{
	struct evcc_attempt attempt;
	struct evcc_spec spec;

	evcc_spec_parse(text, &spec);
	evcc_try_kernel_table(plan, kind, &spec, &attempt);
	return evcc_add_part(plan, plan->spec_count, &attempt.encoding);
}

/* The kernel's times do not tell waiting for a counter from running on another kind of core. */
static int add_references(struct evcc_plan *plan)
{
	const size_t end = plan->part_count;

	for (const struct evcc_kind *kind = plan->kinds; kind < plan->kinds + plan->kind_count;
	     kind++) {
		struct evcc_part *reference;
		bool needed = false;

		for (size_t i = 0; i < end; i++)
			needed |= plan->parts[i].opened.partial &&
				  !strcmp(plan->parts[i].opened.pmu, kind->cpu.pmu);
		if (!needed || evcc_reference_on(plan, kind->cpu.pmu))
			continue;
		/* On Intel this has a fixed counter that the watchdog does not want. */
		reference = add_own_part(plan, kind, "instructions:u");
		if (!reference)
			return EVCC_SYSTEM;
		reference->opened.pmu = kind->cpu.pmu;
		reference->role = EVCC_REFERENCE;
	}
	return 0;
}

int evcc_add_own_parts(struct evcc_plan *plan)
{
	if (!plan->sampling)
		return evcc_targets_cpus(plan) ? 0 : add_references(plan);
	if (!evcc_needs_tracker(plan))
		return 0;
	return add_own_part(plan, plan->kinds, "dummy:1:u") ? 0 : EVCC_SYSTEM;
}
