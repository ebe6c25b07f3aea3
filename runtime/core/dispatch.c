#include "core/dispatch.h"
#include "core/libc.h"

/* Only the schemes that are built in are asked, so that code for the others drops out. */
#define ANSWER(constant, answer)               \
	case EVCC_SCHEME_##constant:           \
		if (EVCC_HAS_SCHEME(constant)) \
			return answer;         \
		break;

uint32_t evcc_scheme_fields(const struct evcc_cpu *cpu)
{
	switch (cpu->row->scheme) {
#define X(constant, name, function, code_bits, mask_bits, fields, facts) ANSWER(constant, fields)
		EVCC_SCHEMES(X) // NOLINT(bugprone-branch-clone)
#undef X
	default:
		break;
	}
	return 0;
}

bool evcc_scheme_is(const struct evcc_cpu *cpu, unsigned facts)
{
	switch (cpu->row->scheme) {
#define X(constant, name, function, code_bits, mask_bits, fields, own) \
	ANSWER(constant, facts &(own))
		EVCC_SCHEMES(X) // NOLINT(bugprone-branch-clone)
#undef X
	default:
		break;
	}
	return false;
}

bool evcc_scheme_clash(const struct evcc_cpu *cpu, const struct evcc_encoding *a,
		       const struct evcc_encoding *b)
{
	if (EVCC_HAS_SCHEME(INTEL) && cpu->row->scheme == EVCC_SCHEME_INTEL)
		return evcc_intel_clash(a, b);
	/* POWER has one set of mode bits, in MMCR0. */
	if (evcc_scheme_is(cpu, EVCC_POWER) &&
	    (a->exclude_kernel != b->exclude_kernel || a->exclude_user != b->exclude_user))
		return true;
	return (EVCC_HAS_SCHEME(POWER8) || EVCC_HAS_SCHEME(POWER9)) &&
	       evcc_scheme_is(cpu, EVCC_POWER) && !evcc_scheme_is(cpu, EVCC_GROUPED) &&
	       evcc_power8_clash(a, b);
}

void evcc_scheme_take_raw(const struct evcc_cpu *cpu, uint64_t raw, struct evcc_encoding *encoding)
{
	encoding->counters = evcc_all_counters(cpu);
	encoding->code = raw;
	if ((EVCC_HAS_SCHEME(INTEL) || EVCC_HAS_SCHEME(AMD)) &&
	    evcc_scheme_is(cpu, EVCC_X86_SELECT))
		evcc_x86_take_raw(raw, cpu->row->scheme == EVCC_SCHEME_AMD, encoding);
}

static int run_scheme(const struct evcc_cpu *cpu, struct evcc_encoding *encoding)
{
	if (encoding->index == EVCC_NONE && !evcc_scheme_is(cpu, EVCC_X86_SELECT | EVCC_OWN_RAW))
		return evcc_encode_plain(cpu, encoding);

	/* A table of functions would need relocations. */
	switch (cpu->row->scheme) {
#define X(constant, name, function, ...) ANSWER(constant, function(cpu, encoding))
		EVCC_SCHEMES(X) // NOLINT(bugprone-branch-clone)
#undef X
	default:
		break;
	}
	return evcc_scheme_refuse(encoding, EVCC_BAD_TABLES,
				  "the tables use a scheme that this library lacks");
}

int evcc_scheme_encode(const struct evcc_cpu *cpu, unsigned flags, struct evcc_encoding *encoding)
{
	const int status = run_scheme(cpu, encoding);

	if (status)
		return status;
	if (!(flags & EVCC_REGISTERS))
		encoding->register_count = 0;
	if (cpu->row->flags & EVCC_NO_DRIVER)
		evcc_give_no_config(encoding, "Linux has no perf driver for this CPU");
	else if (encoding->marks & EVCC_UNCERTAIN)
		evcc_give_no_config(encoding, "sources disagree on the perf code of this event");
	else if (encoding->marks & EVCC_NEEDS_CONFIG1)
		evcc_give_no_config(encoding,
				    "the event needs a filter or threshold: add :config1=N");

	if (cpu->pmu[0] && encoding->has_config) {
		/* Only a hybrid's big cores have the raw type; the others get any that is free. */
		encoding->pmu = cpu->pmu;
		if (strlen(cpu->pmu) != 8 || memcmp(cpu->pmu, "cpu_core", 8) != 0)
			encoding->type = EVCC_NO_TYPE;
	}
	return encoding->has_config || flags & EVCC_REGISTERS ? 0 : EVCC_NO_PERF_CONFIG;
}
