/* Saying why the tables refuse a spec, and what may have been meant. */
#include "core/encode.h"
#include "core/explain.h"
#include "core/suggest.h"
#include "linux/plan/layers.h"

#include <stdio.h>

/* A CPU of the tables that has the event, or null. */
static const char *cpu_with_event(const struct evcc_plan *plan, struct evcc_spec *spec)
{
	struct evcc_attempt attempt;
	const char *name = NULL;

	spec->table_only = true;
	for (size_t i = 0; !name && plan->db && !evcc_cpu_at(plan->db, i, &attempt.cpu); i++) {
		evcc_encode_request(&attempt.request, &attempt.cpu, spec, evcc_spec_form(plan),
				    &attempt.encoding);
		name = attempt.request.row != EVCC_NONE ? attempt.cpu.name : NULL;
	}
	spec->table_only = false;
	return name;
}

/* evcc_explain suggests names from one table only. */
static void suggest_from_kernel(const struct evcc_attempt *attempt, char *text, size_t size)
{
	struct evcc_event nearest;
	struct evcc_cpu kernel;

	evcc_cpu_at(evcc_kernel_tables(), 0, &kernel);
	if (attempt->own &&
	    evcc_nearest(&kernel, attempt->request.name, attempt->request.length, &nearest, 1))
		snprintf(text, size, "or did you mean %s, one of the kernel's events?",
			 nearest.name);
}

static void suggest_pmus(const struct evcc_plan *plan, char *text, size_t size)
{
	if (plan->pmu_count > 1)
		snprintf(text, size,
			 "this machine has kinds of core such as %s and %s; its PMUs are in "
			 "/sys/bus/event_source/devices",
			 plan->pmus[0].name, plan->pmus[1].name);
	else
		snprintf(text, size, "this machine's PMUs are in /sys/bus/event_source/devices");
}

int evcc_refuse_attempt(struct evcc_search *search, const struct evcc_attempt *attempt)
{
	const struct evcc_plan *plan = search->plan;
	const struct evcc_kind *kind = plan->kinds;
	const char *text = plan->wanted[search->index].text;
	const bool is_unknown = attempt->status == EVCC_UNKNOWN_EVENT;
	const char *owner = is_unknown ? cpu_with_event(plan, &search->spec) : NULL;
	char why[sizeof(plan->error->message) - 256];
	struct evcc_attempt other;

	/* Of two tables that lack a name, the one with something to suggest explains it better. */
	if (is_unknown && attempt->own && !search->spec.pmu &&
	    !evcc_has_advice(&attempt->request)) {
		evcc_try_kernel_table(plan, kind, &search->spec, &other);
		attempt = other.status == EVCC_UNKNOWN_EVENT ? &other : attempt;
	}
	evcc_explain_request(&attempt->request, attempt->status, why, sizeof(why));
	if (owner && !kind->known)
		evcc_fail(plan->error, EVCC_CAUSE_OTHER_CPU, 0,
			  "compile tables for this CPU, or name one of the kernel's events",
			  "%.200s is an event of %s, and the tables have none for this CPU", text,
			  owner);
	else if (owner && !search->spec.pmu)
		evcc_fail(plan->error, EVCC_CAUSE_SPEC, 0, "", "%s (%s has it, but this CPU is %s)",
			  why, owner, kind->cpu.name);
	else if (is_unknown)
		evcc_fail(plan->error, EVCC_CAUSE_SPEC, 0, "", "%s", why);
	else
		evcc_refuse_event(plan, search->index, attempt->status, "", "%s", why);
	if (is_unknown && search->spec.pmu && attempt->request.name == search->spec.pmu)
		suggest_pmus(plan, plan->error->remedy, sizeof(plan->error->remedy));
	else if (is_unknown)
		suggest_from_kernel(attempt, plan->error->remedy, sizeof(plan->error->remedy));
	evcc_make_printable(plan->error->remedy);
	return attempt->status;
}
