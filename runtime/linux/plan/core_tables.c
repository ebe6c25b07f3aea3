/* Putting a spec to the tables of one kind of core, and saying why they refuse it. */
#include "core/dispatch.h"
#include "core/encode.h"
#include "core/explain.h"
#include "core/match.h"
#include "core/suggest.h"
#include "linux/plan/layers.h"

#include <stdio.h>
#include <string.h>

static void try_table(const struct evcc_plan *plan, const struct evcc_spec *spec,
		      struct evcc_attempt *attempt)
{
	attempt->status = evcc_encode_request(&attempt->request, &attempt->cpu, spec,
					      evcc_spec_form(plan), &attempt->encoding);
}

void evcc_copy_attempt(struct evcc_attempt *to, const struct evcc_attempt *from)
{
	*to = *from;
	to->request.cpu = &to->cpu;
}

bool evcc_lacks_name(const struct evcc_attempt *attempt)
{
	return attempt->status == EVCC_UNKNOWN_EVENT || attempt->status == EVCC_UNKNOWN_CPU ||
	       (attempt->status && attempt->request.is_foreign);
}

void evcc_try_kernel_table(const struct evcc_plan *plan, const struct evcc_kind *kind,
			   const struct evcc_spec *spec, struct evcc_attempt *attempt)
{
	struct evcc_encoding *encoding = &attempt->encoding;

	evcc_cpu_at(evcc_kernel_tables(), 0, &attempt->cpu);
	attempt->cpu.pmu = kind->cpu.pmu;
	attempt->own = false;
	try_table(plan, spec, attempt);
	if (attempt->status == EVCC_NO_PERF_CONFIG && evcc_is_generic(encoding->given) &&
	    attempt->request.values[EVCC_SET_TYPE] == EVCC_TYPE_TOOL) {
		evcc_give_config(encoding, EVCC_TYPE_TOOL, attempt->request.raw);
		attempt->status = 0;
	}
	if (attempt->status)
		return;
	/* The PMU was named only so that cpu_atom/cycles/ finds its kind. */
	if (!evcc_is_generic(encoding->given))
		encoding->type = encoding->name[0] ? (uint32_t)encoding->code >> 24 : PERF_TYPE_RAW;
	if (encoding->type == PERF_TYPE_SOFTWARE || plan->pmu_count < 2)
		encoding->pmu = "";
}

void evcc_try_dialects(const struct evcc_plan *plan, const struct evcc_kind *kind,
		       const struct evcc_spec *spec, struct evcc_attempt *attempt)
{
	attempt->cpu = kind->cpu;
	attempt->own = true;
	try_table(plan, spec, attempt);
}

/* Every AMD CPU with IBS has its two plain events, whether or not its table lists them. */
static bool try_ibs_table(const struct evcc_plan *plan, const struct evcc_kind *kind,
			  const struct evcc_spec *spec, struct evcc_attempt *attempt)
{
	if (!(evcc_scheme_fields(&kind->cpu) & EVCC_FIELD_BIT(IBS_OP)) &&
	    strcmp(plan->core.id.name, "AuthenticAMD") != 0 &&
	    strcmp(plan->core.id.name, "HygonGenuine") != 0)
		return false;
	evcc_cpu_find(evcc_kernel_tables(), "x86-64/generic", &attempt->cpu);
	attempt->cpu.ibs = plan->core.ibs;
	attempt->own = false;
	try_table(plan, spec, attempt);
	return attempt->request.row != EVCC_NONE &&
	       evcc_properties_of(&attempt->cpu, attempt->request.row)->marks &
		       (EVCC_IBS_FETCH | EVCC_IBS_OP);
}

/* What detection has learnt of the hardware holds for every table. */
static bool try_other_tables(const struct evcc_plan *plan, const struct evcc_kind *kind,
			     const struct evcc_spec *spec, struct evcc_attempt *attempt)
{
	uint32_t cursor = 0;

	attempt->own = false;
	while (kind->known && !plan->options.cpu &&
	       evcc_next_match(&kind->cpu, &kind->id, &cursor, &attempt->cpu)) {
		attempt->cpu.pmu = kind->cpu.pmu;
		attempt->cpu.missing |= kind->cpu.missing & ~(UINT32_C(1) << EVCC_FALLBACK_BIT);
		attempt->cpu.ibs = kind->cpu.ibs;
		evcc_find_missing_common(&plan->options, evcc_pmu_of_kind(plan, kind),
					 &attempt->cpu);
		try_table(plan, spec, attempt);
		if (!evcc_lacks_name(attempt) && attempt->status != EVCC_UNKNOWN_MASK)
			return true;
	}
	return false;
}

static bool is_spelt_exactly(const struct evcc_attempt *attempt)
{
	return attempt->request.row != EVCC_NONE &&
	       !strncmp(evcc_name_of(&attempt->cpu, attempt->request.row), attempt->request.name,
			attempt->request.length);
}

void evcc_try_tables(const struct evcc_plan *plan, const struct evcc_kind *kind,
		     struct evcc_spec *spec, struct evcc_attempt *result)
{
	struct evcc_attempt other;
	bool is_elsewhere;
	bool lacks;

	spec->table_only = true;
	result->status = EVCC_UNKNOWN_EVENT;
	if (kind->known)
		evcc_try_dialects(plan, kind, spec, result);
	lacks = evcc_lacks_name(result);
	is_elsewhere = ((lacks || result->status == EVCC_UNKNOWN_MASK) &&
			try_other_tables(plan, kind, spec, &other)) ||
		       (lacks && try_ibs_table(plan, kind, spec, &other));
	spec->table_only = false;
	if (is_elsewhere)
		evcc_copy_attempt(result, &other);
	if (is_elsewhere || (!lacks && (!result->status || result->status == EVCC_BAD_SPEC ||
					result->status == EVCC_BAD_PERIOD)))
		return;
	evcc_try_kernel_table(plan, kind, spec, &other);
	if (!kind->known || is_spelt_exactly(&other) || (lacks && !evcc_lacks_name(&other)))
		evcc_copy_attempt(result, &other);
}

/* A CPU of the tables that has the event, or null. */
static const char *cpu_with_event(const struct evcc_plan *plan, struct evcc_spec *spec)
{
	struct evcc_attempt attempt;
	const char *name = NULL;

	spec->table_only = true;
	for (size_t i = 0; !name && plan->db && !evcc_cpu_at(plan->db, i, &attempt.cpu); i++) {
		try_table(plan, spec, &attempt);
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
	return attempt->status;
}
