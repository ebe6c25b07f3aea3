/* Finding what each spec means on each kind of core. */
#include "core/schemes/scheme.h"
#include "linux/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One table's answer to a spec. */
struct attempt {
	struct evcc_cpu cpu;
	struct evcc_spec spec;
	struct evcc_encoding encoding;
	bool own; /* the table is the kind's, not the library's */
	int status;
};

static void try_table(const struct evcc_session *session, const char *text, struct attempt *attempt)
{
	attempt->status = evcc_spec_run(&attempt->spec, &attempt->cpu, text,
					evcc_spec_form(session), EVCC_NONE, -1, &attempt->encoding);
}

static void try_kernel_table(const struct evcc_session *session, const struct evcc_kind *kind,
			     const char *text, struct attempt *attempt)
{
	struct evcc_encoding *encoding = &attempt->encoding;

	evcc_cpu_at(evcc_kernel_tables(), 0, &attempt->cpu);
	attempt->cpu.pmu = kind->cpu.pmu;
	attempt->own = false;
	try_table(session, text, attempt);
	if (attempt->status)
		return;
	/* The PMU was named only so that cpu_atom/cycles/ finds its kind. */
	encoding->type = encoding->name[0] ? (uint32_t)encoding->code >> 24 : PERF_TYPE_RAW;
	if (encoding->type == PERF_TYPE_SOFTWARE || session->pmu_count < 2)
		encoding->pmu = "";
}

/* Every AMD CPU with IBS has its two plain events, whether or not its table lists them. */
static bool try_ibs_table(const struct evcc_session *session, const struct evcc_kind *kind,
			  const char *text, struct attempt *attempt)
{
	struct evcc_details details;
	struct evcc_event event = {"", 0};

	if (kind->cpu.row->scheme != EVCC_SCHEME_AMD &&
	    strcmp(session->core.id.name, "AuthenticAMD") != 0 &&
	    strcmp(session->core.id.name, "HygonGenuine") != 0)
		return false;
	evcc_cpu_find(evcc_kernel_tables(), "x86-64/generic", &attempt->cpu);
	attempt->cpu.ibs = session->core.ibs;
	attempt->own = false;
	try_table(session, text, attempt);
	if (attempt->spec.row == EVCC_NONE)
		return false;
	event.index = attempt->spec.row;
	evcc_describe(&attempt->cpu, &event, &details);
	return details.marks & (EVCC_IBS_FETCH | EVCC_IBS_OP);
}

static bool is_spelt_exactly(const struct attempt *attempt)
{
	return attempt->spec.row != EVCC_NONE &&
	       !strncmp(evcc_name_of(&attempt->cpu, attempt->spec.row), attempt->spec.name,
			attempt->spec.length);
}

/* Of two tables that lack a name, the one with something to suggest explains it better. */
static bool has_no_advice(const struct attempt *attempt, const char *text, unsigned form)
{
	return evcc_explain(&attempt->cpu, text, form, NULL, 0) <=
	       strlen("unknown event ''") + attempt->spec.length;
}

static void resolve_on_kind(const struct evcc_session *session, const struct evcc_kind *kind,
			    const char *text, struct attempt *result)
{
	struct attempt other;
	bool lacks;

	result->status = EVCC_UNKNOWN_EVENT;
	if (kind->known) {
		result->cpu = kind->cpu;
		result->own = true;
		try_table(session, text, result);
	}
	if (!result->status || result->status == EVCC_BAD_SPEC || result->status == EVCC_BAD_PERIOD)
		return;
	lacks = result->status == EVCC_UNKNOWN_EVENT;
	if (lacks && try_ibs_table(session, kind, text, &other)) {
		*result = other;
		return;
	}
	try_kernel_table(session, kind, text, &other);
	if (!kind->known || is_spelt_exactly(&other) ||
	    (lacks && (other.status != EVCC_UNKNOWN_EVENT ||
		       has_no_advice(result, text, evcc_spec_form(session)))))
		*result = other;
}

/* A CPU of the tables that has the event, or null. */
static const char *cpu_with_event(const struct evcc_session *session, const char *text)
{
	struct attempt attempt;

	for (size_t i = 0; session->db && !evcc_cpu_at(session->db, i, &attempt.cpu); i++) {
		try_table(session, text, &attempt);
		if (attempt.spec.row != EVCC_NONE)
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
	    evcc_nearest(&kernel, attempt->spec.name, attempt->spec.length, &nearest, 1))
		snprintf(text, size, "or did you mean %s, one of the kernel's events?",
			 nearest.name);
}

static int refuse_spec(const struct evcc_session *session, const char *text,
		       const struct attempt *attempt)
{
	const struct evcc_kind *kind = session->kinds;
	const char *owner =
		attempt->status == EVCC_UNKNOWN_EVENT ? cpu_with_event(session, text) : NULL;
	char why[sizeof(session->error->message) - 256];

	evcc_explain(&attempt->cpu, text, evcc_spec_form(session), why, sizeof(why));
	if (owner && !kind->known)
		evcc_fail(session->error, EVCC_CAUSE_OTHER_CPU, 0,
			  "compile tables for this CPU, or name one of the kernel's events",
			  "%.200s is an event of %s, and the tables have none for this CPU", text,
			  owner);
	else if (owner && !strchr(text, '/'))
		evcc_fail(session->error, EVCC_CAUSE_SPEC, 0, "",
			  "%s (%s has it, but this CPU is %s)", why, owner, kind->cpu.name);
	else if (attempt->status == EVCC_UNKNOWN_EVENT)
		evcc_fail(session->error, EVCC_CAUSE_SPEC, 0, "", "%s", why);
	else
		evcc_fail(session->error, EVCC_CAUSE_SPEC, 0, "", "%.200s: %s", text, why);
	if (attempt->status == EVCC_UNKNOWN_EVENT)
		suggest_from_kernel(attempt, session->error->remedy,
				    sizeof(session->error->remedy));
	return attempt->status;
}

