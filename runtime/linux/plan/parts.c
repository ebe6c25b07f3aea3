#include "linux/plan/parts.h"
#include "core/dispatch.h"
#include "core/encode.h"
#include "core/explain.h"
#include "core/suggest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One table's answer to a spec. */
struct attempt {
	struct evcc_cpu cpu;
	struct evcc_request request;
	struct evcc_encoding encoding;
	bool own; /* the table is the kind's, not the library's */
	int status;
};

static void try_table(const struct evcc_plan *plan, const struct evcc_spec *spec,
		      struct attempt *attempt)
{
	attempt->status = evcc_encode_request(&attempt->request, &attempt->cpu, spec,
					      evcc_spec_form(plan), &attempt->encoding);
}

/* The request points at the attempt's CPU, so it must follow. */
static void copy_attempt(struct attempt *to, const struct attempt *from)
{
	*to = *from;
	to->request.cpu = &to->cpu;
}

static void try_kernel_table(const struct evcc_plan *plan, const struct evcc_kind *kind,
			     const struct evcc_spec *spec, struct attempt *attempt)
{
	struct evcc_encoding *encoding = &attempt->encoding;

	evcc_cpu_at(evcc_kernel_tables(), 0, &attempt->cpu);
	attempt->cpu.pmu = kind->cpu.pmu;
	attempt->own = false;
	try_table(plan, spec, attempt);
	if (attempt->status)
		return;
	/* The PMU was named only so that cpu_atom/cycles/ finds its kind. */
	encoding->type = encoding->name[0] ? (uint32_t)encoding->code >> 24 : PERF_TYPE_RAW;
	if (encoding->type == PERF_TYPE_SOFTWARE || plan->pmu_count < 2)
		encoding->pmu = "";
}

/* Every AMD CPU with IBS has its two plain events, whether or not its table lists them. */
static bool try_ibs_table(const struct evcc_plan *plan, const struct evcc_kind *kind,
			  const struct evcc_spec *spec, struct attempt *attempt)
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

static bool is_spelt_exactly(const struct attempt *attempt)
{
	return attempt->request.row != EVCC_NONE &&
	       !strncmp(evcc_name_of(&attempt->cpu, attempt->request.row), attempt->request.name,
			attempt->request.length);
}

static void resolve_on_kind(const struct evcc_plan *plan, const struct evcc_kind *kind,
			    const struct evcc_spec *spec, struct attempt *result)
{
	struct attempt other;
	bool lacks;

	result->status = EVCC_UNKNOWN_EVENT;
	if (kind->known) {
		result->cpu = kind->cpu;
		result->own = true;
		try_table(plan, spec, result);
	}
	if (!result->status || result->status == EVCC_BAD_SPEC || result->status == EVCC_BAD_PERIOD)
		return;
	lacks = result->status == EVCC_UNKNOWN_EVENT;
	if (lacks && try_ibs_table(plan, kind, spec, &other)) {
		copy_attempt(result, &other);
		return;
	}
	try_kernel_table(plan, kind, spec, &other);
	/* Of two tables that lack a name, the one with something to suggest explains it better. */
	if (!kind->known || is_spelt_exactly(&other) ||
	    (lacks && (other.status != EVCC_UNKNOWN_EVENT || !evcc_has_advice(&result->request))))
		copy_attempt(result, &other);
}

/* A CPU of the tables that has the event, or null. */
static const char *cpu_with_event(const struct evcc_plan *plan, const struct evcc_spec *spec)
{
	struct attempt attempt;

	for (size_t i = 0; plan->db && !evcc_cpu_at(plan->db, i, &attempt.cpu); i++) {
		try_table(plan, spec, &attempt);
		if (attempt.request.row != EVCC_NONE)
			return attempt.cpu.name;
	}
	return NULL;
}

/* evcc_explain suggests names from one table only. */
static void suggest_from_kernel(const struct attempt *attempt, char *text, size_t size)
{
	struct evcc_event nearest;
	struct evcc_cpu kernel;

	evcc_cpu_at(evcc_kernel_tables(), 0, &kernel);
	if (attempt->own &&
	    evcc_nearest(&kernel, attempt->request.name, attempt->request.length, &nearest, 1))
		snprintf(text, size, "or did you mean %s, one of the kernel's events?",
			 nearest.name);
}

static int refuse_spec(const struct evcc_plan *plan, const char *text, const struct evcc_spec *spec,
		       const struct attempt *attempt)
{
	const struct evcc_kind *kind = plan->kinds;
	const char *owner =
		attempt->status == EVCC_UNKNOWN_EVENT ? cpu_with_event(plan, spec) : NULL;
	char why[sizeof(plan->error->message) - 256];

	evcc_explain_request(&attempt->request, attempt->status, why, sizeof(why));
	if (owner && !kind->known)
		evcc_fail(plan->error, EVCC_CAUSE_OTHER_CPU, 0,
			  "compile tables for this CPU, or name one of the kernel's events",
			  "%.200s is an event of %s, and the tables have none for this CPU", text,
			  owner);
	else if (owner && !spec->pmu)
		evcc_fail(plan->error, EVCC_CAUSE_SPEC, 0, "", "%s (%s has it, but this CPU is %s)",
			  why, owner, kind->cpu.name);
	else if (attempt->status == EVCC_UNKNOWN_EVENT)
		evcc_fail(plan->error, EVCC_CAUSE_SPEC, 0, "", "%s", why);
	else
		evcc_fail(plan->error, EVCC_CAUSE_SPEC, 0, "", "%.200s: %s", text, why);
	if (attempt->status == EVCC_UNKNOWN_EVENT)
		suggest_from_kernel(attempt, plan->error->remedy, sizeof(plan->error->remedy));
	return attempt->status;
}

