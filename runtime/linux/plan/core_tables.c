/* Putting a spec to the tables of one kind of core. */
#include "core/dispatch.h"
#include "core/encode.h"
#include "core/match.h"
#include "linux/plan/layers.h"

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

void evcc_try_own_table(const struct evcc_plan *plan, const struct evcc_kind *kind,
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
	    !evcc_has_amd_pmu(&plan->core.id))
		return false;
	evcc_cpu_find(evcc_kernel_tables(), "x86-64/generic", &attempt->cpu);
	attempt->cpu.ibs = plan->core.ibs;
	attempt->own = false;
	try_table(plan, spec, attempt);
	return attempt->request.row != EVCC_NONE &&
	       evcc_properties_of(&attempt->cpu, attempt->request.row)->marks &
		       (EVCC_IBS_FETCH | EVCC_IBS_OP);
}

static bool try_other_tables(const struct evcc_plan *plan, const struct evcc_kind *kind,
			     const struct evcc_spec *spec, struct evcc_attempt *attempt)
{
	uint32_t cursor = 0;

	attempt->own = false;
	while (kind->has_others && evcc_next_match(&kind->cpu, &kind->id, &cursor, &attempt->cpu)) {
		evcc_share_hardware_facts(&plan->options, evcc_pmu_of_kind(plan, kind), &kind->cpu,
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

/*
 * The kind's own table answers first. A name that it lacks goes to the other tables that match the
 * machine, to IBS, and last to the kernel's events.
 */
void evcc_try_tables(const struct evcc_plan *plan, const struct evcc_kind *kind,
		     struct evcc_spec *spec, struct evcc_attempt *result)
{
	struct evcc_attempt other;
	bool is_elsewhere;
	bool lacks;

	spec->table_only = true;
	result->status = EVCC_UNKNOWN_EVENT;
	if (kind->known)
		evcc_try_own_table(plan, kind, spec, result);
	lacks = evcc_lacks_name(result);
	is_elsewhere = ((lacks || result->status == EVCC_UNKNOWN_MASK) &&
			try_other_tables(plan, kind, spec, &other)) ||
		       (lacks && try_ibs_table(plan, kind, spec, &other));
	/* Intel's INST_RETIRED is only a prefix, but OProfile's is an event. */
	if (!is_elsewhere && result->status == EVCC_NEEDS_MASK)
		is_elsewhere = try_other_tables(plan, kind, spec, &other) &&
			       (!other.status || other.status == EVCC_BAD_PERIOD);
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