static int refuse_shared_pmu(const struct evcc_session *session, const char *text)
{
	evcc_fail(session->error, EVCC_CAUSE_SPEC, 0, "name an event that all the cores share",
		  "%.200s differs between kinds of core that the kernel gives one PMU", text);
	return EVCC_HYBRID;
}

/* The part from `first` on that is on this PMU, or null. */
static const struct evcc_part *part_on_pmu(const struct evcc_session *session, size_t first,
					   const char *pmu)
{
	for (size_t i = first; i < session->part_count; i++) {
		if (!strcmp(session->parts[i].encoding.pmu, pmu))
			return &session->parts[i];
	}
	return NULL;
}

static void add_part(struct evcc_session *session, size_t spec, const struct evcc_kind *kind,
		     const struct attempt *attempt)
{
	struct evcc_part *part = &session->parts[session->part_count];

	part->encoding = attempt->encoding;
	part->opened.spec = spec;
	part->opened.pmu = evcc_part_is_ibs(part) ? "" : part->encoding.pmu;
	part->kind = attempt->own ? kind : NULL;
	part->given = attempt->spec.given;
	part->names_mask = attempt->spec.masks || evcc_spec_has(&attempt->spec, EVCC_SET_MASK);
	part->leader = part->source = session->part_count++;
}

/* A kind that lacks the name is left out. Any other refusal, on any kind, refuses the spec. */
static int add_spec(struct evcc_session *session, size_t spec)
{
	const char *text = session->specs[spec];
	const size_t first = session->part_count;
	struct attempt attempt;
	struct attempt lacking;
	uint32_t left_out = 0;

	for (size_t i = 0; i < session->kind_count; i++) {
		const struct evcc_part *twin;

		resolve_on_kind(session, &session->kinds[i], text, &attempt);
		if (attempt.status == EVCC_UNKNOWN_EVENT || attempt.status == EVCC_UNKNOWN_MASK) {
			if (!left_out || attempt.spec.row != EVCC_NONE)
				lacking = attempt;
			left_out |= 1U << i;
			continue;
		}
		if (attempt.status)
			return refuse_spec(session, text, &attempt);
		twin = part_on_pmu(session, first, attempt.encoding.pmu);
		if (!twin)
			add_part(session, spec, &session->kinds[i], &attempt);
		else if (twin->encoding.config != attempt.encoding.config ||
			 twin->encoding.config1 != attempt.encoding.config1)
			return refuse_shared_pmu(session, text);
	}
	if (left_out && session->part_count == first)
		return refuse_spec(session, text, &lacking);
	for (size_t i = 0; i < session->kind_count; i++) {
		if (left_out >> i & 1 && part_on_pmu(session, first, session->kinds[i].cpu.pmu))
			return refuse_shared_pmu(session, text);
	}
	for (size_t i = first; i < session->part_count; i++)
		session->parts[i].opened.partial = left_out && session->parts[i].opened.pmu[0];
	return 0;
}

const struct evcc_part *evcc_reference_on(const struct evcc_session *session, const char *pmu)
{
	for (size_t i = session->part_count;
	     i && evcc_is_reference(session, &session->parts[i - 1]); i--) {
		if (!strcmp(session->parts[i - 1].opened.pmu, pmu))
			return &session->parts[i - 1];
	}
	return NULL;
}

/* The kernel's times do not tell waiting for a counter from running on another kind of core. */
static void add_references(struct evcc_session *session)
{
	const size_t end = session->part_count;

	for (const struct evcc_kind *kind = session->kinds;
	     kind < session->kinds + session->kind_count; kind++) {
		struct attempt reference;
		bool needed = false;

		for (size_t i = 0; i < end; i++)
			needed |= session->parts[i].opened.partial &&
				  !strcmp(session->parts[i].opened.pmu, kind->cpu.pmu);
		if (!needed || evcc_reference_on(session, kind->cpu.pmu))
			continue;
		/* On Intel this has a fixed counter that the watchdog does not want. */
		try_kernel_table(session, kind, "instructions:u", &reference);
		add_part(session, session->spec_count, NULL, &reference);
	}
}

int evcc_make_parts(struct evcc_session *session)
{
	struct attempt dummy;
	int status = 0;

	session->parts =
		calloc(session->spec_count + 1, session->kind_count * sizeof(*session->parts));
	if (!session->parts)
		return evcc_fail_to(session->error, "allocate memory");
	for (size_t i = 0; !status && i < session->spec_count; i++)
		status = add_spec(session, i);

	/* The first spec reports mappings and task names, unless it is absent from some CPUs. */
	if (!status && session->sampling && session->parts->opened.partial) {
		try_kernel_table(session, session->kinds, "dummy:1:u", &dummy);
		add_part(session, session->spec_count, NULL, &dummy);
	}
	if (!status && !session->sampling)
		add_references(session);
	return status;
}