static int refuse_shared_pmu(const struct evcc_plan *plan, const char *text)
{
	evcc_fail(plan->error, EVCC_CAUSE_SPEC, 0, "name an event that all the cores share",
		  "%.200s differs between kinds of core that the kernel gives one PMU", text);
	return EVCC_HYBRID;
}

/* The part from `first` on that is on this PMU, or null. */
static const struct evcc_part *part_on_pmu(const struct evcc_plan *plan, size_t first,
					   const char *pmu)
{
	for (size_t i = first; i < plan->part_count; i++) {
		if (!strcmp(plan->parts[i].encoding.pmu, pmu))
			return &plan->parts[i];
	}
	return NULL;
}

static void add_part(struct evcc_plan *plan, size_t spec, const struct evcc_kind *kind,
		     const struct attempt *attempt)
{
	struct evcc_part *part = &plan->parts[plan->part_count];

	part->encoding = attempt->encoding;
	part->opened.spec = spec;
	part->opened.pmu = evcc_part_is_ibs(part) ? "" : part->encoding.pmu;
	part->kind = attempt->own ? kind : NULL;
	part->opened.leader = part->source = plan->part_count++;
}

/* A kind that lacks the name is left out. Any other refusal, on any kind, refuses the spec. */
static int add_spec(struct evcc_plan *plan, size_t spec)
{
	const char *text = plan->specs[spec];
	const size_t first = plan->part_count;
	struct attempt attempt;
	struct attempt lacking;
	struct evcc_spec parsed;
	uint32_t left_out = 0;

	evcc_spec_parse(text, &parsed);
	for (size_t i = 0; i < plan->kind_count; i++) {
		const struct evcc_part *twin;

		resolve_on_kind(plan, &plan->kinds[i], &parsed, &attempt);
		if (attempt.status == EVCC_UNKNOWN_EVENT || attempt.status == EVCC_UNKNOWN_MASK) {
			if (!left_out || attempt.request.row != EVCC_NONE)
				copy_attempt(&lacking, &attempt);
			left_out |= 1U << i;
			continue;
		}
		if (attempt.status)
			return refuse_spec(plan, text, &parsed, &attempt);
		twin = part_on_pmu(plan, first, attempt.encoding.pmu);
		if (!twin)
			add_part(plan, spec, &plan->kinds[i], &attempt);
		else if (twin->encoding.config != attempt.encoding.config ||
			 twin->encoding.config1 != attempt.encoding.config1)
			return refuse_shared_pmu(plan, text);
	}
	if (left_out && plan->part_count == first)
		return refuse_spec(plan, text, &parsed, &lacking);
	for (size_t i = 0; i < plan->kind_count; i++) {
		if (left_out >> i & 1 && part_on_pmu(plan, first, plan->kinds[i].cpu.pmu))
			return refuse_shared_pmu(plan, text);
	}
	for (size_t i = first; i < plan->part_count; i++)
		plan->parts[i].opened.partial = left_out && plan->parts[i].opened.pmu[0];
	return 0;
}

const struct evcc_part *evcc_reference_on(const struct evcc_plan *plan, const char *pmu)
{
	for (size_t i = plan->part_count; i && evcc_is_reference(plan, &plan->parts[i - 1]); i--) {
		if (!strcmp(plan->parts[i - 1].opened.pmu, pmu))
			return &plan->parts[i - 1];
	}
	return NULL;
}

static struct evcc_part *add_own_part(struct evcc_plan *plan, const struct evcc_kind *kind,
				      const char *text)
{
	struct attempt attempt;
	struct evcc_spec spec;

	evcc_spec_parse(text, &spec);
	try_kernel_table(plan, kind, &spec, &attempt);
	add_part(plan, plan->spec_count, NULL, &attempt);
	return &plan->parts[plan->part_count - 1];
}

/* The kernel's times do not tell waiting for a counter from running on another kind of core. */
static void add_references(struct evcc_plan *plan)
{
	const size_t end = plan->part_count;

	for (const struct evcc_kind *kind = plan->kinds; kind < plan->kinds + plan->kind_count;
	     kind++) {
		bool needed = false;

		for (size_t i = 0; i < end; i++)
			needed |= plan->parts[i].opened.partial &&
				  !strcmp(plan->parts[i].opened.pmu, kind->cpu.pmu);
		if (!needed || evcc_reference_on(plan, kind->cpu.pmu))
			continue;
		/* On Intel this has a fixed counter that the watchdog does not want. */
		add_own_part(plan, kind, "instructions:u")->opened.pmu = kind->cpu.pmu;
	}
}

int evcc_make_parts(struct evcc_plan *plan)
{
	int status = 0;

	plan->parts = calloc(plan->spec_count + 1, plan->kind_count * sizeof(*plan->parts));
	if (!plan->parts)
		return evcc_fail_to(plan->error, "allocate memory");
	for (size_t i = 0; !status && i < plan->spec_count; i++)
		status = add_spec(plan, i);

	/* The first spec reports mappings and task names, unless it is absent from some CPUs. */
	if (!status && plan->sampling && plan->parts->opened.partial)
		add_own_part(plan, plan->kinds, "dummy:1:u");
	if (!status && !plan->sampling)
		add_references(plan);
	return status;
}
